// The PDFs that a tab shows, and their bytes.
import { LARGEST_TAB_PDF_MIB } from '#messages/documents';
import { judgeAddress } from '#shared/policy/addresses';
import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { unlessDialog } from '../../browser/dialogs';
import { requestsOf } from '../../browser/requests';
import { within } from '../../browser/time';
import type { Page } from '../../clients/page';
import { pdfResponseOf, withoutFragment } from '../../network/pdf-responses';

declare const document: { contentType: string };
declare const innerWidth: number;
declare const innerHeight: number;

export interface PdfFrame {
  frameId: number;
  documentId: string;
  url: string;
  /** The part of the viewport's area that it has. */
  share: number;
}

const PROBE_MS = 1500;
const BY_HAND = 'Ask the person to save it with the viewer’s download button, then use read with file.';

/** Runs in each frame, so it can use nothing from this file. */
function describeFrame() {
  const { href, ancestorOrigins } = location as unknown as { href: string; ancestorOrigins: string[] };
  const isPdf = document.contentType.endsWith('/pdf');
  // Measuring makes the browser lay the page out.
  const area = isPdf || ancestorOrigins.length === 0 ? innerWidth * innerHeight : 0;
  return { isPdf, area, url: href, above: [...ancestorOrigins] };
}

async function probe(tabId: number, allFrames: boolean) {
  const target = { tabId, allFrames };
  const probing = chrome.scripting.executeScript({ target, injectImmediately: true, func: describeFrame });
  return within(
    probing.catch(() => []),
    PROBE_MS,
  );
}

/** Those that are drawn, and that the site rules allow. */
export async function pdfFramesOf({ tab, call }: Page): Promise<PdfFrame[]> {
  // One hung frame holds up the probe of all.
  const frames = await unlessDialog(
    tab.id,
    async () => (await probe(tab.id, true)) ?? (await probe(tab.id, false)) ?? [],
  );
  const viewport = frames.find(({ frameId }) => frameId === 0)?.result?.area || 1;
  const isBlocked = (url: string) => /^https?:/.test(url) && call.policy.blockReason(url);
  return frames
    .flatMap(({ frameId, documentId, result }) => {
      if (!result?.isPdf || (frameId !== 0 && result.area <= 1)) return [];
      if ([result.url.replace(/^blob:/, ''), ...result.above].some(isBlocked)) return [];
      return {
        frameId,
        documentId,
        url: withoutFragment(result.url),
        share: frameId === 0 ? 1 : result.area / viewport,
      };
    })
    .sort((a, b) => a.frameId - b.frameId);
}

/** The one that this element holds. */
export async function pdfFrameAt(page: Page, node: NodeId, pdfs: PdfFrame[]): Promise<PdfFrame | undefined> {
  if (pdfs.length === 0) return undefined;
  const { frameId } = (await page.frames()).find(({ owner }) => owner === node) ?? homeOf(node);
  const held = pdfs.find((pdf) => pdf.frameId === frameId);
  if (held) return held;
  const address = await page.ask(node, 'embeddedAddress', { node });
  if (!address) return undefined;
  // A redirect leaves the element and its frame with different addresses.
  const { id } = requestsOf(page.tab.id).findLast(({ url }) => withoutFragment(url) === withoutFragment(address)) ?? {};
  const final = requestsOf(page.tab.id).findLast((request) => request.id === id)?.url ?? address;
  return pdfs.find(({ url }) => url === withoutFragment(final));
}

/** The file as base64. Its address is asked again only if the bytes were not kept, and only when that is a plain read. */
export async function bytesOf(page: Page, { frameId, documentId, url }: PdfFrame): Promise<string> {
  const kept = pdfResponseOf(page.tab.id, documentId);
  if (kept?.data) return kept.data;
  if (kept?.isTooLarge) throw new PillionError('too_large', `The PDF is over ${LARGEST_TAB_PDF_MIB} MiB. ${BY_HAND}`);
  const request = requestsOf(page.tab.id).findLast(
    (each) => each.frameId === frameId && withoutFragment(each.url) === url && each.type !== 'xmlhttprequest',
  );
  if (request && request.method !== 'GET') {
    const cause =
      'The PDF is the answer to a form, which is never sent again, and it came before Pillion could keep it.';
    throw new PillionError('unsupported', `${cause} ${BY_HAND}`);
  }
  const fetchPdf = async (cacheOnly: boolean) => {
    const data = await page.ask(frameId, 'fetchOwnFile', { cacheOnly });
    return data && atob(data.slice(0, 1400)).includes('%PDF-') ? data : undefined;
  };
  const isLocal = !url.startsWith('http');
  const cached = await fetchPdf(!isLocal);
  if (cached) return cached;
  const fetched = isLocal || judgeAddress(url).kind === 'commit' ? undefined : await fetchPdf(false);
  if (!fetched) {
    const cause = `The PDF's bytes were not kept, and its address does not give them again, or they are over ${LARGEST_TAB_PDF_MIB} MiB.`;
    throw new PillionError('unsupported', `${cause} Open it anew from its link. If that fails: ${BY_HAND}`);
  }
  page.call.notes.add('note: the PDF had come before Pillion could keep it, so its address was fetched again');
  return fetched;
}

/** A name for the file, from its address. */
export function fileNameOf({ url }: PdfFrame): string {
  const { hostname, pathname } = new URL(url.replace(/^blob:/, ''));
  const name = /([\w-][\w.-]{0,80})\.pdf$/i.exec(pathname)?.[1];
  return `${name ?? (hostname.replace(/[^\w.-]/g, '') || 'document')}.pdf`;
}
