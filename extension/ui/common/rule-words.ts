import type { Rule } from '#shared/policy/site-policy';

export const RULE_WORDS: Record<Rule, { label: string; meaning: string }> = {
  trust: { label: 'Trust', meaning: 'The agent may send without asking you.' },
  ask: { label: 'Ask', meaning: 'You approve whatever sends, pays or deletes.' },
  strict: { label: 'Strict', meaning: 'You approve every write that a step causes, even a draft or a cart.' },
  'read-only': { label: 'Read-only', meaning: 'The agent may look, but send nothing.' },
  blocked: { label: 'Blocked', meaning: 'The agent cannot open or read the site.' },
};

/** What a rule for this host covers besides the host itself. */
export function coverageOf(host: string): string {
  return /^(\[|[\d.]+$)/.test(host) ? 'on any port' : 'and its subdomains, on any port';
}
