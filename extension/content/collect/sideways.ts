// Scrolling a grid that draws only the columns near its window. Positions count from the first column.
import type { GridRow } from '../dom/grid';
import { travelOf } from '../dom/scrollers';
import { redrawn } from './scroll-window';

const MIN_STRIDE_PX = 80;
/** Cells with less than this between them follow each other. */
const GAP_PX = 24;

const signOf = (scroller: Element) => (getComputedStyle(scroller).direction === 'rtl' ? -1 : 1);

export async function moveSideways(scroller: Element, position: number): Promise<void> {
  const left = position * signOf(scroller);
  if (Math.abs(scroller.scrollLeft - left) < 1) return;
  scroller.scrollTo({ left, behavior: 'instant' });
  await redrawn(scroller);
}

/** How far from the start of the window a row's cells reach without a gap. */
function reachOf({ cells }: GridRow, scroller: Element): number {
  const own = scroller.getBoundingClientRect();
  const isReversed = signOf(scroller) < 0;
  const spans = cells.map(({ element }) => {
    const { left, right, width } = element.getBoundingClientRect();
    const start = isReversed ? own.right - right : left - own.left;
    return { start, end: start + width };
  });
  let reach = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start))
    if (start < reach + GAP_PX) reach = Math.max(reach, end);
  return reach;
}

export function fillsWindow(row: GridRow | undefined, scroller: Element): boolean {
  const isAtEnd = Math.abs(scroller.scrollLeft) >= travelOf(scroller, 'x') - 1;
  // A grid may keep empty room after its last column.
  return !!row && reachOf(row, scroller) >= (isAtEnd ? 0.6 * scroller.clientWidth : scroller.clientWidth - GAP_PX);
}

/** The position at which the first column that is not drawn yet comes clear of the pinned ones. Nothing at the end. */
export function nextStop(row: GridRow, scroller: Element): number | undefined {
  const [position, travel] = [Math.abs(scroller.scrollLeft), travelOf(scroller, 'x')];
  if (position >= travel - 1) return undefined;
  const pinned = row.cells.filter(({ element }) => isPinned(element));
  const covered = pinned.reduce((sum, { element }) => sum + element.getBoundingClientRect().width, 0);
  return Math.min(travel, position + Math.max(MIN_STRIDE_PX, reachOf(row, scroller) - covered - GAP_PX));
}

function isPinned(cell: Element): boolean {
  const holders = [cell, cell.parentElement, cell.parentElement?.parentElement];
  return holders.some((holder) => holder && getComputedStyle(holder).position === 'sticky');
}
