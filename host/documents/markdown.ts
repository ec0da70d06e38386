// The content of a document, whatever its kind, and its Markdown.
import type { PlainTable } from '#shared/protocol/files';

/** Text is Markdown already. */
export type DocumentBlock = string | PlainTable;

const rowOf = (cells: string[]) =>
  `| ${cells.map((cell) => cell.replace(/[|\\]/g, '\\$&').replace(/\r?\n/g, '<br>')).join(' | ')} |`;

function tableMarkdown({ caption, columns, rows }: PlainTable): string {
  const head = columns ? [rowOf(columns), `|${' --- |'.repeat(columns.length)}`] : [];
  return [...(caption ? [escapeHeading(caption)] : []), ...head, ...rows.map(rowOf)].join('\n');
}

/** Headings mark the pages and sheets, so a document's own text may not start like one, nor open a fence around one. */
export function escapeHeading(text: string): string {
  return text.replace(/^(?=#+ |```)/gm, '\\');
}

export function markdownOf(blocks: DocumentBlock[]): string {
  return blocks.map((block) => (typeof block === 'string' ? block : tableMarkdown(block))).join('\n\n');
}

/** The first row is the header if it is words alone, above rows of the same width. */
export function tableFromRows(rows: string[][]): PlainTable {
  const [first = [], ...rest] = rows;
  const isHeader = rest.length > 0 && first.every((cell, at) => /\p{L}/u.test(cell) || (at === 0 && !cell));
  return isHeader && !first[0]?.endsWith(':') ? { columns: first, rows: rest } : { rows };
}
