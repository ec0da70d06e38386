// One client's jobs, and the `job` tool.
import type { Reply } from '#shared/protocol/calls';
import { PillionError } from '#shared/protocol/errors';
import { rowsPassed } from '#shared/protocol/jobs';
import type { ArgsOf } from '#shared/tools/contract';
import type { job as jobTool } from '#shared/tools/jobs';
import { echo } from '#shared/tools/nearest';
import { textReply } from '../session/replies';
import type { AskExtension, Caller } from '../session/asking';
import { Job } from './job';

const WAIT_MS = 45_000;
const PROGRESS_MS = 250;
const JOBS_KEPT = 20;
/** Clients kill a server that takes more than about two seconds to leave. */
const LEAVING_MS = 1200;

function countOf({ progress }: Job): string {
  const { total } = progress;
  const done = rowsPassed(progress);
  return total === undefined ? `${done} rows` : `${done} of ${total}`;
}

function runningLine(job: Job): string {
  const waiting = job.waitingFor ? `, waiting for ${job.waitingFor}` : '';
  return `running ${job.id}: ${countOf(job)}${waiting}`;
}

function listLine(job: Job): string {
  const state = job.stopReason ? 'stopped' : 'ended';
  const line = job.hasEnded ? `${state} ${job.id}: ${countOf(job)}` : runningLine(job);
  return `${line} · ${job.title}`;
}

/** Gives the job's reply, or nothing after `ms` or once `signal` aborts. */
function replyWithin(job: Job, ms: number, signal?: AbortSignal): Promise<Reply | undefined> {
  return new Promise((resolve) => {
    const timer = Number.isFinite(ms) ? setTimeout(() => resolve(undefined), ms) : undefined;
    if (signal?.aborted) resolve(undefined);
    signal?.addEventListener('abort', () => resolve(undefined));
    void job.ended.then(resolve).finally(() => clearTimeout(timer));
  });
}

export class Jobs {
  readonly #ask: AskExtension;
  readonly #staysToEnd: () => boolean;
  readonly #jobs = new Map<string, Job>();
  #lastNumber = 0;

  /** `staysToEnd`: the process ends with its call, as under `pillion call`. */
  constructor(ask: AskExtension, staysToEnd: () => boolean) {
    this.#ask = ask;
    this.#staysToEnd = staysToEnd;
  }

  /** Gives the work's reply, or `running` if it outlasts the call. */
  async start(title: string, caller: Caller, work: (job: Job) => Promise<Reply>): Promise<Reply> {
    const job = new Job(`j${++this.#lastNumber}`, title, this.#ask, work);
    this.#jobs.set(job.id, job);
    for (const old of [...this.#jobs.values()].slice(0, -JOBS_KEPT)) if (old.hasEnded) this.#jobs.delete(old.id);
    const reply = await this.#wait(job, caller);
    // Nobody has learnt the job's id, so nobody else would stop it.
    if (caller.signal?.aborted) job.stop('the call was cancelled');
    return reply;
  }

  async handle({ action = 'wait', id }: ArgsOf<typeof jobTool>, caller: Caller): Promise<Reply> {
    if (action === 'list') return textReply([...this.#jobs.values()].map(listLine).join('\n') || 'no jobs');
    const job = this.#named(id);
    if (action === 'stop' && !job.hasEnded) job.stop('you stopped it');
    return this.#wait(job, caller);
  }

  /** Gives the jobs that were running. */
  stopAll(reason: string): Job[] {
    const running = [...this.#jobs.values()].filter(({ hasEnded }) => !hasEnded);
    for (const job of running) job.stop(reason);
    return running;
  }

  /** Ends every job, and returns once their results are on disk. */
  async close(): Promise<void> {
    const end = async (job: Job) => {
      if (!(await replyWithin(job, LEAVING_MS))) job.abandon();
      await job.ended;
    };
    await Promise.all(this.stopAll('the client left').map(end));
  }

  #named(id: string | undefined): Job {
    const all = [...this.#jobs.values()];
    const running = all.filter(({ hasEnded }) => !hasEnded);
    if (!id && running.length > 1) {
      throw new PillionError('ambiguous', `Give the id of one job:\n${running.map(listLine).join('\n')}`);
    }
    const job = id ? this.#jobs.get(id.trim().toLowerCase()) : (running[0] ?? all.at(-1));
    if (job) return job;
    const known = all.map((each) => each.id).join(', ');
    const next = known ? `Yours are ${known}.` : 'A job ends with its client; repeat its call to do the rest.';
    throw new PillionError('not_found', `There is no job${id ? ` ${echo(id)}` : ''}. ${next}`);
  }

  async #wait(job: Job, { signal, startedAt, onProgress }: Caller): Promise<Reply> {
    let told: number | undefined;
    const tell = () => {
      if (rowsPassed(job.progress) !== told) onProgress?.(job.progress);
      told = rowsPassed(job.progress);
    };
    const timer = onProgress && setInterval(tell, PROGRESS_MS);
    const ms = this.#staysToEnd() ? Number.POSITIVE_INFINITY : startedAt + WAIT_MS - Date.now();
    const reply = await replyWithin(job, ms, signal);
    clearInterval(timer);
    if (reply) tell();
    return reply ?? textReply(`${runningLine(job)}\nIt goes on by itself. Call job to wait for its result.`);
  }
}
