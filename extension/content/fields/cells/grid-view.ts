// Moves about in a grid that may draw only the rows and columns in view.
import { cellText } from '../../dom/cell-text';
import { type DrawnGrid, drawnGrid, type GridHeading, type GridRow, gridAround, scrollersOf } from '../../dom/grid';
import { inOnePass } from '../../dom/pass';
import { type Axis, pageScroller, travelOf } from '../../dom/scrollers';
import { deepElementFromPoint, flatContains } from '../../dom/tree';
import { fire, nextTask } from '../events';
import type { FieldDriver } from '../field-driver';

/** A row, as it can be found again after its elements have been given to others. */
export interface RowMark {
  index: number | undefined;
  element: Element;
  /** From the top of all rows, drawn or not. */
  offset: number;
}

export interface CellMark {
  row: RowMark;
  column: number;
  heading: string | undefined;
}

const REDRAW_MS = 500;
/** Headings, margins and scrollbars take up to this much of a grid without being rows. */
const SLACK_PX = 120;

function spanOf(element: Element, axis: Axis): [start: number, end: number] {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return axis === 'x' ? [left, right] : [top, bottom];
}

export class GridView {
  readonly grid: Element;
  readonly #driver: FieldDriver;
  readonly #scrollers: Record<Axis, Element | undefined>;
  readonly #isVirtual: Record<Axis, boolean>;

  constructor(grid: Element, driver: FieldDriver) {
    this.grid = grid;
    this.#driver = driver;
    const drawn = this.drawn();
    const { vertical, horizontal } = scrollersOf(drawn);
    this.#scrollers = { x: horizontal, y: vertical };
    this.#isVirtual = { x: this.#hasUndrawn(drawn, 'x'), y: this.#hasUndrawn(drawn, 'y') };
  }

  static around(cell: Element, driver: FieldDriver): GridView {
    return new GridView(gridAround(cell) ?? cell.parentElement?.parentElement ?? cell, driver);
  }

  drawn(): DrawnGrid {
    return drawnGrid(this.grid);
  }

  isVirtual(axis: Axis): boolean {
    return this.#isVirtual[axis];
  }

  position(axis: Axis): number {
    return this.#scrollers[axis]?.[axis === 'x' ? 'scrollLeft' : 'scrollTop'] ?? 0;
  }

  /** How far it scrolls, and how much of it is in view. */
  extent(axis: Axis): { travel: number; view: number } {
    const scroller = this.#scrollers[axis];
    const [start, end] = this.#viewOf(axis);
    return { travel: scroller ? travelOf(scroller, axis) : 0, view: end - start };
  }

