// Any file that `read` takes, as Markdown or as tables.
import { PillionError } from '#shared/protocol/errors';
import type { ParsedDocument } from '#shared/protocol/files';
import { counted } from '#shared/text/counted';
import { damaged, kindOf } from './kind';
import { type DocumentBlock, markdownOf } from './markdown';
import { parseTables } from './tables/parse';

interface Content extends Pick<ParsedDocument, 'about' | 'notes'> {
  parts: { name?: string; blocks: DocumentBlock[] }[];
}

/** It must cross the link, and be kept in the extension's memory for the cursor. */
const MOST_CHARACTERS = 30_000_000;
const NUMBERS_LISTED = 8;

function listed(noun: string, numbers: number[]): string {
  const more = numbers.length > NUMBERS_LISTED ? ` and ${numbers.length - NUMBERS_LISTED} more` : '';
  return `${noun}${numbers.length === 1 ? '' : 's'} ${numbers.slice(0, NUMBERS_LISTED).join(', ')}${more}`;
}

async function pdfContent(bytes: Uint8Array): Promise<Content> {
  const { pages, damaged: broken } = await (await import('./pdf/pages')).parsePdf(bytes);
  if (broken.length === pages.length) throw damaged('none of its pages can be read');
  const blank = pages.flatMap((blocks, at) => (blocks.length === 0 && !broken.includes(at + 1) ? at + 1 : []));
  const where = blank.length === pages.length ? 'this PDF' : listed('page', blank);
  return {
    about: `PDF, ${counted(pages.length, 'page')}`,
    parts: pages.map((blocks, at) => ({ name: `page ${at + 1}`, blocks })),
    notes: [
      ...(blank.length > 0
        ? [`no text in ${where}: a scan, a picture or blank; a screenshot of it in a tab shows it`]
        : []),
      ...(broken.length > 0 ? [`damaged, and not read: ${listed('page', broken)}`] : []),
    ],
  };
}

async function tableContent(bytes: Uint8Array, name: string): Promise<Content> {
  const tables = await parseTables(bytes, name);
  const rowCount = tables.reduce((sum, { rows }) => sum + rows.length, 0);
  return {
    about: `${tables.length > 1 ? `${tables.length} sheets, ` : ''}${counted(rowCount, 'row')}`,
    parts: tables.map(({ sheet, title, columns, rows }) => ({
      name: sheet && `sheet ${sheet.replace(/\s+/g, ' ')}`,
      blocks: [{ caption: title.join('\n') || undefined, columns, rows: rows.map(({ cells }) => cells) }],
    })),
    notes: tables.flatMap(({ notes, rows }) => {
      const odd = rows.find(({ problem }) => problem);
      return odd ? [...notes, `row ${odd.number}: ${odd.problem}`] : notes;
    }),
  };
}

async function textContent(bytes: Uint8Array): Promise<Content> {
  const { text, notes } = (await import('./decode')).decodeText(bytes);
  const lines = text.trimEnd().split(/\r\n|\r|\n/);
  return { about: `text, ${counted(text ? lines.length : 0, 'line')}`, parts: [{ blocks: [lines.join('\n')] }], notes };
}

export async function parseDocument(bytes: Uint8Array, name: string, asTables: boolean): Promise<ParsedDocument> {
  const kind = kindOf(bytes, name);
  let content: Content;
  if (kind === 'pdf') content = await pdfContent(bytes);
  else if (kind === 'docx') {
    content = { about: 'DOCX', parts: [{ blocks: await (await import('./docx')).parseDocx(bytes) }], notes: [] };
  } else if (asTables || kind === 'xlsx') content = await tableContent(bytes, name);
  else if (kind !== 'delimited') content = await textContent(bytes);
  else {
    // Rows that cannot be told apart can still be read.
    content = await tableContent(bytes, name).catch(async (error: Error) => {
      const text = await textContent(bytes);
      return { ...text, notes: [`shown as text, since it ${error.message}`] };
    });
  }
  const parts = content.parts.map(({ name, blocks }) =>
    asTables
      ? { name, tables: blocks.filter((block) => typeof block !== 'string') }
      : { name, markdown: markdownOf(blocks) },
  );
  if (JSON.stringify(parts).length > MOST_CHARACTERS) {
    throw new PillionError(
      'too_large',
      `has over ${MOST_CHARACTERS / 1e6} million characters. Ask the person for a smaller part of it.`,
    );
  }
  return { ...content, parts, isPdf: kind === 'pdf' };
}
