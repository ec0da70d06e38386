// Script can go round the guard. `--allow-eval` accepts that, but not against a rule that the person set in the extension.
import { asksPerson } from '#shared/policy/site-policy';
import { PillionError } from '#shared/protocol/errors';
import type { Settings } from '#shared/protocol/settings';
import type { Call } from '../../../clients/call';
import type { Page } from '../../../clients/page';
import { guarded } from '../../../guard/gate';
import { policyFor } from '../../../guard/policy';

type Leave = 'free' | 'ask' | 'none';

export function requireEval({ settings }: Call, what: string): void {
  if (settings.allowEval) return;
  throw new PillionError('not_allowed', `${what} needs the server's --allow-eval flag, which only the person can add.`);
}

/** Whether script may change things on all of these pages. */
export async function leaveFor(settings: Settings, urls: string[]): Promise<Leave> {
  const ownRules = await policyFor({ ...settings, guard: 'off' });
  const modes = urls.map((url) => (ownRules.blockReason(url) ? 'read-only' : ownRules.modeFor(url)));
  if (settings.guard === 'read-only' || modes.includes('read-only')) return 'none';
  return modes.some(asksPerson) ? 'ask' : 'free';
}

/** Does what only script otherwise could. `action` is what the person is shown if they are to be asked. */
export async function withLeave(page: Page, leave: Leave, action: string, run: () => Promise<void>): Promise<void> {
  if (leave === 'none') {
    throw new PillionError(
      'not_allowed',
      'That could change something, and this site is read-only, which only the person can change. Nothing was done.',
    );
  }
  if (leave === 'ask' && !asksPerson(page.call.policy.modeFor((await page.info()).url))) {
    throw new PillionError(
      'not_allowed',
      "The person wants to be asked before anything changes on that frame's site. Open it in a tab of its own.",
    );
  }
  await (leave === 'ask' ? guarded(page, { kind: 'declared', action }, run) : run());
}
