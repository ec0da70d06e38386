// Takes one row, or one run of a flow, through its steps, however many calls that needs.
import type { InputOf } from '#shared/protocol/operation';
import { type RowResult, runRow } from '#shared/protocol/rows';
import type { AskOptions } from '../session/asking';
import { FOR_AN_ANSWER, type Job } from './job';

const PERSON_PATIENCE_MS = 10 * 60_000;

export type RowRequest = Omit<InputOf<typeof runRow>, 'from'>;

interface StepOptions extends AskOptions {
  /** What is on the page was put there by this job, so a leave-page prompt can be accepted. */
  ownsPage?: boolean;
}

function joined(earlier: RowResult | undefined, later: RowResult): RowResult {
  if (!earlier) return later;
  return {
    ...later,
    reads: [...earlier.reads, ...later.reads],
    writes: [...earlier.writes, ...later.writes],
    downloads: [...earlier.downloads, ...later.downloads],
    notes: [...earlier.notes, ...later.notes],
    commits: earlier.commits + later.commits,
  };
}

async function canGoOn(job: Job, { failure, isOutOfTime }: RowResult, giveUpAt: number): Promise<boolean> {
  if (failure?.code === 'pending') return !job.stopReason && Date.now() < giveUpAt;
  if (!failure || failure.reachedPage) return false;
  return failure.code === 'paused' ? job.resumed() : isOutOfTime;
}

export async function runSteps(job: Job, request: RowRequest, options: StepOptions = {}): Promise<RowResult> {
  const giveUpAt = Date.now() + PERSON_PATIENCE_MS;
  let result: RowResult | undefined;
  for (let from = 0, { tab } = request; ; tab = result.tab) {
    result = joined(result, await job.ask(runRow, { ...request, tab, from }, options));
    const { failure, dialog } = result;
    if (dialog?.isLeavePrompt && options.ownsPage) {
      const steps = [{ action: 'accept' as const }];
      const left = await job.ask(runRow, { ...request, steps, job: undefined, tab: result.tab, from: 0 });
      if (left.failure || !failure) return { ...result, dialog: left.dialog };
    } else if (!(await canGoOn(job, result, giveUpAt))) return result;
    if (result.isOutOfTime && failure?.step === from && failure.code !== 'pending') return result;
    if (failure?.code === 'pending') job.waitingFor = FOR_AN_ANSWER;
    from = failure?.step ?? from;
  }
}
