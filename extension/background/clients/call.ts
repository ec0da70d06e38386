import type { SitePolicy } from '#shared/policy/site-policy';
import type { FileInfo } from '#shared/protocol/calls';
import type { Settings } from '#shared/protocol/settings';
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
  readonly allowSubmit: boolean;
  /** Aborts with a PillionError: at the deadline, on cancellation, on Stop, or when the link breaks. */
  readonly signal: AbortSignal;
  /** When `signal` aborts at the latest, as `Date.now()` counts. */
  readonly deadline: number;
  readonly files: HostFiles;
  /** Lines to add to the reply, whether or not it is an error. */
  readonly notes: Set<string>;
}
