import browser from 'webextension-polyfill';
import { RULES } from '#messages/ui';
import { type PolicyFlags, type Rule, type SitePolicy, type SiteRules, sitePolicy } from '#shared/policy/site-policy';
import { z } from '#shared/zod';
import { Emitter } from '../browser/emitter';
import { stored } from '../browser/stored';

const MAX_SITES = 1000;

const rule = z.enum(RULES);
const store = stored<SiteRules>('rules', 1, z.object({ all: rule.optional(), sites: z.record(z.string(), rule) }), {
  sites: {},
});

export const rulesChanged = new Emitter<void>();

let latest: SiteRules = { sites: {} };

export async function readRules(): Promise<SiteRules> {
  latest = await store.read();
  return latest;
}

/** It follows the rules as they change, so one that is set during a call applies to the rest of that call. */
export async function policyFor(flags: PolicyFlags): Promise<SitePolicy> {
  await readRules();
  return sitePolicy(flags, () => latest);
}

export function watchRules(): void {
  browser.storage.local.onChanged.addListener((changes) => {
    // Rules that cannot be read fail the next call.
    if ('rules' in changes)
      readRules().then(
        () => rulesChanged.emit(),
        () => {},
      );
  });
}

/** With no `site`, for all sites. With no `rule`, removes the one that is there. */
export async function setRule(site: string | undefined, rule: Rule | undefined, replaces?: string): Promise<void> {
  await store.update(({ all, sites }) => {
    if (site === undefined) return { all: rule, sites };
    const others = Object.entries(sites).filter(([host]) => host !== site && host !== replaces);
    if (rule && others.length >= MAX_SITES) throw new Error(`There are ${MAX_SITES} site rules. Remove one first.`);
    return { all, sites: Object.fromEntries(rule ? [...others, [site, rule]] : others) };
  });
  await readRules();
}
