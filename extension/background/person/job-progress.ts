// The jobs that the side panel shows. They run in the host, which reports on them.
import type { JobProgress } from '#messages/ui';
import { Emitter } from '../browser/emitter';
import type { Client } from '../clients/client';
import { maskerFor } from './masking';

const MAX_JOBS = 3;
const MAX_PROBLEMS = 200;

/** The latest to start comes last. */
const jobs: { client: Client; progress: JobProgress }[] = [];

export const jobsChanged = new Emitter();

/** Replaces what was last reported of this job. */
export function reportJob(client: Client, reported: JobProgress): void {
  const mask = maskerFor(client);
  const progress: JobProgress = {
    ...reported,
    url: reported.url && mask(reported.url),
    note: reported.note && mask(reported.note),
    problems: reported.problems?.slice(0, MAX_PROBLEMS).map(({ row, message }) => ({ row, message: mask(message) })),
  };
  const known = jobs.find((job) => job.client === client && job.progress.id === progress.id);
  if (known) known.progress = progress;
  else jobs.push({ client, progress });
  const oldestEnded = jobs.findIndex((job) => job.progress.state !== 'running' || job.client.left.aborted);
  if (jobs.length > MAX_JOBS && oldestEnded >= 0) jobs.splice(oldestEnded, 1);
  jobsChanged.emit();
}

export function shownJobs(): { client: Client; progress: JobProgress }[] {
  return jobs.map(({ client, progress }) =>
    progress.state === 'running' && client.left.aborted
      ? { client, progress: { ...progress, state: 'stopped', note: 'Its agent left.' } }
      : { client, progress },
  );
}
