// A stop has to last until the job's server next asks, even if the person has pressed Resume by then.
import type { Client } from '../clients/client';
import { ownedState } from '../clients/owner';
import { runState, runStateChanged } from './run-state';

/** By job id, whether it has been stopped. */
const runningJobsOf = ownedState((client: Client) => {
  const jobs = new Map<string, { key: string; isStopped: boolean }>();
  const stopAll = async () => {
    if ((await runState()) === 'stopped') for (const job of jobs.values()) job.isStopped = true;
  };
  runStateChanged.on(() => void stopAll(), client.ended);
  return jobs;
});

/** `key` tells a job from an earlier one with its id, since each `pillion call` counts from 1. */
export async function isJobStopped(client: Client, id: string, key: string): Promise<boolean> {
  const jobs = runningJobsOf(client);
  if (jobs.get(id)?.key !== key) jobs.set(id, { key, isStopped: false });
  return (await runState()) === 'stopped' || jobs.get(id)?.isStopped === true;
}

/** The job ends after its present row. */
export function stopJob(client: Client, id: string): void {
  const job = runningJobsOf(client).get(id);
  if (job) job.isStopped = true;
}
