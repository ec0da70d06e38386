import { type Block, type Control, isControl, isRegion, type Line, type Part } from './tree';

/** Between the cells of a row. Page text never holds it alone, since white space is trimmed from every part. */
export const CELL_BREAK = '\t';

/** A cell with more lines than this is a column of the page's layout. */
const MAX_CELL_LINES = 6;

function linesOfCell(blocks: Block[]): Line[] | undefined {
  const lines: Line[] = [];
  for (const block of blocks) {
    const plain = isRegion(block)
      ? block.role === 'list' && !block.note
      : block.kind !== 'heading' && block.kind !== 'alert';
    const inner = !plain ? undefined : isRegion(block) ? linesOfCell(block.children) : [block];
    if (!inner || lines.length + inner.length > MAX_CELL_LINES) return undefined;
    lines.push(...inner);
  }
  return lines;
}

/** One line for a row of data; for a row that only lays out the page, what its cells hold. `own` is the row as a control. */
export function joinCells(row: Line, cells: Block[][], own: Control | undefined): Block[] {
  const parts: Part[] = [];
  let filled = 0;
  for (const [index, cell] of cells.entries()) {
    const lines = linesOfCell(cell);
    if (!lines) return own ? [{ ...row, kind: undefined, parts: [own] }, ...cells.flat()] : cells.flat();
    if (index > 0) parts.push(CELL_BREAK);
    if (lines.length > 0) filled++;
    for (const line of lines) for (const part of line.parts) parts.push(part);
  }
  if (filled === 0) return [];
  if (own) {
    const first = parts.findIndex((part) => part !== CELL_BREAK);
    const text = parts[first] ?? '';
    if (isControl(text)) parts.unshift(own);
    else parts[first] = { ...own, name: text };
  }
  if (filled > 1) return [Object.assign(row, { parts })];
  return own ? [{ ...row, kind: undefined, parts: parts.filter((part) => part !== CELL_BREAK) }] : cells.flat();
}
