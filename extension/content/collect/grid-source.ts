import type { ListCell, ListColumn, RowBatch } from '#shared/protocol/collect';
import { PillionError } from '#shared/protocol/errors';
import { cellText } from '../dom/cell-text';
import { type DrawnGrid, drawnGrid, type GridRow, scrollersOf } from '../dom/grid';
import { inOnePass } from '../dom/pass';
import { pageScroller } from '../dom/scrollers';
import { unclippedText } from '../dom/text';
import { sightOf } from '../dom/visibility';
import { firstAddressIn } from './card-parts';
import { type GridShape, gridOf } from './main-list';
import { LOADING, type RowSource } from './row-source';
import { redrawn, ScrollWindow } from './scroll-window';
import { fillsWindow, moveSideways, nextStop } from './sideways';

/** How often a grid that has yet to draw the columns in its window is waited for. */
const MAX_REDRAWS = 8;

/** The columns of a grid as they were drawn at one moment, by their number there. */
function columnsOf({ headings }: DrawnGrid): Map<number, ListColumn> {
  const seen = new Map<string, number>();
  return new Map(
    headings.map(({ element, column, text }) => {
      seen.set(text, (seen.get(text) ?? 0) + 1);
      const isNumbered = !text || element.hasAttribute('aria-colindex');
      return [column, { key: isNumbered ? `#${column}` : `${seen.get(text)} ${text}`, name: text }];
    }),
  );
}

interface TableRow extends GridRow {
  columns: Map<number, ListColumn>;
}

function cellsOf({ cells, columns }: TableRow): ListCell[] {
  return cells.flatMap(({ element, column }, at) => {
    const { key, name } = columns.get(column) ?? { key: `#${column}`, name: '' };
    // A box to select the row with has no heading, and says nothing about the row.
    const isSelector =
      !name && !!element.querySelector('[type=checkbox], [type=radio], [role=checkbox]') && !unclippedText(element);
    if (isSelector || cells[at - 1]?.element === element) return [];
    const [text, url] = [cellText(element), firstAddressIn(element)];
    return text || url ? [{ key, text, url }] : [];
  });
}

export class GridSource implements RowSource<TableRow> {
  statedTotal: number | undefined;
  holder: Element | undefined;
  readonly #shape: GridShape;
  readonly #wide = new WeakSet<Element>();
  #newWideRows = 0;
  #dropsRowsOutside = false;
  #drawn: DrawnGrid | undefined;

  constructor(shape: GridShape) {
    this.#shape = shape;
  }

