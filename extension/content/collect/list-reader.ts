// Gives each row of a list once. It remembers the last row that it gave, keeps that row drawn while it scrolls, and
// finds it again by its number, its element, its text or its place. What follows it is new, whatever it looks like.
import type { ListReading } from '#messages/collect';
import type { ListShape, RowBatch } from '#shared/protocol/collect';
import { batchSize } from '#shared/collect/batch-size';
import { inOnePass } from '../dom/pass';
import { flatParent } from '../dom/tree';
import { sightOf } from '../dom/visibility';
import { CardSource } from './card-source';
import { GridSource } from './grid-source';
import type { DrawnRow, RowSource } from './row-source';
import { type Extent, redrawn, ScrollWindow } from './scroll-window';

interface Bookmark extends DrawnRow, Extent {
  text: string;
  textBefore: string | undefined;
  /** The first row that was drawn with it, and how many were. */
  first: { text: string; start: number };
  count: number;
  /** Tells the tiles of one line apart. */
  left: number;
}

const MAX_BATCH_ROWS = 1000;
const MAX_BATCH_CHARACTERS = 2_000_000;
/** A list that holds this many rows at once is not virtual, so the rows that were given need no second look. */
const LONG_LIST = 300;
const MAX_RETREATS = 3;
const PLACEHOLDER =
  '[aria-busy=true], [class*=skeleton i], [class*=loading i], [class*=placeholder i], [class*=shimmer i]';
const BUSY =
  '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), [class*=spinner i], [class*=loader i], [class*=loading i]';

export class ListReader {
  readonly source: RowSource;
  /** The last look's rows, without those that it skipped. */
  rows: DrawnRow[] = [];
  #bookmark: Bookmark | undefined;
  #queue: DrawnRow[] = [];
  #given = new WeakSet<Element>();
  #isLong = false;
  #isVirtual = false;
  #isNewPage = true;
  #retreats = 0;

  constructor(shape: ListShape) {
    this.source = 'path' in shape ? new CardSource(shape) : new GridSource(shape);
  }

  isRow(element: Element): boolean {
    return this.#given.has(element);
  }

  async read(isTurning: boolean, passesBlanks: boolean): Promise<ListReading> {
    if (this.#queue.length === 0) {
      const { state, scrolled } = inOnePass(() => this.#look(isTurning, passesBlanks));
      if (scrolled) await redrawn(scrolled);
      if (this.#queue.length === 0) return this.#reading(state);
      if (this.#isNewPage && this.#queue.some(({ element }) => element.matches(':hover')))
        return this.#reading('hovered');
    }
    const rows = this.#takeBatch();
    // The page drew its rows anew between two batches. The next look finds the place again.
    if (rows.some(({ element }) => !element.isConnected)) {
      this.#queue = [];
      return this.#reading('more');
    }
    const batch = await this.source.read(rows);
    const given = rows.slice(0, batchSize(batch));
    if (given.length < rows.length) this.#queue = [];
    inOnePass(() => this.#mark(given));
    return this.#reading('more', given.length > 0 ? batch : undefined);
  }

  #reading(state: ListReading['state'], batch?: RowBatch): ListReading {
    const isNewPage = !!batch && this.#isNewPage;
    if (batch) this.#isNewPage = false;
    return inOnePass(() => ({
      state,
      batch,
      isNewPage,
      wideRows: this.source.takeWideRows(),
      isWhole: this.#queue.length === 0 && !this.#hasRoom() && !this.#hasUngivenRows(),
      isBusy: !batch && this.#showsBusy(),
    }));
  }

  #takeBatch(): DrawnRow[] {
    let characters = 0;
    const isFull = ({ element }: DrawnRow, at: number) =>
      at >= MAX_BATCH_ROWS || (at > 0 && (characters += element.textContent.length) > MAX_BATCH_CHARACTERS);
    const end = this.#queue.findIndex(isFull);
    return this.#queue.splice(0, end < 0 ? this.#queue.length : end);
  }

  #mark(given: DrawnRow[]): void {
    for (const { element } of given) this.#given.add(element);
    const wanted = given.at(-1);
    if (!wanted) return;
    // Scrolling sideways may have drawn the rows anew.
    if (!wanted.element.isConnected || this.rows.some(({ element }) => !element.isConnected))
      this.rows = this.source.drawnRows() ?? this.rows;
    const at = this.rows.findLastIndex(
      (row) => row === wanted || (row.index !== undefined && row.index === wanted.index),
    );
    const [row = wanted, first = wanted] = [this.rows[at], this.rows[0]];
    const view = new ScrollWindow(row.element);
    this.#bookmark = {
      element: row.element,
      index: row.index,
      ...view.extentOf(row.element),
      left: row.element.getBoundingClientRect().left,
      text: row.element.textContent,
      textBefore: this.rows[at - 1]?.element.textContent,
      first: { text: first.element.textContent, start: view.extentOf(first.element).start },
      count: this.rows.length,
    };
    this.#retreats = 0;
    this.#isVirtual ||= this.#hasRoom();
  }

