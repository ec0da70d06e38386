// The requests that the browser itself refuses for an agent's tab. Each is a declarativeNetRequest condition to block;
// none allows, so the rules of several clients, and those of other features, add up.
import { isWithin, parseHosts } from './hosts';
import type { PolicyFlags, Rule, SiteRules } from './site-policy';

/** The guard's rules have lower ids than this, and the `network` tool's have the rest. */
export const FIRST_TOOL_RULE_ID = 1_000_000_000;

export interface BlockedRequests {
  /** `pages`: documents and frames. `writes`: every request but GET, and WebSockets. */
  what: 'pages' | 'everything' | 'writes';
  requestDomains?: string[];
  excludedRequestDomains?: string[];
  initiatorDomains?: string[];
  excludedInitiatorDomains?: string[];
}

/** The browser refuses an empty list. */
const orNone = (hosts: string[]) => (hosts.length > 0 ? hosts : undefined);

export function blocksFor(flags: PolicyFlags, { all, sites }: SiteRules): BlockedRequests[] {
  const sitesWhere = (test: (rule: Rule) => boolean, within?: string) =>
    Object.entries(sites).flatMap(([site, rule]) => (test(rule) && (!within || isWithin(site, within)) ? [site] : []));
  const isOpen = (rule: Rule) => rule !== 'blocked';
  const isWritable = (rule: Rule) => rule !== 'read-only' && rule !== 'blocked';
  const blocks: BlockedRequests[] = [];

  const blocked = orNone(parseHosts(flags.blockHosts));
  if (blocked) blocks.push({ what: 'everything', requestDomains: blocked });
  // An allowed site still needs its scripts and pictures from elsewhere.
  if (flags.allowHosts.length > 0)
    blocks.push({ what: 'pages', excludedRequestDomains: orNone(parseHosts(flags.allowHosts)) });
  if (all === 'blocked') blocks.push({ what: 'pages', excludedRequestDomains: orNone(sitesWhere(isOpen)) });
  for (const site of sitesWhere((rule) => rule === 'blocked')) {
    blocks.push({
      what: 'everything',
      requestDomains: [site],
      excludedRequestDomains: orNone(sitesWhere(isOpen, site)),
    });
  }

  if (flags.guard === 'read-only') return [...blocks, { what: 'writes' }];
  if (all === 'read-only') blocks.push({ what: 'writes', excludedInitiatorDomains: orNone(sitesWhere(isWritable)) });
  for (const site of sitesWhere((rule) => rule === 'read-only')) {
    const exceptions = orNone(sitesWhere(isWritable, site));
    blocks.push(
      { what: 'writes', requestDomains: [site], excludedRequestDomains: exceptions },
      { what: 'writes', initiatorDomains: [site], excludedInitiatorDomains: exceptions },
    );
  }
  return blocks;
}

/** The same block, for requests that belong to no known tab and can be told only by the sites that make them. */
export function madeBy(block: BlockedRequests, hosts: string[]): BlockedRequests | undefined {
  const { initiatorDomains: only } = block;
  const initiatorDomains = orNone(hosts.filter((host) => !only || only.some((site) => isWithin(host, site))));
  return initiatorDomains && { ...block, initiatorDomains };
}
