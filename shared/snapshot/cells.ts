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

/** Whether a cell that holds these blocks lays out the page, and so keeps its lines apart. */
export function isLayout(blocks: Block[]): boolean {
  return !linesOfCell(blocks);
}

/** A cell; or, in the way of a cell that spans, the text to repeat there. */
export type Place = Block[] | string;

/** One line for a row of data; for a row that only lays out the page, what its cells hold. `own` is the row as a control. */
export function joinCells(row: Line, places: Place[], own: Control | undefined): Block[] {
  const content = () => places.flatMap((place) => (typeof place === 'string' ? [] : place));
  const parts: Part[] = [];
  let repeated = 0;
  let filled = 0;
  for (const [index, cell] of places.entries()) {
    if (index > 0) parts.push(CELL_BREAK);
    if (typeof cell === 'string') {
      if (cell) parts.push(cell);
      if (cell) repeated++;
      continue;
    }
    const lines = linesOfCell(cell);
    if (!lines) return own ? [{ ...row, kind: undefined, parts: [own] }, ...content()] : content();
    if (lines.length > 0) filled++;
    for (const line of lines) {
      for (const part of line.parts) parts.push(part);
      if (line.formatting) row.formatting = [...(row.formatting ?? []), ...line.formatting];
    }
  }
  if (filled === 0) return [];
  if (own) {
    const first = parts.findIndex((part) => part !== CELL_BREAK);
    const text = parts[first] ?? '';
    if (isControl(text)) parts.unshift(own);
    else parts[first] = { ...own, name: text };
  }
  if (filled + repeated > 1) return [Object.assign(row, { parts })];
  return own ? [{ ...row, kind: undefined, parts: parts.filter((part) => part !== CELL_BREAK) }] : content();
}
