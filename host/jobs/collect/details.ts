// Adds the columns that `details` asks for, and keeps count of what could not be read.
import { collectDetails } from '#shared/protocol/collect';
import { counted } from '#shared/text/counted';
import type { Job } from '../job';
import type { CollectedRow, Columns } from './columns';

/** After this many pages in a row that could not be read, no more are tried. */
const MAX_FAILURES = 12;
const URLS_AT_ONCE = 200;

export class Details {
  readonly #labels: string[];
  readonly #missing = new Map<string, number>();
  #unread = 0;
  #firstProblem: string | undefined;
  #failuresInARow = 0;
  #pauseMs = 0;

  constructor(labels: string[]) {
    this.#labels = labels;
  }

  /** Fills in the rows. It throws only after it has counted those that it did not reach. */
  async addTo(rows: CollectedRow[], columns: Columns, job: Job): Promise<void> {
    const labels = this.#labels;
    if (labels.length === 0) return;
    const places = labels.map((label) => columns.placeOfLabel(label));
    const waiting = rows.filter(({ url }) => url);
    if (waiting.length < rows.length) this.#fail('they have no link', rows.length - waiting.length);
    try {
      for (
        let stalls = 0;
        waiting.length > 0 && !job.stopReason && this.#failuresInARow < MAX_FAILURES && stalls < 3;
      ) {
        const urls = waiting.slice(0, URLS_AT_ONCE).map(({ url = '' }) => url);
        const { pages, pauseMs } = await job.ask(collectDetails, { urls, labels, pauseMs: this.#pauseMs });
        this.#pauseMs = pauseMs;
        stalls = pages.length > 0 ? 0 : stalls + 1;
        for (const { values, problem } of pages) {
          const { cells = [] } = waiting.shift() ?? {};
          this.#note(values, problem);
          for (const [at, place] of places.entries()) cells[place] = values[at] ?? '';
          job.progress.done++;
        }
      }
    } finally {
      if (waiting.length > 0) this.#fail(job.stopReason ?? 'the site did not give their pages', waiting.length);
    }
  }

  get problem(): string | undefined {
    return this.#unread > 0 ? `no details for ${counted(this.#unread, 'row')} (${this.#firstProblem})` : undefined;
  }

  notes(): string[] {
    return [...this.#missing].map(
      ([label, count]) => `note: ${JSON.stringify(label)} was not found on ${counted(count, 'page')}`,
    );
  }

  #note(values: (string | null)[], problem: string | undefined): void {
    this.#failuresInARow = problem ? this.#failuresInARow + 1 : 0;
    if (problem) return this.#fail(problem, 1);
    for (const [at, label] of this.#labels.entries())
      if (typeof values[at] !== 'string') this.#missing.set(label, (this.#missing.get(label) ?? 0) + 1);
  }

  #fail(problem: string, count: number): void {
    this.#unread += count;
    this.#firstProblem ??= problem;
  }
}
