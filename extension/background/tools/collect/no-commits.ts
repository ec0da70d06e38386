import { stricter } from '#shared/policy/site-policy';
import type { Call } from '../../clients/call';

/** The same call under a guard that holds every commit, even where the person has switched the guard off. */
export function withoutCommits(call: Call): Call {
  const { policy } = call;
  return {
    ...call,
    allowSubmit: false,
    policy: { ...policy, modeFor: (url) => stricter(policy.modeFor(url), 'trust') },
  };
}
