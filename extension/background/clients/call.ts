import type { SitePolicy } from '#shared/policy/site-policy';
import type { FileInfo } from '#shared/protocol/calls';
import type { Outcome, StepResult } from '#shared/protocol/results';
import type { Settings } from '#shared/protocol/settings';
import type { Step } from '#shared/tools/acting';
import type { Client } from './client';

/** Files on the server's side, confined there to the allowed folders. Data is base64. */
export interface HostFiles {
  stat(path: string): Promise<FileInfo>;
  read(path: string, offset: number, length: number): Promise<string>;
  /** Gives the absolute path written. */
  save(path: string, data: string): Promise<string>;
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
  step?: { index: number; given: Step; result: StepResult };
  /** What its steps did, for the host and the timeline. The pipeline masks it. */
  outcome?: Outcome;
  /** Aborts with a PillionError: at the deadline, on cancellation, on Stop, or when the link breaks. */
  readonly signal: AbortSignal;
  /** When `signal` aborts at the latest, as `Date.now()` counts. */
  readonly deadline: number;
  readonly files: HostFiles;
  /** Lines to add to the reply, whether or not it is an error. */
  readonly notes: Set<string>;
}
