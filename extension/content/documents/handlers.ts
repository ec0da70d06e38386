import { type DocumentsApi, LARGEST_TAB_PDF_MIB } from '#messages/documents';
import type { Handlers } from '#messages/rpc';
import { elementOf } from '../dom/registry';

const FETCH_MS = 15_000;
/** A multiple of 3, so that the pieces need no padding. */
const PIECE_BYTES = 30_000;

function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    text += btoa(String.fromCharCode(...bytes.subarray(at, at + PIECE_BYTES)));
  return text;
}

export const documentHandlers: Handlers<DocumentsApi> = {
  embeddedAddress({ node }) {
    const element = elementOf(node);
    return element instanceof HTMLEmbedElement ? element.src : undefined;
  },
  async fetchOwnFile({ cacheOnly }) {
    const cache = cacheOnly ? 'only-if-cached' : 'force-cache';
    const file = await fetch(location.href, { mode: 'same-origin', cache, signal: AbortSignal.timeout(FETCH_MS) })
      .then((response) => (response.ok ? response.arrayBuffer() : undefined))
      .catch(() => undefined);
    return file && file.byteLength <= LARGEST_TAB_PDF_MIB * 2 ** 20 ? toBase64(new Uint8Array(file)) : undefined;
  },
};
