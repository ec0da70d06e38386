// Keeps the bytes of each PDF that a frame gets. Its viewer does not give them out, and its address may not give them
// twice: it may be good for one use, or be the answer to a form.
import { LARGEST_TAB_PDF_MIB } from '#messages/documents';
import { perTab } from '../browser/watched-tabs';
import { type DocumentResponse, onDocumentResponse } from './interceptor';

const LARGEST_BYTES = LARGEST_TAB_PDF_MIB * 2 ** 20;
/** For all the frames of a tab together, as base64. */
const MOST_KEPT = 2 * LARGEST_BYTES;
/** A response that no frame has shown by then became a download, or was given up. */
const COMMIT_MS = 10_000;

export interface PdfResponse {
  url: string;
  /** Base64. It is missing when the file is too large, or did not all come in time. */
  data?: string;
  isTooLarge: boolean;
}

const pdfsOf = perTab(() => ({
  arriving: new Set<PdfResponse>(),
  /** By frame. */
  shown: new Map<number, PdfResponse & { documentId: string }>(),
}));

export const withoutFragment = (url: string) => url.replace(/#.*/s, '');

async function keep(response: DocumentResponse): Promise<void> {
  const isPdf = /^(application|text)\/pdf\b/i.test(response.header('content-type') ?? '');
  if (!isPdf || /^\s*attachment/i.test(response.header('content-disposition') ?? '')) return;
  const saysTooLarge = Number(response.header('content-length')) > LARGEST_BYTES;
  const data = saysTooLarge ? undefined : await response.body().catch(() => undefined);
  const isTooLarge = saysTooLarge || (data?.length ?? 0) * 0.75 > LARGEST_BYTES;
  const pdf = { url: withoutFragment(response.url), data: isTooLarge ? undefined : data, isTooLarge };
  const { arriving } = pdfsOf(response.tabId);
  arriving.add(pdf);
  setTimeout(() => arriving.delete(pdf), COMMIT_MS);
}

export function startPdfResponses(): void {
  onDocumentResponse(keep);
  chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, documentId, url }) => {
    const { arriving, shown } = pdfsOf(tabId);
    if (frameId === 0) shown.clear();
    else shown.delete(frameId);
    const pdf = [...arriving].findLast((each) => each.url === withoutFragment(url));
    if (!pdf) return;
    arriving.delete(pdf);
    shown.set(frameId, { ...pdf, documentId });
    let kept = 0;
    for (const [id, { data = '' }] of [...shown].reverse()) {
      kept += data.length;
      if (kept > MOST_KEPT) shown.delete(id);
    }
  });
}

export function pdfResponseOf(tabId: number, documentId: string): PdfResponse | undefined {
  return [...pdfsOf(tabId).shown.values()].find((pdf) => pdf.documentId === documentId);
}
