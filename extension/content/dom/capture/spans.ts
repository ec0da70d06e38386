// Keeps the cells of a table in their columns when some span several rows or columns.
import type { Place } from '#shared/snapshot/cells';
import { isControl, isRegion } from '#shared/snapshot/tree';
import { perPass } from '../pass';
import type { Cell } from './context';

/** A wider span lays out a page, or just means "all the way". */
const MAX_COLUMNS_SPANNED = 8;
const MAX_REPEATED_LENGTH = 40;

/** By column: the cells that reach down from earlier rows of a table's section. */
const reachingDown = perPass((_section: Node | null): ({ rows: number; text: string } | undefined)[] => []);

function shortText({ blocks: [block, more] }: Cell): string {
  const [part, other] = block && !more && !isRegion(block) ? block.parts : [];
  const text = part && !other ? (isControl(part) ? part.name : part) : '';
  return text.length <= MAX_REPEATED_LENGTH ? text : '';
}

/** A row of data `repeats` a short cell from above, so that it makes sense alone, as a search shows it. */
export function inColumns(row: Element, cells: Cell[], repeats: boolean): Place[] {
  const above = reachingDown(row.parentNode);
  const places: Place[] = [];
  const passSpans = () => {
    for (let span = above[places.length]; span?.rows; span = above[places.length]) {
      span.rows--;
      places.push(repeats ? span.text : '');
    }
  };
  for (const cell of cells) {
    passSpans();
    const { rowSpan = 1, colSpan = 1 } = cell.element instanceof HTMLTableCellElement ? cell.element : {};
    for (let column = 0; column < Math.min(colSpan, MAX_COLUMNS_SPANNED); column++) {
      // A span of 0 reaches the end of the section.
      if (rowSpan !== 1)
        above[places.length] = { rows: (rowSpan || Infinity) - 1, text: column ? '' : shortText(cell) };
      places.push(column ? '' : cell.blocks);
    }
  }
  passSpans();
  for (const span of above.slice(places.length)) if (span?.rows) span.rows--;
  while (places.at(-1) === '') places.pop();
  return places;
}
