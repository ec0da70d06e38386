// Runs steps in order, and keeps a true account of which were done.
import { maskPasswordsIn } from '#shared/policy/mask';
import { type ErrorCode, type Failure, hasCode, PillionError, toFailure } from '#shared/protocol/errors';
import type { StepResult } from '#shared/protocol/results';
import type { NodeId } from '#shared/snapshot/marks';
import type { Step } from '#shared/tools/acting';
import { DocumentGone } from '../browser/content-script';
import { openDialog, refuseIfDialog } from '../browser/dialogs';
import type { Page } from '../clients/page';
import { finishGuard } from '../guard/gate';
import { awaitTurn } from '../person/turn';
import type { ActionResult } from './actions/action';
import { ACTIONS } from './actions/index';
import { type Account, beginOutcome, tellOutcome } from './outcome';
import { recheckFields } from './set';
import { REPLY_RESERVE_MS, settle } from './settle';
import { hasNewDocument, watching, watchOf } from './watch';

/** What all the `read` steps of a batch share of the reply's budget. */
const READ_TOKENS = 1100;
/** Failures that concern one field, past which a fill goes on. */
const FIELD_FAILURES: ErrorCode[] = [
  'bad_args',
  'not_found',
  'ambiguous',
  'stale_ref',
  'covered',
  'disabled',
  'rejected',
  'too_large',
  'unsupported',
  'not_allowed',
  'held',
];
/** Failures that can strike after a step's input has gone out. */
const INTERRUPTIONS: ErrorCode[] = ['timeout', 'unknown_outcome', 'paused', 'no_tab', 'dialog_open'];
const ANSWERS = new Set<Step['action']>(['accept', 'dismiss']);
const WAITS = new Set<Step['action']>(['wait', 'wait_gone']);

/** How each step went. One that was not reached has no entry. */
export type Verdicts = ('done' | StepFailure)[];

/** `mayHaveActed`: its input had gone to the page, so repeating it could do it twice. */
type StepFailure = Failure & { mayHaveActed?: boolean };

export interface Batch {
  steps: Step[];
  /** Whether a `set` that fails lets the following ones run. */
  carriesOn: boolean;
  /** For a batch in which something failed: the error's first lines, and the tally. */
  explain(verdicts: Verdicts): { failure: Failure; tally: string };
}

class Run {
  readonly verdicts: Verdicts = [];
  readonly account: Account = { tally: '', lines: [] };
  readonly results: StepResult[];
  readonly #page: Page;
  readonly #batch: Batch;
  /** The steps that set each field since the fields were last read back. */
  readonly #setBy = new Map<NodeId, number>();

  constructor(page: Page, batch: Batch) {
    this.#page = page;
    this.#batch = batch;
    this.results = batch.steps.map(({ action }) => ({ action, status: 'not_run', reachedPage: false }));
  }

  get failures(): Failure[] {
    return this.verdicts.filter((verdict) => verdict !== 'done');
  }

