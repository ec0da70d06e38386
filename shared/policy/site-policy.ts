import { GUARD_MODES, type GuardMode, type Settings } from '../protocol/settings';
import { hostOf, isWithin, parseHosts } from './hosts';

export type Rule = 'trust' | 'ask' | 'strict' | 'read-only' | 'blocked';

/** What the person set in the extension. A site's rule covers its subdomains, and the most specific rule applies. */
export interface SiteRules {
  all?: Rule;
  sites: Record<string, Rule>;
}

export type PolicyFlags = Pick<Settings, 'guard' | 'allowHosts' | 'blockHosts'>;

export interface SitePolicy {
  modeFor(url: string): GuardMode;
  /** Why the agent may not open or read this address, and how the person can change that. */
  blockReason(url: string): string | undefined;
}

export function stricter(one: GuardMode, other: GuardMode): GuardMode {
  return GUARD_MODES.indexOf(one) >= GUARD_MODES.indexOf(other) ? one : other;
}

export function asksPerson(mode: GuardMode): boolean {
  return mode === 'ask' || mode === 'strict';
}

function ruleFor(rules: SiteRules, host: string | undefined): Rule | undefined {
  const [nearest] = Object.keys(rules.sites)
    .filter((site) => host !== undefined && isWithin(host, site))
    .sort((a, b) => b.length - a.length);
  return nearest === undefined ? rules.all : rules.sites[nearest];
}

/** `rules` can be a function, for a policy that follows the person's changes. */
export function sitePolicy(flags: PolicyFlags, rules: SiteRules | (() => SiteRules)): SitePolicy {
  const current = typeof rules === 'function' ? rules : () => rules;
  const allowed = parseHosts(flags.allowHosts);
  const blocked = parseHosts(flags.blockHosts);
  return {
    modeFor(url) {
      const rule = ruleFor(current(), hostOf(url));
      if (rule === undefined) return flags.guard;
      // The one way down: `ask` waits for the person's answer, and `trust` is that answer given in advance.
      if (rule === 'trust' && flags.guard === 'ask') return 'trust';
      return stricter(flags.guard, rule === 'blocked' ? 'read-only' : rule);
    },
    blockReason(url) {
      const host = hostOf(url);
      if (host === undefined) return undefined;
      if (ruleFor(current(), host) === 'blocked') {
        return `The person has blocked ${host}. They can change that under Rules in Pillion's side panel.`;
      }
      if (blocked.some((site) => isWithin(host, site))) {
        return `${host} is blocked. The person can take it out of --block-hosts.`;
      }
      if (flags.allowHosts.length > 0 && !allowed.some((site) => isWithin(host, site))) {
        return `${host} is not among the allowed hosts. The person can add it to --allow-hosts.`;
      }
      return undefined;
    },
  };
}
