// Loads PDF.js for text alone. Its 5.5 line is kept because it runs on Node 20.
import { fileURLToPath } from 'node:url';
import type { PDFDocumentProxy } from 'pdfjs-dist';

/** Asian text whose font is not in the file can be decoded only with these tables, which the build puts there. */
const CHARACTER_MAPS = '../cmaps';

export async function openPdf(bytes: Uint8Array): Promise<PDFDocumentProxy> {
  // PDF.js makes a matrix as it loads, for drawing. The native canvas that would supply it is not shipped.
  Object.assign(globalThis, { DOMMatrix: class {} });
  // @ts-expect-error It has no types. Once loaded, it parses in this thread instead of starting another.
  await import('pdfjs-dist/legacy/build/pdf.worker.mjs');
  const { getDocument, VerbosityLevel } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  return getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: `${fileURLToPath(new URL(CHARACTER_MAPS, import.meta.url))}/`,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  }).promise;
}
