import type { Reply } from '#shared/protocol/calls';
import type { Call } from '../clients/call';

export function beginCall(_call: Call, _args: unknown): (reply: Reply) => void {
  return () => {};
}
