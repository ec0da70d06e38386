import { replaceMarks } from '#shared/snapshot/marks';
import { fenced } from './markdown-syntax';
import { exactText, FRAME, holdsLayout, isCell, isExponent, type Part, type Piece, VERBATIM } from './parts';

/** A line for each block, and a tab between the cells of a row. */
export function renderText(root: Part): string {
  const written: string[] = [];
  /** What is owed between the last text and the next. */
  let gap: '' | ' ' | '\n' = '';
  let atEdge = true;

  function put(text: string): void {
    if (!atEdge) written.push(gap);
    written.push(text);
    gap = '';
    atEdge = text.endsWith('\n');
  }

  function add(piece: Piece): void {
    if (typeof piece === 'string') {
      const words = piece.trim();
      if (piece.startsWith(' ')) gap ||= ' ';
      if (words) put(words);
      if (piece.endsWith(' ')) gap ||= ' ';
    } else if (piece.kind === VERBATIM) put(exactText(piece));
    else if ('exact' in piece.attributes) {
      gap = '\n';
      put(fenced(exactText(piece), piece.attributes.language));
      gap = '\n';
    } else if (piece.kind === 'br') {
      if (gap === ' ') gap = '';
      put('\n');
    } else {
      if (piece.block) gap = '\n';
      if (isExponent(piece)) put('^');
      const row = piece.kind === 'tr' && isPlainRow(piece) ? cellTexts(piece).join('\t') : undefined;
      if (row === undefined) piece.children.forEach(add);
      else if (row.trim()) put(row);
      if (piece.block) gap = '\n';
    }
  }

  add(root);
  return written.join('').trimEnd();
}

/** The text on one line. Frames are left out. */
export function lineOf(part: Part): string {
  const [only] = part.children;
  if (part.children.length === 1 && typeof only === 'string' && part.kind !== FRAME) return only.trim();
  return replaceMarks(renderText(part), () => '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Chinese, Japanese and Thai put no spaces between words, so a few of their letters count as one. */
export function countWords(part: Part): number {
  const word = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|\p{sc=Thai}{1,5}|[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,40}/gu;
  const text = lineOf(part);
  let count = 0;
  while (word.test(text)) count++;
  return count;
}

/** A row of a table that only lays a page out is read block by block. */
function isPlainRow(row: Part): boolean {
  return (
    !holdsLayout(row) && row.children.every((child) => (typeof child === 'string' ? !child.trim() : isCell(child)))
  );
}

function cellTexts(row: Part): string[] {
  return row.children.filter((child) => typeof child !== 'string').map(lineOf);
}
