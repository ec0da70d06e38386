// Asks the extension for one stretch of a list after another, and hands the rows on as they come.
import { collectRows } from '#shared/protocol/collect';
import { toFailure } from '#shared/protocol/errors';
import type { OutputOf } from '#shared/protocol/operation';
import { counted } from '#shared/text/counted';
import type { Job } from '../job';
import { Columns } from './columns';
import { Details } from './details';
import { Repeats } from './repeats';

export interface RowSink {
  add(rows: string[][], columns: string[]): Promise<void>;
}

export interface Gathered {
  count: number;
  columns: string[];
  /** The first rows. */
  samples: string[][];
  /** Why these may not be all. */
  problem: string | undefined;
  notes: string[];
}

interface Wanted {
  tab?: string;
  scope?: string;
  next?: string;
  limit: number;
  details: string[];
}

type Stretch = OutputOf<typeof collectRows>;

const SAMPLES = 3;
/** Each is a page of rows that came before, or a quarter of a minute of scrolling that brought nothing. */
const MAX_EMPTY_STRETCHES = 8;

export class Gathering {
  readonly #job: Job;
  readonly #wanted: Wanted;
  readonly #sink: RowSink;
  readonly #columns = new Columns();
  readonly #repeats = new Repeats();
  readonly #details: Details;
  readonly #samples: string[][] = [];
  #count = 0;
  #pages = 0;
  #wideRows = 0;
  #totals: number[] = [];

  constructor(job: Job, wanted: Wanted, sink: RowSink) {
    this.#job = job;
    this.#wanted = wanted;
    this.#sink = sink;
    this.#details = new Details(wanted.details);
  }

  /** Throws only if there is no list to begin with. Whatever goes wrong later, the rows so far are kept. */
  async run(): Promise<Gathered> {
    const { tab, scope, next } = this.#wanted;
    const first = await this.#job.ask(collectRows, { tab, scope, next, hasAll: false });
    const early = await this.#gatherFrom(first).catch(
      (error: unknown) => this.#job.stopReason ?? toFailure(error).message,
    );
    const late = first.startsLate ? 'the list was not on its first page' : undefined;
    const problems = [early ?? late ?? this.#disagreement(), this.#details.problem].filter(Boolean);
    const { dropped } = this.#repeats;
    const notes = [
      ...(dropped > 0
        ? [`note: ${counted(dropped, 'row')} that the site showed again ${dropped === 1 ? 'was' : 'were'} taken once`]
        : []),
      ...(this.#wideRows > 0
        ? [`note: left out ${counted(this.#wideRows, 'row')} spanning the whole table, such as group titles`]
        : []),
      ...this.#details.notes(),
      ...(this.#pages > 1 ? [`${first.position.tab} is left on the last of ${this.#pages} pages read`] : []),
    ];
    return {
      count: this.#count,
      columns: this.#columns.names,
      samples: this.#samples,
      problem: problems.join('; ') || undefined,
      notes,
    };
  }

  /** Gives why it ended early, if it did. */
  async #gatherFrom(first: Stretch): Promise<string | undefined> {
    const job = this.#job;
    for (let stretch = first, empty = 0; ; ) {
      if (stretch.totals.length > 0) this.#totals = stretch.totals;
      this.#wideRows += stretch.wideRows;
      const before = this.#count;
      const ending = await this.#take(stretch);
      if (ending) return ending.problem;
      if (stretch.isEnd) return stretch.problem;
      empty = this.#count > before ? 0 : empty + 1;
      if (empty > MAX_EMPTY_STRETCHES) return 'the list goes on without new rows';
      if (job.stopReason) return job.stopReason;
      stretch = await job.ask(collectRows, { position: stretch.position, hasAll: this.#hasAll() });
    }
  }

  /** Gives something when no more rows are wanted. */
  async #take({ batch, isNewPage, url }: Stretch): Promise<{ problem?: string } | undefined> {
    if (!batch) return undefined;
    const { limit } = this.#wanted;
    const drawn = this.#columns.rowsOf(batch);
    if (isNewPage && this.#repeats.isPageRepeated(drawn)) return {};
    if (isNewPage) this.#pages++;
    const fresh = this.#repeats.freshAmong(drawn, isNewPage);
    const rows = fresh.slice(0, limit - this.#count);
    const [total] = this.#totals;
    this.#job.progress = {
      url,
      done: this.#count,
      total: total && total >= this.#count + rows.length ? Math.min(total, limit) : undefined,
    };
    try {
      await this.#details.addTo(rows, this.#columns, this.#job);
    } finally {
      const cells = rows.map((row) => Array.from(this.#columns.names, (_, place) => row.cells[place] ?? ''));
      await this.#sink.add(cells, this.#columns.names);
      this.#samples.push(...cells.slice(0, SAMPLES - this.#samples.length));
      this.#job.progress.done = this.#count += rows.length;
    }
    const ofTotal = total && total > limit ? ` of ${total}` : '';
    const hasMore = fresh.length > rows.length || (this.#count === limit && ofTotal !== '');
    return hasMore ? { problem: `the limit of ${limit}${ofTotal} was reached; raise limit for more` } : undefined;
  }

  #hasAll(): boolean {
    return this.#totals.length > 0 && this.#totals.every((total) => total === this.#count);
  }

  #disagreement(): string | undefined {
    const count = this.#count;
    // A grid's own count includes its wide rows. A count that is lower is that of one page, or of something else.
    const agrees = (total: number) => total >= count && total <= count + this.#wideRows;
    const higher = this.#totals.find((total) => total > count);
    return higher && !this.#totals.some(agrees) ? `the page counts ${higher}` : undefined;
  }
}
