// How code in the server reaches the extension, and the client that waits for it.
import type { JobQuestion } from '#shared/protocol/calls';
import type { JobProgress } from '#shared/protocol/jobs';
import type { InputOf, Operation, OutputOf } from '#shared/protocol/operation';

export interface AskOptions {
  signal?: AbortSignal | undefined;
  /** Answers what the extension asks back while it runs the operation. */
  answer?: (question: JobQuestion) => unknown;
}

/** Throws the operation's failure as a PillionError. */
export type AskExtension = <Op extends Operation>(
  operation: Op,
  input: InputOf<Op>,
  options?: AskOptions,
) => Promise<OutputOf<Op>>;

/** Who is waiting for a call's reply. */
export interface Caller {
  startedAt: number;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: JobProgress) => void) | undefined;
}
