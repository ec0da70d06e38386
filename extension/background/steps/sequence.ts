// Runs steps in order, and keeps a true account of each. It reaches the browser only through a Performer.
import { type ErrorCode, type Failure, toFailure } from '#shared/protocol/errors';
import type { StepResult } from '#shared/protocol/results';
import type { Step } from '#shared/tools/acting';
import type { Pace } from './quiet';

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
/** The guard kept back what the step would have sent. */
const GUARDED: ErrorCode[] = ['held', 'pending', 'denied', 'not_allowed'];
/** A field or a click that fails in these ways has been looked at, and left as it was. */
const REFUSALS: ErrorCode[] = ['bad_args', 'not_found', 'ambiguous', 'disabled', 'covered'];

export function isEdit({ action }: Step): boolean {
  return action === 'set' || action === 'replace' || action === 'paste';
}

export function isWait({ action }: Step): boolean {
  return action === 'wait' || action === 'wait_gone';
}

export interface Performer {
  /**
   * Runs the step at `index`, and as many after it as can go with it. It calls `begin` as it comes to each later one.
   * An error is that of the last step begun.
   */
  perform(index: number, progress: Progress): Promise<void>;
  settle(pace: Pace): Promise<void>;
  /** Hears the guard on what the page sent late. Says whether something was let go, which has to settle in turn. */
  finishGuard(): Promise<boolean>;
  /** The steps whose fields no longer hold their values. */
  recheck(): Promise<{ index: number; failure: Failure }[]>;
  /** Counts the inputs that have gone to the page. */
  inputs(): number;
  /** Counts the writes that have left it. */
  writes(): number;
}

export interface Progress {
  begin(index: number): void;
  /** The step begun last has failed, and the performer has not thrown. */
  fail(failure: Failure): void;
  /** The step begun last has done nothing yet, and is to be run again once the guard has been heard. */
  postpone(): void;
}

export class Sequence {
  readonly #steps: Step[];
  readonly #results: StepResult[];
  readonly #performer: Performer;
  /** Whether a `set` that fails lets the following ones run. */
  readonly #carriesOn: boolean;
  /** The steps begun, in order, with the counts as each began. */
  readonly #begun: { index: number; inputs: number; writes: number }[] = [];
  readonly #failures: Failure[] = [];

  /** `results` is filled in as the steps run. One that is `done` already is passed over. */
  constructor(steps: Step[], results: StepResult[], performer: Performer, carriesOn: boolean) {
    this.#steps = steps;
    this.#results = results;
    this.#performer = performer;
    this.#carriesOn = carriesOn;
  }

  async run(): Promise<void> {
    for (const [index, step] of this.#steps.entries()) {
      while (this.#results[index]?.status === 'not_run' && this.#mayRun(step)) {
        await this.#between(step);
        if (this.#mayRun(step)) await this.#perform(index);
      }
      if (this.#results[index]?.status === 'not_run') break;
    }
    if (this.#performer.inputs() > 0 || this.#begun.length > this.#failures.length) await this.#conclude();
  }

  /** Lays a failure that showed itself late on the last step that acted. */
  blameLast(error: unknown, mayHaveActed?: boolean): void {
    // A wait or a look sends nothing, so what follows late is the doing of the step before it.
    const acts = (step?: Step) => step && !isWait(step) && step.action !== 'read';
    const last = this.#begun.findLast(({ index }) => acts(this.#steps[index])) ?? this.#begun.at(-1);
    if (last) this.#fail(last.index, toFailure(error), mayHaveActed);
  }

  #mayRun({ action }: Step): boolean {
    return this.#failures.every(({ code }) => this.#carriesOn && action === 'set' && FIELD_FAILURES.includes(code));
  }

  async #between(next: Step): Promise<void> {
    const previous = this.#steps[this.#begun.at(-1)?.index ?? -1];
    if (!previous) return;
    // Nothing may be sent on the strength of a value that the page is about to drop.
    if (isEdit(previous) && next.action !== 'set') return this.#conclude();
    const pace = isEdit(previous) ? 'field' : isWait(next) ? 'glance' : next.action === 'read' ? 'call' : 'step';
    const blame = (error: unknown) => this.blameLast(error);
    await this.#performer.settle(pace).catch(blame);
    if (await this.#performer.finishGuard().catch(blame)) await this.#performer.settle(pace).catch(blame);
  }

  async #perform(first: number): Promise<void> {
    const performer = this.#performer;
    let current = -1;
    let inputs = 0;
    const end = () => {
      const result = this.#results[current];
      if (result?.status === 'not_run')
        Object.assign(result, { status: 'done', reachedPage: performer.inputs() > inputs });
    };
    const begin = (index: number) => {
      end();
      [current, inputs] = [index, performer.inputs()];
      this.#begun.push({ index, inputs, writes: performer.writes() });
    };
    const fail = (failure: Failure) => {
      end();
      this.#fail(current, failure);
    };
    const postpone = () => (current = -1);
    begin(first);
    await performer.perform(first, { begin, fail, postpone }).then(end, (error: unknown) => fail(toFailure(error)));
  }

  #fail(index: number, failure: Failure, mayHaveActed?: boolean): void {
    const result = this.#results[index];
    // A field that waited for the answer to a held write did not take its value, but the hold is the cause.
    const isTrueCause = result?.failure?.code === 'rejected' && GUARDED.includes(failure.code);
    if (!result || (result.status !== 'done' && !isTrueCause)) return;
    const at = this.#begun.findLastIndex((begun) => begun.index === index);
    const writesAfter = this.#begun[at + 1]?.writes ?? this.#performer.writes();
    const hasWritten =
      result.reachedPage && writesAfter > (this.#begun[at]?.writes ?? 0) && !GUARDED.includes(failure.code);
    const isCutShort = result.action === 'type' || result.action === 'press' || result.action === 'drag';
    if (REFUSALS.includes(failure.code) && !hasWritten && !isCutShort) result.reachedPage = false;
    result.mayHaveActed = mayHaveActed ?? (hasWritten || (result.reachedPage && INTERRUPTIONS.includes(failure.code)));
    Object.assign(result, { status: 'failed', failure });
    this.#failures.push(failure);
  }

  /** Lets the page finish reacting, then hears the guard on a late submit, then reads the fields back. */
  async #conclude(): Promise<void> {
    const performer = this.#performer;
    const blame = (error: unknown) => this.blameLast(error);
    await performer.settle('call').catch(blame);
    if (await performer.finishGuard().catch(blame)) await performer.settle('call').catch(blame);
    for (const { index, failure } of (await performer.recheck().catch(blame)) ?? []) this.#fail(index, failure);
  }
}
