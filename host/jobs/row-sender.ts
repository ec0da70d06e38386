// Sends a job's rows one at a time, each at most once, from a page that holds nothing of the row before.
import { setTimeout as sleep } from 'node:timers/promises';
import { cellsOf, enteredBy, type FilledStep, fillSteps, opensItsPage } from '#shared/jobs/template';
import type { JobQuestion } from '#shared/protocol/calls';
import { type Failure, PillionError, toFailure } from '#shared/protocol/errors';
import type { RowResult, RowsToAllow } from '#shared/protocol/rows';
import type { Step } from '#shared/tools/acting';
import { FOR_AN_ANSWER, type Job } from './job';
import { judgeRow, type RowEnding } from './judge-row';
import type { Ledger } from './ledger';
import type { PlannedRow } from './row-plan';
import { type RowRequest, runSteps } from './run-steps';

/** A broken link returns by itself within this time. */
const LINK_PATIENCE_MS = 60_000;
const RETRY_MS = 200;
const TRIES = 4;

interface SenderOptions {
  request: Pick<RowRequest, 'steps' | 'columns' | 'isFlow' | 'allowSubmit' | 'tab'>;
  /** The page that the job found. */
  startUrl: string | undefined;
  again: boolean;
  /** For the person's question: this row, and those after it that are to be sent. */
  rowsFrom: (row: PlannedRow) => Promise<RowsToAllow>;
}

interface SentRow {
  ending: RowEnding;
  result?: RowResult;
  /** What kept it from being sent, and would keep any other row too. */
  obstacle?: Failure;
}

const OBSTACLES = /^(held|pending|denied|not_allowed|paused|no_tab|not_connected|unsupported)$/;

export class RowSender {
  readonly #job: Job;
  readonly #ledger: Ledger;
  readonly #options: SenderOptions;
  #tab: string | undefined;
  #url: string | undefined;
  #hasRun = false;
  /** A row has loaded a new page. */
  #hasLoaded = false;
  /** The page may be in any state: the last row failed, or was cut off. */
  #isDirty = false;
  /** The steps whose fields may still hold what an earlier row set. */
  readonly #leftovers = new Set<number>();
  /** Whether the first row that was done made no write, as in a page that keeps its data in the browser. */
  #isLocal: boolean | undefined;
  #isClaimed = false;
  #isTaken = false;

  constructor(job: Job, ledger: Ledger, options: SenderOptions) {
    this.#job = job;
    this.#ledger = ledger;
    this.#options = options;
    this.#tab = options.request.tab;
    this.#url = options.startUrl;
  }

  get url(): string | undefined {
    return this.#url;
  }

  async send(row: PlannedRow): Promise<SentRow> {
    this.#isClaimed = false;
    this.#isTaken = false;
    const before = this.#options.again ? await this.#ledger.stateOf(row.key) : undefined;
    const sent = await this.#tryUntilAnswered(row);
    const { ending, result } = sent;
    this.#isDirty = ending.status !== 'done';
    this.#isLocal ??= ending.status === 'done' ? result?.writes.length === 0 : undefined;
    if (this.#isTaken) return { ending: { status: 'skipped', message: 'another job is sending it' } };
    const isLookUp = result?.commits === 0 && result.writes.length === 0 && result.reads.length > 0;
    if (ending.status === 'done' && !isLookUp) this.#ledger.record(row.key, 'done');
    else if (this.#isClaimed && (isLookUp || !ending.mayHaveArrived)) {
      if (before) this.#ledger.record(row.key, before);
      else await this.#ledger.release(row.key);
    }
    return sent;
  }

  async #tryUntilAnswered(row: PlannedRow): Promise<SentRow> {
    const giveUpAt = Date.now() + LINK_PATIENCE_MS;
    for (let tries = 1; ; tries++) {
      try {
        return this.#judge(await this.#run(row));
      } catch (error) {
        const failure = toFailure(error);
        const { code, message } = failure;
        this.#isDirty = true;
        if (code === 'bad_args' && !this.#isClaimed) return { ending: { status: 'failed', code, message } };
        // The row may have led anywhere before it was cut off.
        this.#url = undefined;
        if (this.#isClaimed) {
          return { ending: { status: 'unknown', code, message: 'cut off while sending', mayHaveArrived: true } };
        }
        const mayMend = code === 'not_connected' ? this.#hasRun && Date.now() < giveUpAt : code === 'unknown_outcome';
        if (!mayMend || (code === 'unknown_outcome' && tries >= TRIES) || this.#job.stopReason) {
          return { ending: { status: 'not run', code, message }, obstacle: failure };
        }
        await sleep(RETRY_MS);
      }
    }
  }

  #judge(result: RowResult): SentRow {
    const ending = judgeRow(result);
    const { failure } = result;
    if (!failure || !OBSTACLES.test(failure.code)) return { ending, result };
    // A file or a field that one row may not use says nothing of the next row.
    const isOwn = /^(not_allowed|unsupported)$/.test(failure.code) && this.#stepAt(failure.step)?.action === 'set';
    if (isOwn) return { ending, result };
    const obstacle = { code: failure.code, message: `step ${failure.step + 1}: ${failure.message}` };
    const isUnsent = /^(held|pending|denied)$/.test(failure.code) ? result.commits === 0 : !ending.mayHaveArrived;
    return { ending: isUnsent ? { status: 'not run', message: '' } : ending, result, obstacle };
  }

