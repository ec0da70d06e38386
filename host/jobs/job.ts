// Work that may outlast the call that started it.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Reply } from '#shared/protocol/calls';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { type JobProgress, type JobReport, reportJob } from '#shared/protocol/jobs';
import type { InputOf, Operation, OutputOf } from '#shared/protocol/operation';
import { errorReply } from '../session/replies';
import type { AskExtension, AskOptions } from '../session/asking';

const REPORT_MS = 400;
const LAST_REPORT_MS = 500;

export const FOR_AN_ANSWER = "the person to answer in Pillion's window";

export class Job {
  readonly id: string;
  readonly title: string;
  /** Names the job in the extension. */
  readonly key = randomUUID();
  /** Never rejects: an error is a reply too. */
  readonly ended: Promise<Reply>;
  progress: JobProgress = { done: 0 };
  /** What it is waiting for, if that is the person. */
  waitingFor: string | undefined;
  /** Set when the job is to end after the present row: `the person pressed Stop`. */
  stopReason: string | undefined;
  hasEnded = false;
  readonly #ask: AskExtension;
  readonly #abandoned = new AbortController();

  constructor(id: string, title: string, ask: AskExtension, work: (job: Job) => Promise<Reply>) {
    this.id = id;
    this.title = title;
    this.#ask = ask;
    this.ended = this.#run(work);
  }

  /** Aborts when there is no time left for the present row. The work then saves what it has. */
  get signal(): AbortSignal {
    return this.#abandoned.signal;
  }

  /** Waits out the person's Pause, so an operation that throws `paused` must be safe to call again. */
  async ask<Op extends Operation>(operation: Op, input: InputOf<Op>, options?: AskOptions): Promise<OutputOf<Op>> {
    for (;;) {
      try {
        return await this.#ask(operation, input, { signal: this.signal, ...options });
      } catch (error) {
        if (!hasCode(error, 'paused') || !(await this.resumed())) throw error;
      }
    }
  }

  /** Waits while Pillion is paused. Gives false if the job is to stop instead. */
  async resumed(): Promise<boolean> {
    while ((await this.#report('running')) && !this.stopReason) await sleep(REPORT_MS);
    return !this.stopReason;
  }

  stop(reason: string): void {
    this.stopReason ??= reason;
    // The row is not under way, and must not go on a yes that comes after this.
    if (this.waitingFor === FOR_AN_ANSWER) this.abandon();
  }

  abandon(): void {
    this.#abandoned.abort(new PillionError('unknown_outcome', 'The job was stopped.'));
  }

  async #run(work: (job: Job) => Promise<Reply>): Promise<Reply> {
    void this.#keepReporting();
    const reply = await work(this).catch(errorReply);
    this.hasEnded = true;
    await Promise.race([this.#report(this.stopReason ? 'stopped' : 'finished'), sleep(LAST_REPORT_MS)]);
    return reply;
  }

  async #keepReporting(): Promise<void> {
    while (!this.hasEnded) {
      await this.#report('running');
      await sleep(REPORT_MS);
    }
  }

  /** Gives whether Pillion is paused. A broken link is left for the work itself to find. */
  async #report(state: JobReport['state']): Promise<boolean> {
    const { id, key, title, progress } = this;
    const wish = await this.#ask(reportJob, { id, key, title, state, ...progress }).catch(() => undefined);
    if (wish?.isStopped) this.stop('the person pressed Stop');
    const pause = 'the person to press Resume';
    if (wish?.isPaused) this.waitingFor = pause;
    else if (this.waitingFor === pause) this.waitingFor = undefined;
    return wish?.isPaused ?? false;
  }
}
