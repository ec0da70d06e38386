// A grid or a list of cards, as the rows that it has drawn just now.
import type { ListCell, ListColumn, ListShape, RowBatch } from '#shared/protocol/collect';
import { cellText } from '../dom/cell-text';
import { type DrawnGrid, drawnGrid, type GridRow, scrollersOf } from '../dom/grid';
import { inOnePass } from '../dom/pass';
import { pageScroller, travelOf } from '../dom/scrollers';
import { unclippedText } from '../dom/text';
import { sightOf } from '../dom/visibility';
import { type CardShape, cardsOf } from './card-lists';
import { firstAddressIn, leavesOf, partsOf } from './card-parts';
import { gridOf, type GridShape } from './main-list';
import { redrawn } from './scroll-window';

export interface DrawnRow {
  element: Element;
  /** Its number in the whole list, where the page states one. */
  index: number | undefined;
}

export interface RowSource<Row extends DrawnRow = DrawnRow> {
  /** In the list's order. Nothing when the list is not on the page. */
  drawnRows(skips?: (row: Element) => boolean): Row[] | undefined;
  /** A spacer, or a placeholder for a row that has yet to load. */
  isBlank(row: Row): boolean;
  read(rows: Row[]): Promise<RowBatch>;
  /** The number of rows that the markup states. */
  statedTotal: number | undefined;
  /** How many rows that span the whole table have been left out since this was last asked. */
  takeWideRows(): number;
  /** What stands for the list when it has no rows. */
  holder: Element | undefined;
}

const LOADING =
  /^(?:loading|laden|wird geladen|chargement|cargando|carregando|caricamento|загрузка|加载中|読み込み中)[\s.…]*$/i;

export function sourceFor(shape: ListShape): RowSource {
  return 'path' in shape ? new CardSource(shape) : new GridSource(shape);
}

function numberIn(element: Element | null, attribute: string): number | undefined {
  const value = element?.getAttribute(attribute);
  return value && /^\d+$/.test(value) ? Number(value) : undefined;
}

/** A wall of tiles of different heights is placed by script too, but a new tile may land above an earlier one. */
function isAppendedTo(cards: Element[]): boolean {
  const boxes = cards.slice(0, 12).map((card) => card.getBoundingClientRect());
  return new Set(boxes.map(({ left }) => left)).size > 1 && new Set(boxes.map(({ height }) => height)).size > 2;
}

class CardSource implements RowSource {
  statedTotal: number | undefined;
  readonly holder = undefined;
  readonly #shape: CardShape;

  constructor(shape: CardShape) {
    this.#shape = shape;
  }

  drawnRows(skips?: (row: Element) => boolean): DrawnRow[] | undefined {
    const cards = cardsOf(this.#shape, skips);
    const [first] = cards ?? [];
    if (!cards || !first) return cards && [];
    this.statedTotal = numberIn(first, 'aria-setsize');
    // A list that reuses its nodes moves them to their places, and keeps them in any order.
    if (sightOf(first)?.floats && !isAppendedTo(cards)) {
      const boxes = new Map(cards.map((card) => [card, card.getBoundingClientRect()]));
      const placeOf = (card: Element) => Math.round(boxes.get(card)?.top ?? 0) * 1e5 + (boxes.get(card)?.left ?? 0);
      cards.sort((a, b) => placeOf(a) - placeOf(b));
    }
    return cards.map((element) => ({ element, index: numberIn(element, 'aria-posinset') }));
  }

  isBlank({ element }: DrawnRow): boolean {
    const text = element.textContent.trim();
    if (text.length > 30) return false;
    const parts = partsOf(element);
    return (
      !parts ||
      LOADING.test(
        leavesOf(parts)
          .map((leaf) => leaf.text)
          .join(''),
      )
    );
  }

  async read(rows: DrawnRow[]): Promise<RowBatch> {
    return { cards: inOnePass(() => rows.flatMap(({ element }) => partsOf(element) ?? [])) };
  }

  takeWideRows(): number {
    return 0;
  }
}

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

class GridSource implements RowSource<TableRow> {
  statedTotal: number | undefined;
  holder: Element | undefined;
  readonly #shape: GridShape;
  readonly #wide = new WeakSet<Element>();
  #newWideRows = 0;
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

  /** Sweeps from the first column to the last and back, and puts each row together from what each stop shows. */
  async #readSideways(wanted: TableRow[], scroller: Element): Promise<RowBatch> {
    const placeOf = ({ index, element }: GridRow) => index ?? `${Math.round(element.getBoundingClientRect().top)}px`;
    const rows = new Map(wanted.map((row) => [placeOf(row), new Map<string, ListCell>()]));
    const columns = new Map<string, ListColumn>();
    const sign = getComputedStyle(scroller).direction === 'rtl' ? -1 : 1;
    const moveTo = async (position: number) => {
      if (Math.abs(scroller.scrollLeft - position * sign) < 1) return;
      scroller.scrollTo({ left: position * sign, behavior: 'instant' });
      await redrawn(scroller);
    };
    for (let position = 0; ; ) {
      await moveTo(position);
      const stride = inOnePass(() => {
        const drawn = this.drawnRows() ?? [];
        for (const column of drawn[0]?.columns.values() ?? []) {
          // The heading of a group may be drawn at one stop and not at the next.
          if (column.name.length >= (columns.get(column.key)?.name.length ?? 0)) columns.set(column.key, column);
        }
        for (const row of drawn) {
          const cells = rows.get(placeOf(row));
          if (cells) for (const cell of cellsOf(row)) cells.set(cell.key, cell);
        }
        return strideOf(drawn[0], scroller);
      });
      if (position >= travelOf(scroller, 'x') - 1) break;
      position = Math.min(position + stride, travelOf(scroller, 'x'));
    }
    await moveTo(0);
    const order = ({ key }: ListColumn) => (key.startsWith('#') ? Number(key.slice(1)) : 0);
    const isNumbered = [...columns.keys()].every((key) => key.startsWith('#'));
    return {
      columns: isNumbered ? [...columns.values()].sort((a, b) => order(a) - order(b)) : [...columns.values()],
      rows: [...rows.values()].map((cells) => [...cells.values()]),
    };
  }
}

/** The width of the window that the pinned columns leave, which is how far one stop may be from the next. */
function strideOf(row: GridRow | undefined, scroller: Element): number {
  const isPinned = (cell: Element) =>
    sightOf(cell)?.position === 'sticky' || sightOf(cell)?.parent?.position === 'sticky';
  const pinned = (row?.cells ?? []).filter(({ element }) => isPinned(element));
  const width = pinned.reduce((sum, { element }) => sum + element.getBoundingClientRect().width, 0);
  return Math.max(80, scroller.clientWidth - width);
}
