// Finds the one row of a grid that holds a text, among those that are not drawn too.
import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { foldText } from '#shared/text/fold';
import { nearestLabels } from '#shared/values/options';
import { cellText } from '../../dom/cell-text';
import type { DrawnGrid, GridRow } from '../../dom/grid';
import { inOnePass } from '../../dom/pass';
import { listed } from '../failures';
import type { GridView, RowMark } from './grid-view';

export interface FoundRow {
  mark: RowMark;
  isPartial: boolean;
  /** Says so if some rows were not looked at. */
  note?: string;
}

interface SeenRow {
  mark: RowMark;
  texts: string[];
  /** Whether the first of `texts` is in the grid's first column. */
  isFromStart: boolean;
  left: number;
  top: number;
}

const LONGEST_SEARCH_MS = 20_000;
/** A grid of up to this many screens is passed over whole, to make sure that no other row has the text. */
const MOST_SCREENS_CHECKED = 80;
/** A fill of many cells would otherwise pass over the whole grid for each. */
const REMEMBERED_MS = 30_000;
const FIT = { heads: 0, whole: 1, part: 2, none: 3 };

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });
const lastSweeps = new WeakMap<Element, { rows: SeenRow[]; travel: number; at: number }>();

const textsOf = ({ cells }: GridRow) => cells.map(({ element }) => cellText(element));

const keyOf = ({ index, offset }: RowMark) => String(index ?? Math.round(offset / 4));

