import type { Protocol } from 'devtools-protocol';
import { isWithin } from '#shared/policy/hosts';
import { MASK, maskSecrets } from '#shared/policy/mask';
import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { counted } from '#shared/text/counted';
import type { ArgsOf } from '#shared/tools/contract';
import type { storage } from '#shared/tools/extras';
import { isAttached, send } from '../../browser/debugger';
import type { Page } from '../../clients/page';
import { guarded } from '../../guard/gate';
import { resolveSecrets } from '../../guard/secrets';
import type { Handler } from '../handler';
import { withPage } from '../with-page';
import { privateValues, withinBudget } from './reply';
import { leaveFor, requireEval, withLeave } from './scripts/permission';

type Args = ArgsOf<typeof storage>;
type Kind = NonNullable<Args['type']>;

interface Item {
  key: string;
  value: string;
  length: number;
  cookie?: Protocol.Network.Cookie;
}

const KINDS: Kind[] = ['cookies', 'local', 'session'];
const NAMES = { cookies: 'cookies', local: 'local storage', session: 'session storage' };
const LISTED_LENGTH = 80;
/** How much of a value is fetched. It is well past what is shown, so that a secret is masked whole. */
const FETCHED_LENGTH = { listed: 2000, single: 50_000 };

export const storageHandler: Handler<typeof storage> = (args, call) =>
  withPage(call, { tab: args.tab }, async (page) => {
    const url = new URL((await page.info()).url);
    const action = args.action ?? (args.value === undefined ? 'list' : 'set');
    return { list, set, clear }[action](page, url, args);
  });

async function itemsOf(page: Page, url: URL, kind: Kind, key: string | undefined): Promise<Item[]> {
  if (kind !== 'cookies') {
    const maxLength = FETCHED_LENGTH[key === undefined ? 'listed' : 'single'];
    return page.ask(0, 'readStorage', { area: kind, key, maxLength });
  }
  // Asking by address would miss the cookies of the site's other paths.
  const { cookies } = await send(page.tab.id, 'Storage.getCookies', {});
  const reaches = (domain: string) =>
    domain.startsWith('.') ? isWithin(url.hostname, domain.slice(1)) : domain === url.hostname;
  return cookies
    .filter(({ domain, name }) => reaches(domain) && (key === undefined || name === key))
    .filter(({ partitionKey }) => !partitionKey || isWithin(url.hostname, new URL(partitionKey.topLevelSite).hostname))
    .map((cookie) => ({ key: cookie.name, value: cookie.value, length: cookie.value.length, cookie }));
}

function cookieFacts({ domain, path, httpOnly, secure, sameSite, session, expires }: Protocol.Network.Cookie): string {
  const until = session ? 'session' : `until ${new Date(expires * 1000).toISOString().slice(0, 10)}`;
  const facts = [
    domain.startsWith('.') && domain,
    path !== '/' && path,
    httpOnly && 'HttpOnly',
    secure && 'Secure',
    sameSite,
    until,
  ];
  return quote(facts.filter(Boolean).join(', '));
}

async function list(page: Page, url: URL, { type, key }: Args): Promise<string> {
  const { allowEval } = page.call.settings;
  const known = await privateValues(page);
  const line = ({ key: name, value, length, cookie }: Item) => {
    const text = quote(maskSecrets(value, known), key === undefined ? LISTED_LENGTH : Infinity);
    const size = !allowEval || (key === undefined && length > LISTED_LENGTH) ? counted(length, 'character') : '';
    const facts = cookie ? cookieFacts(cookie) : size;
    return `  ${quote(maskSecrets(name, known), 120)} = ${allowEval ? `"${text}"` : MASK}${facts && ` (${facts})`}`;
  };
  const lines = [`${page.tab.name} storage of ${url.origin}${allowEval ? '' : ' (values need --allow-eval)'}`];
  for (const kind of type ? [type] : KINDS) {
    if (!type && kind === 'cookies' && !isAttached(page.tab.id)) {
      lines.push('cookies: cannot be read while the browser refuses its debugger here');
      continue;
    }
    const items = await itemsOf(page, url, kind, key);
    lines.push(`${NAMES[kind]}: ${items.length}`, ...items.sort((a, b) => a.key.localeCompare(b.key)).map(line));
  }
  return withinBudget(lines.join('\n'), undefined, 'narrow it with type or key, or use evaluate');
}

async function set(page: Page, url: URL, { type, key, value: given }: Args): Promise<string> {
  const { call, tab } = page;
  requireEval(call, 'Setting a value');
  if (!type || !key || given === undefined) throw new PillionError('bad_args', 'set takes type, key and value.');
  const value = await resolveSecrets(page, 0, given);
  const what = `${quote(key)} in the ${NAMES[type]} of ${url.host}`;
  await withLeave(page, await leaveFor(call.settings, [url.href]), `set ${what} to ${given}`, async () => {
    if (type !== 'cookies') return page.ask(0, 'writeStorage', { area: type, key, value });
    // A cookie that is there keeps its scope and protections.
    const old = (await itemsOf(page, url, type, key))[0]?.cookie;
    const { path = '/', httpOnly, secure = url.protocol === 'https:', sameSite, partitionKey } = old ?? {};
    const domain = old?.domain.startsWith('.') ? old.domain : undefined;
    const expires = old && !old.session ? old.expires : undefined;
    const cookie = {
      url: url.origin,
      name: key,
      value,
      domain,
      path,
      httpOnly,
      secure,
      sameSite,
      expires,
      partitionKey,
    };
    // A refusal shows in the reading back.
    await send(tab.id, 'Network.setCookie', cookie).catch(() => {});
  });
  const held = await itemsOf(page, url, type, key);
  if (held.some((item) => item.length === value.length && value.startsWith(item.value))) return `set ${what}`;
  const rule = type === 'cookies' ? ' A cookie takes no semicolon or control character, and at most 4 KB.' : '';
  throw new PillionError('rejected', `The value did not hold for ${what}.${rule}`);
}

async function clear(page: Page, url: URL, { type, key }: Args): Promise<string> {
  const kinds = type ? [type] : KINDS;
  const read = () => Promise.all(kinds.map((kind) => itemsOf(page, url, kind, key)));
  const tally = (found: Item[][]) => kinds.map((kind, index) => `${NAMES[kind]}: ${found[index]?.length}`).join(', ');
  const before = await read();
  const what = `${key === undefined ? '' : `${quote(key)} from `}the ${type ? NAMES[type] : 'cookies and web storage'} of ${url.host}`;
  if (key !== undefined && before.flat().length === 0) {
    throw new PillionError('not_found', `Nothing is stored under that key on ${url.host}. List the keys first.`);
  }
  await guarded(page, { kind: 'declared', action: `clear ${what}` }, async () => {
    for (const { cookie } of (await read()).flat()) {
      if (!cookie) continue;
      const { name, domain, path, partitionKey } = cookie;
      await send(page.tab.id, 'Network.deleteCookies', { name, domain, path, partitionKey });
    }
    for (const area of kinds) if (area !== 'cookies') await page.ask(0, 'clearStorage', { area, key });
  });
  const after = await read();
  return `cleared ${what} (${tally(before)})${after.flat().length > 0 ? `\nthe page has stored again: ${tally(after)}` : ''}`;
}
