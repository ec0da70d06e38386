import { messageOf, PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import type { ArgsOf } from '#shared/tools/contract';
import type { network } from '#shared/tools/extras';
import type { Page } from '../../../clients/page';
import { resolveSecrets } from '../../../guard/secrets';
import type { Handler } from '../../handler';
import { withAnyPage } from '../any-page';
import { enableNetwork } from '../../../network/network-domain';
import { withinBudget } from '../reply';
import { leaveFor, requireEval } from '../scripts/permission';
import { isInert } from './mocks';
import { shaping } from './setting';
import { canonicalBlock, type Mock, type Shaping, urlPattern } from './shaping';

type Args = ArgsOf<typeof network>;

const MOST_ENTRIES = 100;
const HEADER = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:[ \t]*([^\0\r\n]*?)\s*$/;
/** These would make a request do something other than what the guard saw, or pass for one that the site made. */
const RESERVED_HEADER =
  /^(host|origin|cookie|content-length|transfer-encoding|sec-.*|proxy-.*|x-(http-)?method(-override)?|x-(original|rewrite)-ur[il])$/;

export const networkHandler: Handler<typeof network> = (args, call) =>
  withAnyPage(call, { tab: args.tab, orOpen: true }, async (page) => {
    const next = await merged(page, args.reset ? undefined : shaping.get(page.tab.id), args);
    if (next.block.length + next.headers.length + next.mocks.length > MOST_ENTRIES) {
      throw new PillionError('too_large', `A tab takes ${MOST_ENTRIES} blocks, headers and mocks. Use * or reset.`);
    }
    // Fails here, with the reason, if the debugger is refused.
    if (args.mock?.length || args.offline || (args.throttle && next.throttle))
      await enableNetwork({ tabId: page.tab.id });
    const lines = describe(next);
    await shaping.set(page.tab, lines.length > 0 ? next : undefined).catch((error: unknown) => {
      if (error instanceof PillionError) throw error;
      throw new PillionError(
        'bad_args',
        `The browser refused that, so nothing has changed: ${quote(messageOf(error))}`,
      );
    });
    if (lines.length === 0) return `${page.tab.name} network: normal`;
    return withinBudget(
      [`${page.tab.name} network, for requests from now on:`, ...lines].join('\n'),
      undefined,
      'all are in force',
    );
  });

/** Lists add to what is set, and an empty one clears it. */
async function merged(page: Page, current: Shaping | undefined, args: Args): Promise<Shaping> {
  const add = <Item>(old: Item[] | undefined, given: Item[] | undefined, keyOf: (item: Item) => string) =>
    given?.length === 0
      ? []
      : [...new Map([...(old ?? []), ...(given ?? [])].map((item) => [keyOf(item), item])).values()];
  const headers = args.headers && (await Promise.all(args.headers.map((line) => headerFrom(page, line))));
  const mocks = args.mock && (await Promise.all(args.mock.map((given) => mockFrom(page, given))));
  return {
    block: add(current?.block, args.block?.map(canonicalBlock).map(nonEmpty), String),
    headers: add(current?.headers, headers, ({ origin, name }) => `${origin} ${name}`),
    mocks: add(current?.mocks, mocks, ({ url }) => url),
    throttle: args.throttle === 'none' ? undefined : (args.throttle ?? current?.throttle),
    offline: args.offline ?? current?.offline,
  };
}

function nonEmpty(pattern: string): string {
  if (pattern) return pattern;
  throw new PillionError('bad_args', 'A URL pattern is empty. Give part of a URL, or * for all.');
}

async function headerFrom(page: Page, line: string): Promise<Shaping['headers'][number]> {
  const [, given, value] = HEADER.exec(line) ?? [];
  if (!given || !value) throw new PillionError('bad_args', 'Give each header as "Name: value", on one line.');
  const name = given.toLowerCase();
  if (RESERVED_HEADER.test(name.replaceAll('_', '-'))) {
    const instead = name === 'cookie' ? ' Set cookies with storage.' : '';
    throw new PillionError(
      'not_allowed',
      `${name} cannot be set, since it could take a request round the guard.${instead}`,
    );
  }
  const { url } = await page.info();
  if (!url.startsWith('http'))
    throw new PillionError('no_tab', "Headers go to the tab's own origin. Navigate there first.");
  return { origin: new URL(url).origin, name, value: await resolveSecrets(page, 0, value) };
}

async function mockFrom(page: Page, given: NonNullable<Args['mock']>[number]): Promise<Mock> {
  const { url, status = 200, body = '' } = given;
  if (!Number.isInteger(status) || status < 200 || status > 599) {
    throw new PillionError('bad_args', "A mock's status is a whole number from 200 to 599.");
  }
  const type = given.contentType?.trim() ?? (/^\s*[[{]/.test(body) ? 'application/json' : 'text/plain');
  if (!/^[\w.+-]+\/[ -~]+$/.test(type)) throw new PillionError('bad_args', 'Give contentType as in application/json.');
  if (!isInert(type)) {
    const what = 'A mock that is neither JSON nor plain text can run script, so it';
    requireEval(page.call, what);
    if ((await leaveFor(page.call.settings, [(await page.info()).url])) !== 'free') {
      throw new PillionError('not_allowed', `${what} is refused while the person keeps this site on ask or read-only.`);
    }
  }
  const contentType = type.includes(';') || !/^text\/|javascript/.test(type) ? type : `${type}; charset=utf-8`;
  return { url: nonEmpty(urlPattern(url)), status, body, contentType };
}

function describe({ block, headers, mocks, throttle, offline }: Shaping): string[] {
  return [
    ...(offline ? ['offline'] : []),
    ...(throttle ? [`throttled to ${throttle}`] : []),
    ...(block.length > 0 ? [`blocked: ${block.join(', ')}`] : []),
    ...headers.map(({ name, origin }) => `header ${name} to ${origin}`),
    ...mocks.map(({ url, status, contentType }) => `mock ${url}: ${status} ${contentType.split(';')[0]}`),
  ];
}
