import type { Reply } from '#shared/protocol/calls';
import { errorLine, toFailure } from '#shared/protocol/errors';

export function textReply(text: string, isError = false): Reply {
  return { isError, blocks: [{ type: 'text', text: text.toWellFormed() }] };
}

export function errorReply(error: unknown): Reply {
  return textReply(errorLine(toFailure(error)), true);
}
