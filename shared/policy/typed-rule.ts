// What a site that the person types for a rule stands for.
import { parseHost } from './hosts';
import type { Rule } from './site-policy';
import { isPublicSuffix, withoutWww } from './sites';

/** `replaces` is the host as typed, where the rule goes to a wider one. A rule left on it would overrule the new one. */
export type TypedRule = { site: string; replaces?: string } | { problem: string };

export function readTypedRule(typed: string, rule: Rule): TypedRule {
  if (/^(all|all sites|\*)$/i.test(typed.trim())) return { problem: 'For every site, use All sites above.' };
  const host = parseHost(typed);
  if (!host)
    return { problem: 'Enter one site, such as example.com. Lists and ranges of addresses are not supported.' };
  if (rule === 'trust' && isPublicSuffix(host))
    return { problem: `Anyone can have a site under ${host}. Name the one that you trust.` };
  // Trust goes no further than what was typed.
  const site = rule === 'trust' ? host : withoutWww(host);
  return site === host ? { site } : { site, replaces: host };
}