function fitOf({ texts, isFromStart }: Pick<SeenRow, 'texts' | 'isFromStart'>, wanted: string): number {
  const folded = texts.map(foldText).filter(Boolean);
  if (isFromStart && folded[0] === wanted) return FIT.heads;
  if (folded.includes(wanted)) return FIT.whole;
  const words = (text: string) => ` ${text.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
  return words(wanted).trim() && words(folded.join(' ')).includes(words(wanted)) ? FIT.part : FIT.none;
}

class RowSearch {
  readonly seen = new Map<string, SeenRow>();
  readonly #view: GridView;
  readonly #wanted: string;
  readonly #startedAt = Date.now();
  #fit = FIT.none;
  #best = new Map<string, SeenRow>();

  constructor(view: GridView, wanted: string) {
    this.#view = view;
    this.#wanted = foldText(wanted);
  }

  get best(): { rows: SeenRow[]; fit: number } {
    return { rows: [...this.#best.values()], fit: this.#fit };
  }

  add(row: SeenRow): void {
    const key = keyOf(row.mark);
    this.seen.set(`${key} ${row.left}`, row);
    const fit = fitOf(row, this.#wanted);
    if (fit < this.#fit) [this.#fit, this.#best] = [fit, new Map()];
    if (fit === this.#fit && fit !== FIT.none) this.#best.set(key, row);
  }

  look({ rows }: DrawnGrid): void {
    const [left, top] = [this.#view.position('x'), this.#view.position('y')];
    inOnePass(() => {
      for (const row of rows) {
        const mark = this.#view.markRow(row);
        if (this.seen.get(`${keyOf(mark)} ${left}`)?.texts.some(Boolean)) continue;
        this.add({ mark, texts: textsOf(row), isFromStart: row.cells[0]?.column === 0, left, top });
      }
    });
  }

  /** Tells whether it saw every row. */
  async sweep(stopsAtMatch: boolean): Promise<boolean> {
    const isOver = () => (stopsAtMatch && this.#fit <= FIT.whole) || Date.now() - this.#startedAt > LONGEST_SEARCH_MS;
    if (isOver()) return false;
    return !(await this.#view.sweep('y', (drawn) => {
      this.look(drawn);
      return this.#view.isVirtual('y') && isOver();
    }));
  }

  /** A grid too long to pass over is usually sorted, and halving finds a row in twenty looks. */
  async bisect(): Promise<void> {
    const shapeOf = (text: string) =>
      foldText(text)
        .replace(/\d+/g, '0')
        .replace(/\p{L}+/gu, 'a');
    const first = inOnePass(() => this.#view.drawn().rows.map(textsOf));
    const orderIn = (column: number) =>
      new Set(
        first.slice(1).map((texts, index) => collator.compare(texts[column] ?? '', first[index]?.[column] ?? '')),
      );
    const column = first[0]?.findIndex((text, at) => shapeOf(text) === shapeOf(this.#wanted) && orderIn(at).size === 1);
    if (column === undefined || column < 0) return;
    const [direction = 1] = orderIn(column);
    const { travel, view } = this.#view.extent('y');
    for (let [low, high] = [0, travel]; high - low > view / 4 && this.#fit > FIT.whole; ) {
      const middle = (low + high) / 2;
      const drawn = await this.#view.scrollTo('y', middle);
      this.look(drawn);
      const row = drawn.rows[drawn.rows.length >> 1];
      if (collator.compare(this.#wanted, (row && textsOf(row)[column]) ?? '') * direction < 0) high = middle;
      else low = middle;
    }
  }
}

/** Leaves the row drawn. A row that is not there is given back as an error, since another grid may have it. */
export async function findRow(view: GridView, wanted: string): Promise<FoundRow | PillionError> {
  const remembered = await fromLastSweep(view, wanted);
  if (remembered) return remembered;

  const search = new RowSearch(view, wanted);
  const { travel, view: height } = view.extent('y');
  const left = view.position('x');
  // What names a row is mostly in its first columns.
  search.look(view.isVirtual('x') ? await view.scrollTo('x', 0) : view.drawn());
  const isLong = view.isVirtual('y') && travel > MOST_SCREENS_CHECKED * height;
  if (isLong && search.best.fit > FIT.whole) await search.bisect();
  let isComplete = await search.sweep(isLong);
  if (isComplete && view.isVirtual('y'))
    lastSweeps.set(view.grid, { rows: [...search.seen.values()], travel, at: Date.now() });

  const across = view.extent('x');
  const pages = view.isVirtual('x') ? Math.ceil(across.travel / (across.view * 0.75)) : 0;
  const others = Array.from({ length: pages }, (_, page) => (page + 1) * across.view * 0.75);
  for (const position of pages > 0 && left > 0 ? [left, ...others] : others) {
    if (search.best.fit <= FIT.whole || !isComplete) break;
    await view.scrollTo('x', position);
    isComplete = await search.sweep(isLong);
  }

  const { rows, fit } = search.best;
  const [row, other] = rows;
  if (other) throw ambiguous(wanted, rows);
  if (!row) return missing(wanted, [...search.seen.values()], isComplete);
  const note = isComplete ? undefined : 'the grid is too long to check for a second such row';
  return (await goTo(view, row, wanted))
    ? { mark: row.mark, isPartial: fit === FIT.part, note }
    : missing(wanted, [], false);
}

/** What is remembered only says where to look. The row is read again there. */
async function fromLastSweep(view: GridView, wanted: string): Promise<FoundRow | undefined> {
  const last = lastSweeps.get(view.grid);
  if (!last || Date.now() - last.at > REMEMBERED_MS || last.travel !== view.extent('y').travel) return undefined;
  const search = new RowSearch(view, wanted);
  for (const row of last.rows) search.add(row);
  const { rows, fit } = search.best;
  const [row, other] = rows;
  return row && !other && fit <= FIT.whole && (await goTo(view, row, wanted))
    ? { mark: row.mark, isPartial: false }
    : undefined;
}

async function goTo(view: GridView, { mark, left, top }: SeenRow, wanted: string): Promise<boolean> {
  const isThere = (drawn: DrawnGrid) => {
    const row = view.rowAt(mark, drawn);
    return !!row && fitOf({ texts: textsOf(row), isFromStart: false }, foldText(wanted)) !== FIT.none;
  };
  if (isThere(view.drawn())) return true;
  await view.scrollTo('x', left);
  let drawn = await view.scrollTo('y', top);
  // Which rows are drawn beyond the view depends on the way that the grid was scrolled.
  for (const shift of [0.75, -0.75])
    if (!isThere(drawn)) drawn = await view.scrollTo('y', top + shift * view.extent('y').view);
  return isThere(drawn);
}

function ambiguous(wanted: string, rows: SeenRow[]): PillionError {
  const some = listed(rows.map(({ texts }) => texts.filter(Boolean).join(' ')));
  return new PillionError(
    'ambiguous',
    `${rows.length} rows hold "${quote(wanted, 60)}": ${some}. Nothing was changed. Give a text that only one has.`,
  );
}

function missing(wanted: string, rows: SeenRow[], isComplete: boolean): PillionError {
  const near = nearestLabels(
    wanted,
    rows.slice(0, 2000).flatMap(({ texts }) => texts.slice(0, 4)),
  ).slice(0, 3);
  const extent = isComplete ? 'No row' : 'No row that there was time to scroll to';
  const advice = near.length > 0 ? `Nearest: ${listed(near)}. ` : '';
  return new PillionError(
    'not_found',
    `${extent} holds "${quote(wanted, 60)}". Nothing was changed. ${advice}Filter the table, or turn its page.`,
  );
}
