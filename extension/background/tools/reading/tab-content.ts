// What a tab shows: a page, a PDF, or a page with PDFs in it.
import { PDF_NOTE } from '#messages/documents';
import { hasCode, PillionError } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import type { Page } from '../../clients/page';
import { locate } from '../../targets/locate';
import { type Content, type Format, readContent } from './content';
import { namesPages, readDocument } from './documents';
import { bytesOf, type PdfFrame, pdfFrameAt, pdfFramesOf } from './pdf-frames';

const PDFS_READ = 5;

/** What a call with this `scope` is about. */
export interface Subject {
  /** The PDFs in it. */
  pdfs: PdfFrame[];
  /** Whether it is one PDF and nothing else. */
  isPdf: boolean;
  node?: NodeId;
  /** Such as `pages 2-4`. */
  pages?: string;
}

export async function subjectOf(page: Page, scope: string | undefined): Promise<Subject> {
  const pdfs = await pdfFramesOf(page);
  const isPdf = pdfs[0]?.frameId === 0;
  if (!scope) return { pdfs, isPdf };
  if ((isPdf && !/^e\d+$/.test(scope)) || (pdfs.length === 1 && namesPages(scope)))
    return { pdfs, isPdf: true, pages: scope };
  const { node } = await locate(page, { target: scope, purpose: 'read' });
  const held = await pdfFrameAt(page, node, pdfs);
  return held ? { pdfs: [held], isPdf: true } : { pdfs: [], isPdf: false, node };
}

/** The PDF that a save of its bytes means. */
export function onlyPdfOf({ pdfs, pages }: Subject): PdfFrame {
  const [only] = pdfs;
  if (!only) throw new PillionError('bad_args', 'No PDF is shown here. To print the page as one, use pdf in toolbox.');
  if (pages) throw new PillionError('bad_args', 'A PDF is saved whole. Leave scope out, or save those pages as .md.');
  if (pdfs.length === 1) return only;
  throw new PillionError('ambiguous', `This page shows ${pdfs.length} PDFs. Give the ref of one's frame as scope.`);
}

export async function readSubject(page: Page, subject: Subject, format: Format, mainOnly: boolean): Promise<Content> {
  const readPdf = async (pdf: PdfFrame, label?: string) =>
    readDocument(page.call, { path: 'The PDF', data: await bytesOf(page, pdf), format, scope: subject.pages, label });
  const [first] = subject.pdfs;
  if (first && subject.isPdf) return readPdf(first);
  const own = await readContent(page, format, subject.node, mainOnly);
  if (!first || format === 'html' || format === 'styled_html') return own;

  const contents = [{ ...own, notes: own.notes.filter((note) => note !== PDF_NOTE) }];
  const notes =
    subject.pdfs.length > PDFS_READ ? [`not read: all but ${PDFS_READ} of the PDFs; give a frame as scope`] : [];
  for (const [at, pdf] of subject.pdfs.slice(0, PDFS_READ).entries()) {
    const label = subject.pdfs.length > 1 ? `embedded file ${at + 1}` : 'embedded file';
    try {
      contents.push(await readPdf(pdf, label));
    } catch (error) {
      if (page.call.signal.aborted || !hasCode(error, 'unsupported', 'too_large', 'timeout')) throw error;
      notes.push(`not read: ${label}. ${error.message}`);
    }
  }
  return {
    text: contents.flatMap(({ text }) => text || []).join('\n\n'),
    tables: contents.flatMap(({ tables }) => tables),
    notes: [...contents.flatMap((content) => content.notes), ...notes],
    find: (query) => contents.flatMap((content) => content.find(query)),
  };
}
