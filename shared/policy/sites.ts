// Which hosts belong together, by the Public Suffix List. Apart from hosts.ts, to keep the list out of content scripts.
import { getDomain, parse } from 'tldts';
import { hostOf } from './hosts';

const OPTIONS = { allowPrivateDomains: true, extractHostname: false };

/** The registered domain of an http(s) address: `shop.co.uk`, `ana.github.io`. An IP address or `localhost` is its own. */
export function siteOf(url: string): string | undefined {
  const host = hostOf(url);
  return host && (getDomain(host, OPTIONS) ?? host);
}

/** Whether unrelated sites lie under this host, as under `co.uk` or `github.io`. */
export function isPublicSuffix(host: string): boolean {
  const { publicSuffix, isIcann, isPrivate } = parse(host, OPTIONS);
  return publicSuffix === host && (isIcann === true || isPrivate === true);
}

/** `www.mail.example` is the same site as `mail.example`, but `www.gov.uk` is not all of `gov.uk`. */
export function withoutWww(host: string): string {
  const rest = host.replace(/^www\d?\./, '');
  return rest.includes('.') && !isPublicSuffix(rest) ? rest : host;
}