  /** Queues the rows that are new, or else scrolls. */
  #look(isTurning: boolean, passesBlanks: boolean): { state: ListReading['state']; scrolled?: Element } {
    const kept = this.#bookmark;
    const skipsGiven = this.#isLong && kept?.element.isConnected && kept.element.textContent === kept.text;
    const rows = this.source.drawnRows(skipsGiven ? (row) => row !== kept.element && this.#given.has(row) : undefined);
    if (!rows) return { state: 'missing' };
    this.rows = rows;
    const [first] = rows;
    if (!first) return { state: kept && !isTurning && !passesBlanks ? 'blank' : 'end' };
    const view = new ScrollWindow(first.element);
    if (!skipsGiven) this.#isLong = rows.length > LONG_LIST && !sightOf(first.element)?.floats;
    const found = skipsGiven
      ? rows.findIndex(({ element }) => element === kept.element)
      : this.#findBookmark(view, isTurning);
    if (found < 0 && isTurning && kept) {
      if (rows.every((row) => this.source.isBlank(row))) return { state: 'blank' };
      this.#startPage();
    }
    const bookmark = this.#bookmark;
    if (!bookmark && view.moveTo(0)) return { state: 'rewound', scrolled: view.scroller };
    const later = found >= 0 || !bookmark ? rows.slice(found + 1) : rows.filter((row) => isPast(row, bookmark, view));
    if (bookmark && found < 0 && later[0] && leavesGap(later[0], bookmark, view) && this.#retreats++ < MAX_RETREATS) {
      view.moveTo(Math.min(view.position, bookmark.start) - view.size / 3);
      return { state: 'more', scrolled: view.scroller };
    }
    const waiting = this.#queueFilled(later, passesBlanks);
    if (this.#queue.length > 0) return { state: 'more' };
    if (isTurning && bookmark) return { state: 'end' };
    if (
      passesBlanks &&
      later.length > 0 &&
      view.extentOf(later.at(-1)?.element ?? first.element).end < view.position + 2 * view.size
    )
      this.#mark(later);
    return this.#scrollOn(view, rows[found], waiting, passesBlanks);
  }

  #startPage(): void {
    this.#bookmark = undefined;
    this.#given = new WeakSet();
    this.#isNewPage = true;
  }

