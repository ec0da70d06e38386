// Checks a page's links to its own origin. They are fetched with the person's cookies, so never one that could act.
import type { Finding, Link } from '#messages/extras';
import { isUnsafeToFetch } from '#shared/policy/addresses';
import { poll, scoped } from '../../../browser/time';
import type { Page } from '../../../clients/page';
import { briefUrl } from '../reply';

const MOST_LINKS = 150;
const AT_ONCE = 4;
const MOST_REDIRECTS = 5;
const LINK_MS = 5000;
const ALL_LINKS_MS = 20_000;
const REDIRECT_NOTICE_MS = 1000;
/** These say that the visitor is unwelcome, not that the page is missing. */
const REFUSALS = [401, 403, 407, 429];

type LinkState = 'fine' | 'skipped' | 'unchecked' | { broken: string };

interface Check {
  origin: string;
  signal: AbortSignal;
  /** Addresses that the page's own links mark as acting. */
  acting: Set<string>;
  /** Where each address redirects to, which `fetch` does not tell unless it follows. */
  redirects: Map<string, string>;
}

export async function checkLinks(page: Page, known: string[]): Promise<{ summary: string; findings: Finding[] }> {
  const { url: pageUrl } = await page.info();
  const { origin } = new URL(pageUrl);
  const all = (await page.ask(0, 'listLinks', {})).filter(({ url }) => url.startsWith(`${origin}/`));
  const acts = (link: Link) => link.acts || link.labels.some((label) => isUnsafeToFetch({ url: link.url, label }));
  const acting = new Set(all.filter(acts).map(({ url }) => url));
  const byUrl = [...Map.groupBy(all, ({ url }) => url)];
  const states = new Map(byUrl.map(([url]): [string, LinkState] => [url, acting.has(url) ? 'skipped' : 'unchecked']));
  const queue = [...states.keys()].filter((url) => !acting.has(url)).slice(0, MOST_LINKS);

  await scoped(async (ended) => {
    const time = AbortSignal.timeout(Math.max(0, Math.min(ALL_LINKS_MS, page.call.deadline - Date.now() - LINK_MS)));
    const signal = AbortSignal.any([page.call.signal, time]);
    const check = { origin, signal, acting, redirects: watchRedirects(origin, ended) };
    const work = async () => {
      for (let url = queue.shift(); url && !signal.aborted; url = queue.shift()) {
        states.set(url, await follow(url, check, MOST_REDIRECTS).catch(() => 'unchecked' as const));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  });

  const broken = byUrl.flatMap(([url, links]) => {
    const state = states.get(url);
    return typeof state === 'object' ? [{ text: `${state.broken} ${briefUrl(url, pageUrl, known)}`, links }] : [];
  });
  const nodes = broken.flatMap(({ links }) => links[0]?.node ?? []);
  const labels = await page.ask(0, 'describeNodes', { nodes }).catch(() => []);
  const count = (wanted: LinkState) => [...states.values()].filter((state) => state === wanted).length;
  const parts = [
    `${broken.length} broken of ${broken.length + count('fine')} checked`,
    count('skipped') > 0 && `${count('skipped')} not fetched, since they could act or sign out`,
    count('unchecked') > 0 && `${count('unchecked')} unchecked (slow, refused or too many)`,
  ];
  return {
    summary: parts.filter(Boolean).join('; '),
    findings: broken.map(({ text, links }, index) => ({
      text,
      count: links.length,
      examples: labels.slice(index, index + 1),
    })),
  };
}

function watchRedirects(origin: string, until: AbortSignal): Map<string, string> {
  const redirects = new Map<string, string>();
  const note = ({ url, responseHeaders }: chrome.webRequest.OnHeadersReceivedDetails): undefined => {
    const next = responseHeaders?.find(({ name }) => name.toLowerCase() === 'location')?.value;
    if (next && URL.canParse(next, url)) redirects.set(url, new URL(next, url).href.replace(/#.*/, ''));
  };
  const event = chrome.webRequest.onHeadersReceived;
  event.addListener(note, { urls: [`${origin}/*`] }, ['responseHeaders']);
  until.addEventListener('abort', () => event.removeListener(note));
  return redirects;
}

async function follow(url: string, check: Check, hopsLeft: number): Promise<LinkState> {
  const ask = async (method: string) => {
    const signal = AbortSignal.any([check.signal, AbortSignal.timeout(LINK_MS)]);
    const response = await fetch(url, {
      method,
      signal,
      redirect: 'manual',
      credentials: 'include',
      cache: 'no-store',
    });
    await response.body?.cancel();
    return response;
  };
  // Some servers answer HEAD with an error that GET does not get.
  const head = await ask('HEAD');
  const { status, type } = head.status >= 400 ? await ask('GET') : head;
  if (type !== 'opaqueredirect') {
    return REFUSALS.includes(status) ? 'unchecked' : status >= 400 ? { broken: String(status) } : 'fine';
  }
  const next = await poll(async () => check.redirects.get(url), REDIRECT_NOTICE_MS, check.signal);
  if (!next) return 'unchecked';
  if (!next.startsWith(`${check.origin}/`)) return 'fine';
  if (check.acting.has(next) || isUnsafeToFetch({ url: next, label: '' })) return 'skipped';
  return hopsLeft > 0 ? follow(next, check, hopsLeft - 1) : { broken: 'endless redirect' };
}
