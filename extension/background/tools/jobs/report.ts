import type { reportJob } from '#shared/protocol/jobs';
import * as panel from '../../person/job-progress';
import { isJobStopped } from '../../person/job-stops';
import { runState } from '../../person/run-state';
import type { OperationHandler } from '../handler';
import { endGrant } from './grant';

export const reportJobHandler: OperationHandler<typeof reportJob> = async ({ key, ...progress }, { client }) => {
  if (progress.state !== 'running') endGrant(client, key);
  panel.reportJob(client, progress);
  return { isStopped: await isJobStopped(client, progress.id, key), isPaused: (await runState()) === 'paused' };
};
