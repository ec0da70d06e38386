// Does a batch's steps in a real tab: a run of fields in their frame, and any other step from here.
import { type Failure, hasCode, PillionError } from '#shared/protocol/errors';
import { isRefused, type Outcome, type StepResult } from '#shared/protocol/results';
import type { NodeId } from '#shared/snapshot/marks';
import type { Step } from '#shared/tools/acting';
import { DocumentGone } from '../browser/content-script';
import { openDialog, refuseIfDialog } from '../browser/dialogs';
import type { Page } from '../clients/page';
import { finishGuard, resumeHeld } from '../guard/gate';
import { awaitTurn } from '../person/turn';
import type { ActionResult } from './actions/action';
import { ACTIONS } from './actions/index';
import { writesOf } from './writes';
import { FrameRuns } from './frame-run';
import type { Account } from './outcome';
import type { Pace } from './quiet';
import { isEdit, type Performer, type Progress } from './sequence';
import { recheckFields } from './set';
import { REPLY_RESERVE_MS, settle } from './settle';
import { watchOf } from './watch';

/** What all the `read` steps of a batch share of the reply's budget. */
const READ_TOKENS = 1100;

export interface Batch {
  steps: Step[];
  /** Whether a `set` that fails lets the following ones run. */
  carriesOn?: boolean;
  /** A target that matches only in part is `not_found`. */
  exact?(index: number): boolean;
  /** Awaited before each step that is not a `set`. */
  beforeStep?(index: number): Promise<void>;
}

export class PagePerformer implements Performer {
  readonly account: Account = { notes: [], losses: [] };
  readonly #page: Page;
  readonly #batch: Batch;
  readonly #outcome: Outcome;
  readonly #allowsAll: boolean;
  readonly #runs: FrameRuns;
  /** The step that set each field since the fields were last read back. */
  readonly #setBy = new Map<NodeId, number>();
  #hasBegun = false;

  constructor(page: Page, batch: Batch, outcome: Outcome) {
    this.#page = page;
    this.#batch = batch;
    this.#outcome = outcome;
    this.#allowsAll = page.call.allowSubmit;
    this.#runs = new FrameRuns(page);
  }

  inputs(): number {
    return watchOf(this.#page).inputs;
  }

  writes(): number {
    return writesOf(this.#page).filter(({ state }) => state !== 'held' && state !== 'blocked').length;
  }

  settle(pace: Pace): Promise<void> {
    return settle(this.#page, pace);
  }

  finishGuard(): Promise<boolean> {
    return finishGuard(this.#page);
  }

  async recheck(): Promise<{ index: number; failure: Failure }[]> {
    if (openDialog(this.#page.tab.id)) return [];
    const { lost, overwritten } = await recheckFields(this.#page);
    this.account.losses.push(...overwritten);
    const lastSet = [...this.#setBy.values()].at(-1) ?? -1;
    const failed = lost.map(({ node, failure }) => ({ index: this.#setBy.get(node) ?? lastSet, failure }));
    this.#setBy.clear();
    return failed;
  }

  async perform(first: number, progress: Progress): Promise<void> {
    const page = this.#page;
    const step = this.#enter(first);
    await this.#prepare(first, step);
    if (await resumeHeld(page)) return;
    let inputsBefore = this.inputs();
    try {
      const hasRun = await this.#runs.run(this.#runFrom(first), {
        begin: (offset) => {
          if (offset > 0) progress.begin(first + offset);
          this.#enter(first + offset);
          inputsBefore = this.inputs();
        },
        end: (result) => this.#take(result),
        fail: (failure) => progress.fail(failure),
      });
      const reads = this.#batch.steps.filter(({ action }) => action === 'read').length;
      const result = hasRun ? {} : await ACTIONS[step.action](page, step, READ_TOKENS / reads);
      if (result.isPostponed) progress.postpone();
      else this.#take(result);
    } catch (error) {
      const isCutShort = step.action === 'type' || step.action === 'drag' || page.call.step?.rest !== undefined;
      const wasAnswered =
        hasCode(error, 'dialog_open') ||
        error instanceof DocumentGone ||
        (hasCode(error, 'no_tab') && page.tab.released.aborted);
      // A dialog, a new page or a closed tab is the page's answer to the input, and the outcome tells of it.
      if (!wasAnswered || this.inputs() === inputsBefore || isCutShort) throw error;
      if (isEdit(step)) this.#take({ note: 'the page reacted before the value could be read back' });
    }
  }

  #enter(index: number): Step {
    const { call } = this.#page;
    const given = this.#batch.steps[index] as Step;
    call.step = { index, given, result: this.#outcome.steps[index] as StepResult, isExact: this.#batch.exact?.(index) };
    call.allowSubmit = this.#allowsAll || given.allowSubmit === true;
    watchOf(this.#page).stepStartedAt = Date.now();
    return given;
  }

  async #prepare(index: number, { action }: Step): Promise<void> {
    const page = this.#page;
    if (this.#hasBegun) await awaitTurn(page);
    this.#hasBegun = true;
    if (page.call.deadline - Date.now() < 2 * REPLY_RESERVE_MS)
      throw new PillionError('timeout', "The call's time ran out before this step began.");
    if (action !== 'accept' && action !== 'dismiss') refuseIfDialog(page.tab.id);
    this.#noteRefusal();
    if (action !== 'set') await this.#batch.beforeStep?.(index);
  }

  /** A write that the site refused stands until the same one has been accepted. */
  #noteRefusal(): void {
    const writes = writesOf(this.#page);
    this.#outcome.writes = writes;
    const latest = new Map(writes.map((write) => [`${write.method} ${write.route} ${write.operation}`, write]));
    const refused = [...latest.values()].find(isRefused);
    const { commitBars } = this.#page.call;
    if (!refused) commitBars.delete('refused write');
    else
      commitBars.set(
        'refused write',
        `the site answered ${refused.method} ${refused.route} with ${refused.status} earlier in this call`,
      );
  }

  /** The steps from `first` on that are still to do, for as long as they have the same permission. */
  #runFrom(first: number): Step[] {
    const { steps } = this.#batch;
    const end = steps.findIndex(
      ({ allowSubmit }, index) =>
        index > first &&
        (allowSubmit !== steps[first]?.allowSubmit || this.#outcome.steps[index]?.status !== 'not_run'),
    );
    return steps.slice(first, end < 0 ? undefined : end);
  }

  #take({ note, loss, form, dragged, read, ifUnchanged }: ActionResult): void {
    const { account } = this;
    const { step } = this.#page.call;
    if (!step) return;
    if (step.given.action === 'scroll') account.hasScrolled = true;
    if (dragged) account.dragged = dragged;
    if (note) account.notes.push(note);
    if (loss) account.losses.push(loss);
    if (ifUnchanged) account.ifUnchanged = ifUnchanged;
    if (read !== undefined) step.result.read = read;
    if (form) account.form = { ...form, insisted: form.insisted || account.form?.insisted === true };
    if (form && isEdit(step.given)) this.#setBy.set(form.near, step.index);
  }
}