  #stepAt(index: number): Step | undefined {
    return this.#options.request.steps[index];
  }

  async #run(row: PlannedRow): Promise<RowResult> {
    const { request, startUrl } = this.#options;
    const filled = fillSteps(request.steps, cellsOf(request.columns, row.cells));
    // An empty cell skips its step, so a form that kept its values would send an earlier row's in its place.
    const wouldInherit = [...this.#leftovers].some((index) => !filled.some((each) => each.index === index));
    // Many sites answer a new record with the form that edits it, where the same steps would overwrite it.
    const isAway = this.#url !== startUrl && !opensItsPage(request.steps);
    // A page that no row has replaced is kept if it can be: the job may have been handed an open dialog.
    const mayMislead = this.#isDirty && (this.#hasLoaded || opensItsPage(request.steps));
    if (isAway || wouldInherit || mayMislead) await this.#startAfresh(filled);
    const result = await this.#runSteps(row);
    const { reaction } = result;
    // A form that kept one value may have kept others, in a spelling of its own.
    const isEmptied = reaction?.kept.length === 0;
    for (const { step, index } of filled.filter((each) => each.step.action === 'set')) {
      if (isEmptied && !enteredBy(step).some((value) => reaction.chosen.includes(value))) this.#leftovers.delete(index);
      else this.#leftovers.add(index);
    }
    return result;
  }

  async #startAfresh([first]: FilledStep[]): Promise<void> {
    const { request, startUrl } = this.#options;
    const isOpenedBySteps = opensItsPage(request.steps);
    const url = isOpenedBySteps ? first?.step.value : startUrl;
    if (!url) return;
    this.#leftovers.clear();
    // Going to an address that differs only after its # loads nothing.
    const isLoaded = !url.includes('#');
    if (isOpenedBySteps && isLoaded) return;
    const steps: Step[] = [{ action: 'navigate', value: url }];
    if (!isLoaded) steps.push({ action: 'navigate', value: 'reload' });
    const plain = { steps, columns: [], cells: [], isFlow: false, showsPage: false, allowSubmit: false };
    const result = await runSteps(this.#job, { ...plain, tab: this.#tab }, { ownsPage: true });
    if (result.failure) throw new PillionError(result.failure.code, result.failure.message);
    this.#url = startUrl;
  }

  async #runSteps(row: PlannedRow): Promise<RowResult> {
    const { id, key } = this.#job;
    const request = {
      ...this.#options.request,
      tab: this.#tab,
      cells: row.cells,
      isLocal: this.#isLocal,
      showsPage: false,
    };
    const result = await runSteps(
      this.#job,
      { ...request, job: { id, key, row: row.number } },
      { ownsPage: this.#hasRun, answer: (question) => this.#answer(row, question) },
    );
    this.#hasRun = true;
    this.#hasLoaded ||= result.arrival !== undefined;
    this.#tab = result.tab;
    this.#url = result.url;
    this.#job.waitingFor = undefined;
    return result;
  }

  async #answer(row: PlannedRow, question: JobQuestion): Promise<unknown> {
    const { again, rowsFrom } = this.#options;
    if (question === 'rows') {
      this.#job.waitingFor = FOR_AN_ANSWER;
      // Nothing goes until they answer, which may be never.
      if (this.#isClaimed && !again) await this.#ledger.release(row.key);
      this.#isClaimed &&= again;
      return rowsFrom(row);
    }
    this.#job.waitingFor = undefined;
    if (this.#isClaimed) return;
    this.#isTaken = !(await this.#ledger.claim(row.key)) && !again;
    if (this.#isTaken) throw new PillionError('rejected', 'Another job is sending this row.');
    if (again) this.#ledger.record(row.key, 'sending');
    this.#isClaimed = true;
  }
}
