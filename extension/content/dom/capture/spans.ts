// What a row shows in the positions that a spanning cell covers.
import type { Place } from '#shared/snapshot/cells';
import { SpanLayout } from '#shared/snapshot/spans';
import { isControl, isRegion } from '#shared/snapshot/tree';
import { perPass } from '../pass';
import type { Cell } from './context';

/** A wider span lays out a page, or just means "all the way". */
const MAX_COLUMNS_SPANNED = 8;
const MAX_REPEATED_LENGTH = 40;

const layoutOf = perPass((_section: Node | null) => new SpanLayout<Cell>(MAX_COLUMNS_SPANNED));

function shortText({ blocks: [block, more] }: Cell): string {
  const [part, other] = block && !more && !isRegion(block) ? block.parts : [];
  const text = part && !other ? (isControl(part) ? part.name : part) : '';
  return text.length <= MAX_REPEATED_LENGTH ? text : '';
}

/** A row of data `repeats` a short cell from above, so that it makes sense alone, as a search shows it. */
export function inColumns(row: Element, cells: Cell[], repeats: boolean): Place[] {
  const spanning = cells.map((cell) => {
    const { rowSpan = 1, colSpan = 1 } = cell.element instanceof HTMLTableCellElement ? cell.element : {};
    return { cell, rowSpan, colSpan };
  });
  const places = layoutOf(row.parentNode)
    .nextRow(spanning)
    .map((slot) => {
      if (!slot || slot.fromLeft) return '';
      if (!slot.fromAbove) return slot.cell.blocks;
      return repeats ? shortText(slot.cell) : '';
    });
  while (places.at(-1) === '') places.pop();
  return places;
}

/** Whether a cell of the rows so far covers part of the next row. */
export function spansReachDown(section: Element): boolean {
  return section instanceof HTMLTableSectionElement && layoutOf(section).reachesDown;
}
