import { hostOf } from '#shared/policy/hosts';
import { type SitePolicy, sitePolicy } from '#shared/policy/site-policy';
import { PillionError } from '#shared/protocol/errors';
import type { Settings } from '#shared/protocol/settings';
import type { Call } from '../clients/call';
import { readRules } from '../person/rules';

export async function policyFor(settings: Settings): Promise<SitePolicy> {
  return sitePolicy(settings, await readRules());
}

/** Refuses an address that the agent may not open or read. */
export function checkUrl(call: Call, url: string): void {
  if (!/^https?:/i.test(url) || hostOf(url) === undefined) {
    throw new PillionError('not_allowed', 'Only http and https pages can be used. The person can open others by hand.');
  }
  const reason = call.policy.blockReason(url);
  if (reason) throw new PillionError('not_allowed', reason);
}
