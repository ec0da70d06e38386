import type { Reply } from '#shared/protocol/calls';
import type { Settings } from '#shared/protocol/settings';
import type { FileScope } from '../files/confine';
import type { Job } from '../jobs/job';
import type { AskExtension } from './asking';

/** What a tool that runs in the server has to work with. */
export interface ServerCall {
  files: FileScope;
  settings: Settings;
  ask: AskExtension;
  /** Gives the work's reply, or `running` if it outlasts the call. `title` is what the side panel shows. */
  startJob(title: string, work: (job: Job) => Promise<Reply>): Promise<Reply>;
}
