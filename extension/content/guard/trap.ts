// A step that looks harmless may still make the page's script submit. The trap stops that submit, puts the field back,
// and keeps both, so that the same step, once allowed, completes without being done a second time.
import type { Commit, Trap } from '#messages/guard';
import { PillionError } from '#shared/protocol/errors';
import type { Driver } from '../act/driver';
import { inOnePass } from '../dom/pass';
import { matchesCss } from '../dom/tree';
import { tellWorker } from '../worker';
import { describeCommit, type Step } from './commit';
import { remember } from './field-state';
import { FIELD } from './fields';
import { formOf, submissionOf } from './forms';
import { settleKeptRequests } from './script-requests';
import { listenForSubmits, type Submit } from './submits';

/** Scripts debounce, or wait for a request, before they submit. */
const LINGER_MS = 10_000;
/** No call lasts this long. It ends the trap of a step whose worker was stopped. */
const LONGEST_STEP_MS = 60_000;
/** From reading out a form to its navigation. */
const SUBMIT_TASK_MS = 50;

interface Armed {
  step: Step;
  removal: AbortController;
  undo: () => void;
  /** Gives a form its `target` back. */
  retarget: () => void;
  preparing?: boolean;
  hasEnded?: boolean;
  expiresAt: number;
  caught?: Submit;
}

interface Stopped {
  step: Step;
  submit: Submit;
  redo: () => void;
}

let armed: Armed | undefined;
let stopped: Stopped | undefined;

export function removeTrap(): void {
  armed?.retarget();
  armed?.removal.abort();
  armed = undefined;
}

/** The page is told that a request which was kept back has failed, so that it does not wait for ever. */
function dropStopped(): void {
  if (stopped) settleKeptRequests('fail');
  stopped = undefined;
}

/** A submit into another window cannot be heard in this one, so the form aims here while the step runs. */
function aimHere(form: HTMLFormElement | undefined): () => void {
  const target = form?.getAttribute('target');
  if (!form || !target || submissionOf(form)?.method !== 'post') return () => {};
  form.setAttribute('target', '_self');
  return () => form.setAttribute('target', target);
}

function keep({ step, undo, caught }: Armed): Commit | undefined {
  if (!caught) return undefined;
  if (stopped?.step === step) stopped.submit = caught;
  else {
    stopped = { step, submit: caught, redo: remember(step.element) };
    undo();
  }
  return stoppedSubmit();
}

function reportLate(commit: Commit | undefined): void {
  if (commit) tellWorker('lateSubmitStopped', { subject: commit.subject }).catch(() => {});
}

/** `expected`: the step is known to be harmless, and so is a submit that it makes itself. */
export function setTrap(step: Step, trap: Exclude<Trap, 'none'>, expected: boolean): void {
  removeTrap();
  const removal = new AbortController();
  const retarget = aimHere(expected ? undefined : formOf(step.element));
  const current: Armed = {
    step,
    removal,
    retarget,
    undo: remember(step.element),
    expiresAt: Date.now() + LONGEST_STEP_MS,
  };
  armed = current;

  const stops = (submit: Submit) => {
    if (Date.now() > current.expiresAt) return false;
    const isCommit = submit.verdict.kind === 'commit' && (!expected || submit.byOtherButton);
    if (!isCommit && !(submit.posts && trap === 'writes')) {
      if (submit.form) retarget();
      return false;
    }
    current.caught = submit;
    if (current.hasEnded) reportLate(keep(current));
    return true;
  };
  listenForSubmits(step, { stops, preparing: () => (current.preparing = true) }, removal.signal);

  // Once the step has ended, real input is the person's, and what follows from it is theirs.
  const onInput = ({ isTrusted }: Event) => {
    if (!isTrusted || !current.hasEnded) return;
    removeTrap();
    dropStopped();
  };
  for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, onInput, { capture: true, signal: removal.signal });
}

function end(current: Armed): Commit | undefined {
  current.retarget();
  current.hasEnded = true;
  current.expiresAt = Date.now() + LINGER_MS;
  return keep(current);
}

export async function endStep(driver: Driver): Promise<Commit | undefined> {
  const current = armed;
  if (current?.preparing && !current.caught) await driver.until(() => current.caught, SUBMIT_TASK_MS);
  return current && end(current);
}

export function abandonStep(): void {
  if (armed && !armed.hasEnded) reportLate(end(armed));
}

function deedOf({ verdict, url, body }: Submit): string {
  if (body !== undefined && verdict.kind === 'commit') return `sending ${verdict.why}`;
  return url ? 'opening an address that acts' : 'submitting';
}

export function stoppedSubmit(): Commit | undefined {
  if (!stopped) return undefined;
  const { step, submit, redo } = stopped;
  const undo = remember(step.element);
  redo();
  const why = `the page's script answered it by ${deedOf(submit)}`;
  const commit = inOnePass(() => describeCommit(step, why, submit));
  undo();
  return commit;
}

/** Whether this step is the one whose submit was stopped. Any step that could make that submit stale drops it. */
export function resumes({ intent, element }: Step): boolean {
  if (!stopped) return false;
  const { step, submit } = stopped;
  const asked = (of: Step['intent']) => JSON.stringify({ ...of, node: undefined, partial: undefined });
  if (element === step.element && asked(intent) === asked(step.intent)) return true;
  const staysCurrent =
    element !== step.element && matchesCss(step.element, FIELD) && formOf(step.element) === submit.form;
  if (!staysCurrent) dropStopped();
  return false;
}

export function releaseSubmit(): void {
  if (!stopped)
    throw new PillionError(
      'stale_ref',
      'The page has changed since its submit was stopped. Nothing was sent; do the step again.',
    );
  const { submit, redo } = stopped;
  stopped = undefined;
  removeTrap();
  redo();
  submit.replay();
  // One step can have made both a submit and a request.
  settleKeptRequests('send');
}
