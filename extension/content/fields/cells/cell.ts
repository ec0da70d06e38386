// Tells a cell that holds data from one that is only the caption of the field beside it.
import { cellText } from '../../dom/cell-text';
import { CELL, drawnGrid, gridAround } from '../../dom/grid';
import { controlRole } from '../../dom/roles';
import { flatClosest, flatParent, matchesCss } from '../../dom/tree';
import { fieldsIn, isSettable, lineage } from '../elements';
import type { CellMark } from './grid-view';

/** Cells that a target has named by row and column. The grid may since have given the element to another cell. */
export const namedCells = new WeakMap<Element, { mark: CellMark; note?: string }>();

const hasWords = (cell: Element) => /\p{L}/u.test(cellText(cell));

/** The cell of data that `target` is, or is plain text in. */
export function cellAround(target: Element): Element | undefined {
  const cell = flatClosest(target, CELL);
  if (!cell || (cell instanceof HTMLElement && cell.isContentEditable)) return undefined;
  if (target === cell && namedCells.has(cell)) return cell;
  const line = lineage(target);
  const isControl = (part: Element) => isSettable(part) || matchesCss(part, 'label') || controlRole(part) !== undefined;
  if (line.slice(0, line.indexOf(cell)).some(isControl) || matchesCss(cell, 'th, [role=columnheader]'))
    return undefined;
  // A cell that lays out a form holds captions and fields together.
  if (target !== cell && fieldsIn(cell).some((field) => !matchesCss(field, '[type=checkbox]'))) return undefined;
  return holdsData(cell) ? cell : undefined;
}

function holdsData(cell: Element): boolean {
  if (matchesCss(cell, '[role=gridcell], [tabindex]') || !hasWords(cell)) return true;
  const [grid, row] = [gridAround(cell), flatParent(cell)];
  if (!grid || !row || drawnGrid(grid).headings.length === 0) return false;
  return fieldsIn(row).length === 0 || [...row.children].find(hasWords) !== cell;
}