  async all(): Promise<void> {
    const { steps, carriesOn } = this.#batch;
    const { call } = this.#page;
    const { allowSubmit } = call;
    for (const [index, step] of steps.entries()) {
      const result = this.results[index] as StepResult;
      const inputBefore = watchOf(this.#page).inputStartedAt;
      try {
        if (index > 0) await this.#between(steps[index - 1], step);
        const isPassable = ({ code }: Failure) => carriesOn && step.action === 'set' && FIELD_FAILURES.includes(code);
        if (!this.failures.every(isPassable)) break;
        call.step = { index, given: step, result };
        call.allowSubmit = allowSubmit || step.allowSubmit === true;
        await this.#perform(step, index);
        this.verdicts[index] = 'done';
      } catch (error) {
        const failure = toFailure(error);
        const hasActed = watchOf(this.#page).inputStartedAt !== inputBefore;
        this.verdicts[index] = { ...failure, mayHaveActed: hasActed && INTERRUPTIONS.includes(failure.code) };
        if (!carriesOn) break;
      } finally {
        result.reachedPage = watchOf(this.#page).inputStartedAt !== inputBefore;
      }
    }
    await this.#finish();
  }

  async #between(previous: Step | undefined, next: Step): Promise<void> {
    if (this.failures.length > 0 && next.action !== 'set') return;
    if (previous?.action !== 'set') {
      if (!WAITS.has(next.action)) await settle(this.#page, next.action === 'read' ? 'call' : 'step');
    } else if (next.action === 'set') {
      await settle(this.#page, 'field');
    } else {
      // Nothing may be sent on the strength of a value that the page is about to drop.
      await this.#conclude();
    }
  }

  async #perform(step: Step, index: number): Promise<void> {
    const page = this.#page;
    const { steps } = this.#batch;
    if (index > 0) await awaitTurn(page);
    if (page.call.deadline - Date.now() < 2 * REPLY_RESERVE_MS)
      throw new PillionError('timeout', "The call's time ran out before this step began.");
    if (!ANSWERS.has(step.action)) refuseIfDialog(page.tab.id);
    const inputBefore = watchOf(page).inputStartedAt;
    let result: ActionResult = {};
    try {
      result = await ACTIONS[step.action](
        page,
        step,
        READ_TOKENS / steps.filter(({ action }) => action === 'read').length,
      );
    } catch (error) {
      const hasActed = watchOf(page).inputStartedAt !== inputBefore;
      const isCutShort = step.action === 'type' || step.action === 'drag';
      const wasAnswered =
        hasCode(error, 'dialog_open') ||
        error instanceof DocumentGone ||
        (hasCode(error, 'no_tab') && page.tab.released.aborted);
      // A dialog, a new page or a closed tab is the page's answer to the input, and the outcome tells of it.
      if (!(wasAnswered && hasActed && !isCutShort)) throw error;
      if (step.action === 'set') result = { note: 'the page reacted before the value could be read back' };
    }
    if (step.action === 'scroll') this.account.hasScrolled = true;
    if (page.call.step) page.call.step.result.read = result.read;
    if (result.dragged) this.account.dragged = result.dragged;
    if (result.note) this.account.lines.push(result.note);
    if (result.form)
      this.account.form = { ...result.form, insisted: result.form.insisted || this.account.form?.insisted === true };
    if (step.action === 'set' && result.form) this.#setBy.set(result.form.near, index);
  }

  async #recheck(): Promise<void> {
    const lastSet = Math.max(...this.#setBy.values());
    for (const { node, failure } of await recheckFields(this.#page)) {
      const index = this.#setBy.get(node) ?? lastSet;
      if (this.verdicts[index] === 'done') this.verdicts[index] = failure;
    }
    this.#setBy.clear();
  }

  #blameLast(error: unknown, mayHaveActed = hasCode(error, ...INTERRUPTIONS)): void {
    // A wait or a look sends nothing, so what follows late is the doing of the step before it.
    const reached = this.#batch.steps.slice(0, this.verdicts.length);
    const acted = reached.findLastIndex(({ action }) => !WAITS.has(action) && action !== 'read');
    const last = acted < 0 ? reached.length - 1 : acted;
    if (this.verdicts[last] === 'done') this.verdicts[last] = { ...toFailure(error), mayHaveActed };
  }

  /** Lets the page finish reacting, then hears the guard on a late submit, then reads the fields back. */
  async #conclude(): Promise<void> {
    const page = this.#page;
    const blame = (error: unknown) => this.#blameLast(error);
    await settle(page, 'call').catch(blame);
    if (await finishGuard(page).catch(blame)) await settle(page, 'call').catch(blame);
    if (!openDialog(page.tab.id)) await this.#recheck().catch(blame);
  }

  async #finish(): Promise<void> {
    const page = this.#page;
    if (watchOf(page).since !== undefined || this.verdicts.includes('done')) await this.#conclude();
    const loadFailure = hasNewDocument(page) ? page.loadFailure() : undefined;
    if (loadFailure) this.#blameLast(loadFailure, loadFailure.code !== 'not_allowed');
  }
}

async function runAndTell(page: Page, batch: Batch): Promise<string> {
  const { steps } = batch;
  const before = steps[0]?.action === 'navigate' ? undefined : await beginOutcome(page);
  const run = new Run(page, batch);
  await run.all();
  const results = run.results.map((result, index): StepResult => {
    const verdict = run.verdicts[index];
    if (typeof verdict !== 'object') return { ...result, status: verdict ?? 'not_run' };
    return { ...result, status: 'failed', failure: { code: verdict.code, message: verdict.message } };
  });
  const url = (await page.info().catch(() => undefined))?.url;
  page.call.outcome = { steps: results, writes: [], validation: [], url: url && maskPasswordsIn(url) };
  if (run.failures.length === 0)
    return tellOutcome(page, before, { ...run.account, tally: `ok ${steps.length}/${steps.length}` });

  const { failure, tally } = batch.explain(run.verdicts);
  if (watchOf(page).since === undefined && !run.verdicts.includes('done') && !WAITS.has(steps[0]?.action ?? 'set')) {
    throw new PillionError(failure.code, `${failure.message}\n${tally} · the page was not touched`);
  }
  const outcome = await tellOutcome(page, before, { ...run.account, tally }, failure.message).catch(() => tally);
  throw new PillionError(failure.code, `${failure.message}\n${outcome}`);
}

export function runBatch(page: Page, batch: Batch): Promise<string> {
  return watching(page, () => runAndTell(page, batch));
}
