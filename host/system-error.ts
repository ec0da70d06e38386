import { getSystemErrorMap } from 'node:util';
import { messageOf } from '#shared/protocol/errors';

const NO_ACCESS =
  process.platform === 'darwin'
    ? 'Give your user access to it, or give this terminal Full Disk Access in System Settings.'
    : 'Give your user access to it.';
const NO_ROOM = 'Free some disk space.';
const WRONG_KIND = 'Move what is in the way, or set PILLION_HOME to another folder.';

const FIXES: Record<string, string> = {
  EACCES: NO_ACCESS,
  EPERM: NO_ACCESS,
  EROFS: 'Set PILLION_HOME to a folder that can be written.',
  ENOSPC: NO_ROOM,
  EDQUOT: NO_ROOM,
  EBUSY: 'Close your browsers and MCP clients.',
  ENOTDIR: WRONG_KIND,
  EISDIR: WRONG_KIND,
  EEXIST: WRONG_KIND,
};

/** An error of the operating system as sentences with the next step. Any other error gives its own message. */
export function explainError(error: unknown): string {
  const { errno, code, path } = (error ?? {}) as NodeJS.ErrnoException;
  const cause = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (!cause || !code) return messageOf(error);
  const what = path ? `Pillion could not use ${path}` : 'The system refused Pillion';
  return `${what}: ${cause} (${code}). ${FIXES[code] ?? 'Check that it is there and in order.'}`;
}
