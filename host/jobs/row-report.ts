// What became of each row: the counts, the results file and the reply.
import path from 'node:path';
import { columnKey } from '#shared/jobs/template';
import type { Reply } from '#shared/protocol/calls';
import { errorLine, type Failure, messageOf } from '#shared/protocol/errors';
import type { JobProgress } from '#shared/protocol/jobs';
import type { RowResult } from '#shared/protocol/rows';
import { quote, shorten } from '#shared/snapshot/notation';
import type { Step } from '#shared/tools/acting';
import { TableWriter } from '../documents/table-writer';
import type { FileScope } from '../files/confine';
import { textReply } from '../session/replies';
import type { RowEnding } from './judge-row';
import { type PlannedRow, RESULT_COLUMNS, type RowSource } from './row-plan';

const PROBLEMS_TOLD = 5;
/** Past those that are told in full, rows are only named. */
const PROBLEMS_NAMED = 20;
const PROBLEMS_KEPT = 200;
const MESSAGE_LENGTH = 240;
const PRIVATE_COLUMN = /pass|pwd|secret|token|card|cv[vc]|\bpin\b/i;

interface Problem extends RowEnding {
  row: number;
  /** A cell by which a person knows the row. */
  label: string;
}

export class RowReport {
  readonly #counts = { done: 0, failed: 0, unknown: 0, skipped: 0, 'not run': 0 };
  readonly #problems: Problem[] = [];
  readonly #files: FileScope;
  readonly #source: RowSource;
  readonly #used: string[];
  readonly #readSteps: { index: number; name: string }[];
  /** Which of the source's columns go into the results. Those of an earlier results file do not. */
  readonly #isCopied: boolean[];
  #writer: Promise<TableWriter> | undefined;
  #writeFailure: string | undefined;
  #maybeSentBefore = 0;
  /** The numbers of rows that were skipped for being the same as an earlier one. */
  readonly #repeats: number[] = [];
  #hasDownloads = false;

  constructor(files: FileScope, source: RowSource, steps: Step[], used: string[]) {
    this.#files = files;
    this.#source = source;
    this.#used = used;
    this.#readSteps = steps.flatMap(({ action, target = '' }, index) =>
      action === 'read' ? [{ index, name: target.replace(/^text=/, '') }] : [],
    );
    const isResults = RESULT_COLUMNS.every(
      (name) => source.columns.includes(name) && !used.map(columnKey).includes(name),
    );
    this.#isCopied = source.columns.map((name) => !(isResults && RESULT_COLUMNS.includes(name)));
  }

  get progress(): JobProgress {
    const { done, failed, unknown, skipped } = this.#counts;
    const problems = this.#problems.map(({ row, message }) => ({ row, message: shorten(message, MESSAGE_LENGTH) }));
    return { total: this.#source.rows.length, done, failed, unknown, skipped, problems };
  }

  get isEmpty(): boolean {
    return this.#writer === undefined;
  }

  async add(rows: PlannedRow[], ending: RowEnding, result?: Pick<RowResult, 'reads' | 'downloads'>): Promise<void> {
    const { status, message } = ending;
    this.#counts[status] += rows.length;
    if (status === 'skipped' && ending.code) this.#maybeSentBefore += rows.length;
    const [first] = rows;
    if (status === 'skipped' && first?.sameAs) this.#repeats.push(first.number);
    if (first && (status === 'failed' || status === 'unknown') && this.#problems.length < PROBLEMS_KEPT) {
      const label = first.cells.find((cell, index) => cell.trim() && !PRIVATE_COLUMN.test(this.#used[index] ?? ''));
      this.#problems.push({ ...ending, row: first.number, label: quote(label ?? '', 30) });
    }
    const reads = this.#readSteps.map(({ index }) => result?.reads.find(({ step }) => step === index)?.text ?? '');
    const downloads = result?.downloads.join('\n') ?? '';
    this.#hasDownloads ||= downloads !== '';
    const lines = rows.map(({ input }) => [...this.#copied(input), status, message, ...reads, downloads]);
    const name = `${path.parse(this.#source.name).name.replace(/(-results(-\d+)?)?$/, '')}-results.csv`;
    this.#writer ??= TableWriter.open(this.#files, name, this.#columns());
    // The ledger has what must not be lost, so a full disk here does not end the job.
    await this.#writer
      .then((writer) => writer.add(lines, this.#columns()))
      .catch((error: unknown) => {
        this.#writeFailure ??= messageOf(error);
      });
  }

  /** Gives the line that says where the results are. */
  async close(): Promise<string> {
    try {
      const writer = await this.#writer;
      await writer?.close();
      if (this.#writeFailure === undefined) return `results: ${writer?.path}`;
    } catch (error) {
      this.#writeFailure ??= messageOf(error);
    }
    return `the results could not be saved: ${this.#writeFailure}`;
  }

  /** `cause` is why the job could not go on, and `lines` come last. */
  reply(cause: Failure | undefined, lines: string[]): Reply {
    const counts = Object.entries(this.#counts).filter(([status, count]) => count > 0 || status === 'done');
    const { done, skipped } = this.#counts;
    const [first] = this.#problems;
    const allFailed = first && done + skipped === 0 && { code: first.code ?? 'rejected', message: 'No row was done.' };
    const error = cause ?? allFailed;
    const text = [
      ...(error ? [errorLine(error)] : []),
      `rows: ${counts.map(([status, count]) => `${count} ${status}`).join(', ')}`,
      ...this.#problemLines(),
      ...this.#advice(),
      ...this.#source.notes.map((note) => `note: ${note}`),
      ...lines,
    ];
    return textReply(text.join('\n'), Boolean(error));
  }

  #copied(cells: string[]): string[] {
    return cells.filter((_, index) => this.#isCopied[index]);
  }

  #columns(): string[] {
    const input = this.#copied(this.#source.columns).map((name) =>
      RESULT_COLUMNS.includes(columnKey(name)) ? `${name} (input)` : name,
    );
    const reads = this.#readSteps.map(({ name }) => name);
    return [...input, ...RESULT_COLUMNS, ...reads, ...(this.#hasDownloads ? ['download'] : [])];
  }

  #problemLines(): string[] {
    const told = this.#problems.slice(0, PROBLEMS_TOLD).map(({ row, label, status, message }) => {
      return `row ${row}${label && ` (${label})`} ${status}: ${shorten(message.replace(/\s+/g, ' '), MESSAGE_LENGTH)}`;
    });
    const named = this.#problems.slice(PROBLEMS_TOLD, PROBLEMS_NAMED).map(({ row }) => row);
    const rest = this.#counts.failed + this.#counts.unknown - told.length - named.length;
    return named.length > 0 ? [...told, `also rows ${named.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`] : told;
  }

  #advice(): string[] {
    const { unknown, skipped } = this.#counts;
    const repeats = this.#repeats.length;
    const named = `row ${this.#repeats.slice(0, PROBLEMS_TOLD).join(', ')}${repeats > PROBLEMS_TOLD ? ' and more' : ''}`;
    const doubtful = this.#maybeSentBefore > 0 ? `, and ${this.#maybeSentBefore} of them may not have arrived` : '';
    return [
      ...(unknown > 0 ? ['An unknown row may have arrived: check on the site.'] : []),
      ...(repeats > 0 ? [`Skipped as the same as an earlier row in every column: ${named}.`] : []),
      ...(skipped > repeats ? [`Skipped rows were sent before${doubtful}. again: true sends them again.`] : []),
    ];
  }
}
