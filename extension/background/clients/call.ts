import type { Commit } from '#messages/guard';
import type { SitePolicy } from '#shared/policy/site-policy';
import type { JobQuestion } from '#shared/protocol/calls';
import type { HostFiles } from '#shared/protocol/files';
import type { Outcome, StepResult } from '#shared/protocol/results';
import type { Settings } from '#shared/protocol/settings';
import type { Step } from '#shared/tools/acting';
import type { Client } from './client';

/** What the guard consults while a call runs one row of a job or a flow. */
interface RowRun {
  /** Whether the job's grant covers the commit. It may ask the person for one, and throws `denied` or `pending`. */
  approve(commit: Commit, url: string): Promise<boolean>;
  /** Returns once the server has on disk that the row is being sent. */
  beforeCommit(): Promise<void>;
  /** Texts that came from cells, in which `{{secret:NAME}}` is only text. */
  literals: Set<string>;
}

/** One tool call, from its arrival to its reply. */
export interface Call {
  readonly tool: string;
  readonly client: Client;
  readonly settings: Settings;
  readonly policy: SitePolicy;
  /** The call's own, or that of the step that is running. */
  allowSubmit: boolean;
  /** The step that is running, or that ran last. `index` counts in the batch as it was first given. */
  step?: {
    index: number;
    given: Step;
    result: StepResult;
    /** A target that matches only in part is refused. */
    isExact?: boolean;
    /** What is left of a step of several parts, once the first is done. */
    rest?: Step;
  };
  /** Why the call may make no commit now, whatever it is allowed. */
  readonly commitBars: Map<'refused write' | 'drift', string>;
  /** What its steps did, for the host and the timeline. The pipeline masks it. */
  outcome?: Outcome;
  /** Aborts with a PillionError: at the deadline, on cancellation, on Stop, or when the link breaks. */
  readonly signal: AbortSignal;
  /** When `signal` aborts at the latest, as `Date.now()` counts. */
  readonly deadline: number;
  readonly files: HostFiles;
  /** Asks the job that made this call. */
  readonly askJob: (question: JobQuestion) => Promise<unknown>;
  row?: RowRun;
  /** Lines to add to the reply, whether or not it is an error. */
  readonly notes: Set<string>;
}
