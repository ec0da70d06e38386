import { hostOf } from '#shared/policy/hosts';
import { PillionError } from '#shared/protocol/errors';
import type { Call } from '../clients/call';

export { policyFor } from '../person/rules';

/** Refuses an address that the agent may not open or read. */
export function checkUrl(call: Call, url: string): void {
  if (!/^https?:/i.test(url) || hostOf(url) === undefined) {
    throw new PillionError('not_allowed', 'Only http and https pages can be used. The person can open others by hand.');
  }
  const reason = call.policy.blockReason(url);
  if (reason) throw new PillionError('not_allowed', reason);
}