  drawnRows(skips?: (row: Element) => boolean): TableRow[] | undefined {
    if (!this.holder || !sightOf(this.holder)) this.holder = gridOf(this.#shape);
    if (!this.holder) return undefined;
    const drawn = (this.#drawn = drawnGrid(this.holder, skips));
    this.statedTotal = drawn.totalRows;
    const columns = columnsOf(drawn);
    return drawn.rows.filter((row) => !this.#isNoRecord(row, columns)).map((row) => ({ ...row, columns }));
  }

  /** The title of a group, an opened row's details, "No rows", or the header said again. */
  #isNoRecord({ element, cells }: GridRow, columns: Map<number, ListColumn>): boolean {
    const [first, last] = [cells[0]?.element, cells.at(-1)];
    if (!first || !last || columns.size < 2) return false;
    if (last.element.localName === 'th' && cellText(last.element) === columns.get(last.column)?.name) return true;
    const isWide = cells.length > 1 && first === last.element;
    if (isWide && !this.#wide.has(element) && cellText(first) && !LOADING.test(cellText(first))) {
      this.#wide.add(element);
      this.#newWideRows++;
    }
    return isWide;
  }

  takeWideRows(): number {
    const count = this.#newWideRows;
    this.#newWideRows = 0;
    return count;
  }

  isBlank({ element, cells }: TableRow): boolean {
    if (element.ariaBusy === 'true') return true;
    return !cells.some((cell) => {
      const text = cellText(cell.element);
      return text !== '' && text !== 'false' && !LOADING.test(text);
    });
  }

  async read(rows: TableRow[]): Promise<RowBatch> {
    const scroller = inOnePass(() => this.#sidewaysScroller());
    if (scroller) return this.#readSideways(rows, scroller);
    const columns = [...(this.#drawn ? columnsOf(this.#drawn) : []).values()];
    return { columns, rows: inOnePass(() => rows.map(cellsOf)) };
  }

  /** The scroller of a grid that draws only the columns near its window. */
  #sidewaysScroller(): Element | undefined {
    const drawn = this.#drawn;
    const scroller = drawn && scrollersOf(drawn).horizontal;
    const row = drawn?.rows[drawn.rows.length >> 1];
    if (!scroller || !row || (scroller === pageScroller() && !drawn.totalColumns)) return undefined;
    if (drawn.totalColumns) return row.cells.length < drawn.totalColumns ? scroller : undefined;
    const filled = row.cells.filter(({ element }) => element.hasChildNodes() || element.clientWidth < 400);
    const width = filled.reduce((sum, { element }) => sum + element.getBoundingClientRect().width, 0);
    return width < 0.9 * scroller.scrollWidth ? scroller : undefined;
  }

  /**
   * Sweeps from the first column to the last and back, and puts each row together from what each stop shows. A grid may
   * stop drawing the rows outside its window meanwhile, so only those that every stop showed are given.
   */
  async #readSideways(wanted: TableRow[], scroller: Element): Promise<RowBatch> {
    const [first] = wanted;
    if (!first) return { columns: [], rows: [] };
    const view = new ScrollWindow(first.element);
    const placeOf = ({ index, element }: GridRow) => index ?? `${Math.round(view.extentOf(element).start)}px`;
    const rows = wanted.map((row) => ({ place: placeOf(row), cells: new Map<string, ListCell>() }));
    const columns = new Map<string, ListColumn>();
    const { start, end } = view.extentOf(first.element);
    const isOutside = start < view.position || end > view.position + view.size;
    if (isOutside && this.#dropsRowsOutside) {
      view.moveTo(start - view.size / 4);
      await redrawn(view.scroller);
    }
    const drawnByPlace = () => new Map(inOnePass(() => (this.drawnRows() ?? []).map((row) => [placeOf(row), row])));
    for (let position: number | undefined = 0; position !== undefined; ) {
      await moveSideways(scroller, position);
      let drawn = drawnByPlace();
      for (let tries = 0; tries < MAX_REDRAWS && !fillsWindow(drawn.get(rows[0]?.place ?? ''), scroller); tries++) {
        await redrawn(scroller);
        drawn = drawnByPlace();
      }
      const lead = drawn.get(rows[0]?.place ?? '');
      if (!lead && isOutside && !this.#dropsRowsOutside) {
        this.#dropsRowsOutside = true;
        view.moveTo(start - view.size / 4);
        await moveSideways(scroller, 0);
        return { columns: [], rows: [] };
      }
      if (!lead) throw new PillionError('timeout', 'The grid did not draw a row while it was scrolled sideways.');
      const lagging = rows.findIndex(({ place }) => (drawn.get(place)?.cells.length ?? 0) < lead.cells.length);
      if (lagging > 0) rows.length = lagging;
      for (const column of lead.columns.values()) {
        // The heading of a group may be drawn at one stop and not at the next.
        if (column.name.length >= (columns.get(column.key)?.name.length ?? 0)) columns.set(column.key, column);
      }
      position = inOnePass(() => {
        for (const { place, cells } of rows)
          for (const cell of cellsOf(drawn.get(place) ?? lead)) cells.set(cell.key, cell);
        return nextStop(lead, scroller);
      });
    }
    await moveSideways(scroller, 0);
    const isNumbered = [...columns.keys()].every((key) => key.startsWith('#'));
    const byNumber = (a: ListColumn, b: ListColumn) =>
      isNumbered ? Number(a.key.slice(1)) - Number(b.key.slice(1)) : 0;
    return { columns: [...columns.values()].sort(byNumber), rows: rows.map(({ cells }) => [...cells.values()]) };
  }
}