  /** Queues the rows that have something in them, up to a placeholder, which it gives. */
  #queueFilled(rows: DrawnRow[], passesBlanks: boolean): DrawnRow | undefined {
    for (const row of rows) {
      if (!this.source.isBlank(row)) this.#queue.push(row);
      else if (!passesBlanks && isPlaceholder(row)) return row;
    }
    return undefined;
  }

  #scrollOn(
    view: ScrollWindow,
    bookmarked: DrawnRow | undefined,
    waiting: DrawnRow | undefined,
    passesBlanks: boolean,
  ) {
    const from = (bookmarked ?? waiting)?.element;
    const start = from ? view.extentOf(from).start : (this.#bookmark?.start ?? 0);
    // The margin keeps the row clear of a header that sticks to the top.
    const aim = start - Math.min(view.size / 4, 80) + (bookmarked && this.#retreats === 0 ? this.#overscan(view) : 0);
    const moved = { state: 'more', scrolled: view.scroller } as const;
    if (aim > view.position + 1 && view.moveTo(aim)) return moved;
    const last = this.rows.at(-1)?.element;
    const isTall = !!last && view.extentOf(last).end > view.position + view.size && !waiting;
    if (!passesBlanks && !isTall && (waiting || this.#hasRoom())) return { state: 'blank' } as const;
    const stride = this.#hasRoom() || isTall ? 0.8 * view.size : view.scroller.scrollHeight;
    if (view.moveTo(view.position + stride) || view.moveOuterToEnd()) return moved;
    return { state: 'end' } as const;
  }

  /** How far above its window a virtual list still draws rows, and so how much further the bookmark may go. */
  #overscan(view: ScrollWindow): number {
    const [first] = this.rows;
    if (!first || first.index === undefined || !this.#hasRoom()) return 0;
    return Math.max(0, Math.min(view.size, view.position - view.extentOf(first.element).end));
  }

  #findBookmark(view: ScrollWindow, isTurning: boolean): number {
    const { rows } = this;
    const bookmark = this.#bookmark;
    const first = rows[0]?.element;
    if (!bookmark || !first) return -1;
    const distance = (at: number) => {
      const element = rows[at]?.element;
      if (!element) return Infinity;
      const isBeside =
        Math.abs(element.getBoundingClientRect().left - bookmark.left) > element.clientWidth / 2 + 1 &&
        sharesLine(element, rows[at - 1] ?? rows[at + 1], rows[at + 1]);
      return isBeside ? Infinity : Math.abs(view.extentOf(element).start - bookmark.start);
    };
    const nearest = (places: number[]) => places.toSorted((a, b) => distance(a) - distance(b))[0] ?? -1;
    const isNear = (at: number) => distance(at) <= Math.max(2, (bookmark.end - bookmark.start) / 2);
    const all = [...rows.keys()];
    const alike = all.filter((at) => rows[at]?.element.textContent === bookmark.text);
    const followsSame = (at: number) =>
      bookmark.textBefore === undefined || rows[at - 1]?.element.textContent === bookmark.textBefore;
    const own = rows.findIndex(({ element }) => element === bookmark.element);
    if (isTurning) {
      if (
        own >= 0 &&
        own === bookmark.count - 1 &&
        rows.length > bookmark.count &&
        (alike.includes(own) || followsSame(own))
      )
        return own;
      const isFirstReplaced =
        Math.abs(view.extentOf(first).start - bookmark.first.start) < 2 && first.textContent !== bookmark.first.text;
      return isFirstReplaced ? -1 : nearest(alike.filter(followsSame));
    }
    if (bookmark.index !== undefined) return rows.findLastIndex(({ index }) => index === bookmark.index);
    const isUnmoved = own === bookmark.count - 1 && first.textContent === bookmark.first.text && !this.#isVirtual;
    if (own >= 0 && (distance(own) <= 2 || (alike.includes(own) && (alike.length === 1 || isUnmoved)))) return own;
    const twin = nearest(alike);
    if (twin >= 0 && (isNear(twin) || (alike.length === 1 && followsSame(twin)))) return twin;
    const closest = nearest(all);
    return isNear(closest) ? closest : -1;
  }

  #hasRoom(): boolean {
    const last = this.rows.findLast((row) => row.element.textContent.trim())?.element;
    if (!last?.isConnected) return false;
    const view = new ScrollWindow(last);
    const { start, end } = view.extentOf(last);
    return view.scroller.scrollHeight > view.size + 4 && view.roomAfter(last) > Math.max(100, 2.5 * (end - start));
  }

  #hasUngivenRows(): boolean {
    const last = this.rows.at(-1);
    return !!last && !this.#given.has(last.element) && last.element !== this.#bookmark?.element && isPlaceholder(last);
  }

  #showsBusy(): boolean {
    let at = this.rows.at(-1)?.element ?? this.source.holder ?? null;
    for (let level = 0; at && level < 4; level++, at = flatParent(at)) {
      if (at.ariaBusy === 'true') return true;
      for (let next = at.nextElementSibling, left = 3; next && left > 0; next = next.nextElementSibling, left--) {
        const sign = next.matches(BUSY) ? next : next.querySelector(BUSY);
        if (
          sign?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
          sign.getAnimations({ subtree: true }).length > 0
        )
          return true;
      }
    }
    return false;
  }
}

function sharesLine(element: Element, ...others: (DrawnRow | undefined)[]): boolean {
  const { top } = element.getBoundingClientRect();
  return others.some((other) => !!other && Math.abs(other.element.getBoundingClientRect().top - top) < 2);
}

/** Other empty rows are spacers, which nothing will fill. */
function isPlaceholder({ element, index }: DrawnRow): boolean {
  const isMarked = element.matches(PLACEHOLDER) || !!element.querySelector(PLACEHOLDER);
  return (
    index !== undefined ||
    isMarked ||
    element.textContent.trim() !== '' ||
    (element.localName !== 'tr' && element.clientHeight > 16)
  );
}

function isPast(row: DrawnRow, bookmark: Bookmark, view: ScrollWindow): boolean {
  if (row.index !== undefined && bookmark.index !== undefined) return row.index > bookmark.index;
  return view.extentOf(row.element).start > (bookmark.start + bookmark.end) / 2;
}

function leavesGap(row: DrawnRow, bookmark: Bookmark, view: ScrollWindow): boolean {
  if (row.index !== undefined && bookmark.index !== undefined) return row.index > bookmark.index + 1;
  return view.extentOf(row.element).start - bookmark.end > (bookmark.end - bookmark.start) / 2;
}