  async scrollTo(axis: Axis, position: number): Promise<DrawnGrid> {
    const [scroller, from] = [this.#scrollers[axis], this.position(axis)];
    scroller?.scrollTo({ [axis === 'x' ? 'left' : 'top']: position, behavior: 'instant' });
    if (!scroller || this.position(axis) === from) return this.drawn();
    // The browser's own event would wait for the next frame.
    fire(scroller, 'scroll');
    return this.#redrawn(axis);
  }

  /** Shows `visit` all that can be drawn along the axis, from the start, until it gives true. */
  async sweep(axis: Axis, visit: (drawn: DrawnGrid) => boolean): Promise<boolean> {
    if (!this.isVirtual(axis)) return visit(this.drawn());
    const direction = axis === 'x' && this.grid.matches(':dir(rtl)') ? -1 : 1;
    for (let position = 0; ; ) {
      const drawn = await this.scrollTo(axis, position * direction);
      if (visit(drawn)) return true;
      if (position >= this.extent(axis).travel - 1) {
        // An endless grid loads more at its end.
        await this.#driver.settle();
        if (position >= this.extent(axis).travel - 1) return false;
      }
      position = Math.min(position + this.#stride(drawn, axis), this.extent(axis).travel);
    }
  }

  markRow({ index, element }: GridRow): RowMark {
    return { index, element, offset: this.#offsetOf(element) };
  }

  mark(cell: Element): CellMark | undefined {
    const { rows, headings } = this.drawn();
    const row = rows.find(({ cells }) => cells.some(({ element }) => element === cell));
    const column = row?.cells.find(({ element }) => element === cell)?.column;
    if (!row || column === undefined) return undefined;
    return { row: this.markRow(row), column, heading: headings.find((each) => each.column === column)?.text };
  }

  rowAt(mark: RowMark, { rows }: DrawnGrid): GridRow | undefined {
    if (mark.index !== undefined) return rows.find(({ index }) => index === mark.index);
    const same = this.isVirtual('y') ? undefined : rows.find(({ element }) => element === mark.element);
    return same ?? rows.find(({ element }) => Math.abs(this.#offsetOf(element) - mark.offset) < 4);
  }

  cellAt(
    mark: CellMark,
    drawn = this.drawn(),
    row: Pick<GridRow, 'cells'> | undefined = this.rowAt(mark.row, drawn),
  ): Element | undefined {
    // Columns that the grid does not number are counted among those drawn, so their numbers shift.
    const named = drawn.headings.filter(({ text }) => text === mark.heading);
    const heading: GridHeading | undefined = named.find(({ column }) => column === mark.column) ?? named[0];
    const column = mark.heading ? heading?.column : mark.column;
    return row?.cells.find((cell) => cell.column === column)?.element;
  }

  /** Brings a drawn cell out from under pinned columns and headings, and gives the element that then draws it. */
  async reveal(mark: CellMark): Promise<Element | undefined> {
    const cell = this.cellAt(mark);
    if (!cell || isUncovered(cell)) return cell;
    return this.centre(mark);
  }

  async centre(mark: CellMark): Promise<Element | undefined> {
    this.cellAt(mark)?.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    for (const scroller of new Set(Object.values(this.#scrollers))) if (scroller) fire(scroller, 'scroll');
    // A grid that reuses its elements may seem to be drawn before it has moved their contents on.
    if (this.isVirtual('x') || this.isVirtual('y')) await this.#driver.settle();
    await this.#redrawn('y');
    return this.cellAt(mark, await this.#redrawn('x'));
  }

  /** The next cell to the right or below. */
  async after(mark: CellMark, axis: Axis): Promise<CellMark | undefined> {
    const next = () => {
      const drawn = this.drawn();
      const [row, cell] = [this.rowAt(mark.row, drawn), this.cellAt(mark, drawn)];
      if (!row || !cell) return undefined;
      if (axis === 'x') return row.cells[row.cells.findLastIndex(({ element }) => element === cell) + 1]?.element;
      const below = drawn.rows[drawn.rows.indexOf(row) + 1];
      return below && this.cellAt(mark, drawn, below);
    };
    // Beside the last cell that is drawn may lie a pinned one, with others undrawn in between.
    if (this.isVirtual(axis)) await this.centre(mark);
    const cell = next();
    return cell && this.mark(cell);
  }

  #offsetOf(row: Element): number {
    const scroller = this.#scrollers.y;
    const scrolled = scroller && flatContains(this.grid, scroller) ? scroller.scrollTop : 0;
    return spanOf(row, 'y')[0] - spanOf(this.grid, 'y')[0] + scrolled;
  }

  #viewOf(axis: Axis): [start: number, end: number] {
    const scroller = this.#scrollers[axis];
    return scroller && scroller !== pageScroller()
      ? spanOf(scroller, axis)
      : [0, axis === 'x' ? innerWidth : innerHeight];
  }

  /** Of the rows, or of the cells of one row, in order. */
  #spans({ rows }: DrawnGrid, axis: Axis): [start: number, end: number][] {
    const parts = axis === 'y' ? rows.map(({ cells }) => cells.at(-1)) : (rows[rows.length >> 1]?.cells ?? []);
    return parts.flatMap((part) => (part ? [spanOf(part.element, axis)] : [])).sort(([a], [b]) => a - b);
  }

  #hasUndrawn(drawn: DrawnGrid, axis: Axis): boolean {
    const scroller = this.#scrollers[axis];
    if (!scroller) return false;
    const isInside = flatContains(this.grid, scroller);
    const [start, end] = spanOf(this.grid, axis);
    const whole = isInside ? scroller[axis === 'x' ? 'scrollWidth' : 'scrollHeight'] : end - start;
    const covered = this.#spans(drawn, axis).reduce((sum, [from, to]) => sum + to - from, 0);
    const isCountedShort =
      axis === 'y' ? drawn.rows.length < (drawn.totalRows ?? 0) : drawn.headings.length < (drawn.totalColumns ?? 0);
    // A table may be no taller than its drawn rows, and be moved about in a scroller that a spacer fills.
    const isAfloat =
      !isInside && scroller !== pageScroller() && axis === 'y' && scroller.textContent === this.grid.textContent;
    return isCountedShort || (isAfloat ? scroller.scrollHeight : whole) - covered > SLACK_PX;
  }

  /** How far it can scroll without passing over anything that has not been drawn. */
  #stride(drawn: DrawnGrid, axis: Axis): number {
    const [start, end] = this.#viewOf(axis);
    const half = Math.max((end - start) / 2, 1);
    if (axis === 'x') return half;
    // A row that keeps the focus is drawn however far away it is.
    const spans = this.#spans(drawn, axis).filter(([, to]) => to > start);
    const gap = spans.findIndex(([from], index) => index > 0 && from - (spans[index - 1]?.[1] ?? from) > SLACK_PX);
    const [lowest = start] = spans.at(gap < 0 ? -1 : gap - 1) ?? [];
    return Math.max(lowest - start - SLACK_PX / 2, half);
  }

  #fillsView(drawn: DrawnGrid, axis: Axis): boolean {
    const [viewStart, viewEnd] = this.#viewOf(axis);
    const [gridStart, gridEnd] = spanOf(this.grid, axis);
    const [start, end] = [Math.max(viewStart, gridStart), Math.min(viewEnd, gridEnd)];
    const covered = this.#spans(drawn, axis).reduce(
      (sum, [from, to]) => sum + Math.max(0, Math.min(to, end) - Math.max(from, start)),
      0,
    );
    const width = drawn.rows[drawn.rows.length >> 1]?.cells.length ?? 0;
    const isWhole = ({ cells, index }: GridRow, place: number) =>
      cells.length >= width - 1 &&
      (place < 2 ||
        place > drawn.rows.length - 2 ||
        index === undefined ||
        index === (drawn.rows[place - 1]?.index ?? 0) + 1);
    return covered >= end - start - (axis === 'y' ? SLACK_PX : SLACK_PX / 4) && drawn.rows.every(isWhole);
  }

  async #redrawn(axis: Axis): Promise<DrawnGrid> {
    await nextTask();
    if (!this.isVirtual(axis)) return this.drawn();
    const ready = () => {
      const drawn = this.drawn();
      return this.#fillsView(drawn, axis) && drawn;
    };
    const drawn = (await this.#driver.until(ready, REDRAW_MS)) ?? this.drawn();
    const isBlank = ({ cells }: GridRow) => cells.every(({ element }) => /^(loading\W*)?$/i.test(cellText(element)));
    if (!inOnePass(() => drawn.rows.length === 0 || drawn.rows.filter(isBlank).length > 1)) return drawn;
    // Rows that are drawn empty are being fetched.
    await this.#driver.settle();
    return this.drawn();
  }
}

function isUncovered(cell: Element): boolean {
  const { left, right, top, bottom } = cell.getBoundingClientRect();
  return [0.1, 0.9].every((part) => {
    const hit = deepElementFromPoint(left + (right - left) * part, top + (bottom - top) * (0.5 + (part - 0.5) / 2));
    return hit !== null && flatContains(cell, hit);
  });
}
