/** Programs match on these, so codes are only ever appended. */
export const ERROR_CODES = [
  'bad_args',
  'not_connected',
  'no_tab',
  'not_allowed',
  'not_found',
  'ambiguous',
  'stale_ref',
  'covered',
  'disabled',
  'rejected',
  'held',
  'pending',
  'denied',
  'paused',
  'dialog_open',
  'timeout',
  'unknown_outcome',
  'too_large',
  'unsupported',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** An error as it crosses a process boundary. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

/** The message gives the real cause and the next step. */
export class PillionError extends Error implements Failure {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is PillionError {
  return error instanceof PillionError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  if (error instanceof PillionError) return { code: error.code, message: error.message };
  const cause = messageOf(error).replace(/\s+/g, ' ').slice(0, 300);
  return {
    code: 'unknown_outcome',
    message: `${cause}. The page may have changed; take a snapshot before trying again.`,
  };
}

export function errorLine({ code, message }: Failure): string {
  return `error ${code}: ${message}`;
}
