// Which hosts belong together, by the Public Suffix List. Apart from hosts.ts, to keep the list out of content scripts.
import { getDomain } from 'tldts';
import { hostOf } from './hosts';

const OPTIONS = { allowPrivateDomains: true, extractHostname: false };

/** The registered domain of an http(s) address: `shop.co.uk`, `ana.github.io`. An IP address or `localhost` is its own. */
export function siteOf(url: string): string | undefined {
  const host = hostOf(url);
  return host && (getDomain(host, OPTIONS) ?? host);
}
