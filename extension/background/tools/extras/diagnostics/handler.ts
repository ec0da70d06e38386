import { PillionError } from '#shared/protocol/errors';
import { counted } from '#shared/text/counted';
import { compilePattern } from '#shared/text/pattern';
import { estimateTokens } from '#shared/text/tokens';
import type { ArgsOf } from '#shared/tools/contract';
import type { diagnostics } from '#shared/tools/extras';
import { isAttached } from '../../../browser/debugger';
import type { RequestRecord } from '../../../browser/requests';
import { within } from '../../../browser/time';
import type { ClientTab } from '../../../clients/client';
import { ownedState } from '../../../clients/owner';
import type { Page } from '../../../clients/page';
import type { Handler } from '../../handler';
import { withAnyPage } from '../any-page';
import { budgetOf, privateValues, withinBudget } from '../reply';
import { listenClosely } from './bodies';
import { consoleOf } from './console-log';
import { type Entry, entriesOf, isRequest } from './entries';
import { requestDetail } from './request-detail';

type Args = ArgsOf<typeof diagnostics>;

const LEVELS = { error: ['error'], warning: ['error', 'warning'], all: ['error', 'warning', 'log'] };
const LISTEN_MS = 3000;
const FOOTER_TOKENS = 25;

interface Looks {
  /** By filter, what it has shown or passed over. A look through one filter uses up nothing for another. */
  seen: Map<string, WeakSet<Entry['record']>>;
  names: WeakMap<RequestRecord, string>;
  lastNumber: number;
}

const looksOf = ownedState((_: ClientTab): Looks => ({ seen: new Map(), names: new WeakMap(), lastNumber: 0 }));

export const diagnosticsHandler: Handler<typeof diagnostics> = (args, call) =>
  withAnyPage(call, { tab: args.tab }, async (page) => {
    const { tab } = page;
    const own = looksOf(tab);
    if (isAttached(tab.id)) await within(listenClosely(tab), LISTEN_MS, call.signal);
    else call.notes.add('the console cannot be read while the browser refuses its debugger here');
    const known = await privateValues(page);
    const entries = await entriesOf(page, known);
    if (args.request === undefined) return report(page, entries, own, args);

    const name = args.request.trim().replace(/^r?/i, 'r');
    const requests = entries.map(({ record }) => record).filter(isRequest);
    const record = requests.find((each) => own.names.get(each) === name);
    if (!record) throw new PillionError('not_found', `${tab.name} has no such request. List them with level: all.`);
    return withinBudget(await requestDetail(page, name, record, known), args.maxTokens, 'raise maxTokens');
  });

function report(page: Page, all: Entry[], own: Looks, { type, search, history, maxTokens, ...args }: Args): string {
  const level = args.level ?? (search ? 'all' : 'error');
  const filter = JSON.stringify([level, type, search]);
  const earlier = history ? undefined : own.seen.get(filter);
  const seen = earlier ?? new WeakSet();
  own.seen.set(filter, seen);

  const fresh = all.filter(({ record }) => !seen.has(record) && (!type || isRequest(record) === (type === 'network')));
  const pattern = search ? compilePattern(search) : undefined;
  const wanted = new Set(
    fresh.filter((entry) => LEVELS[level].includes(entry.level) && (!pattern || pattern.find(entry.text()))),
  );
  // A request that is under way may yet fail.
  const use = ({ record }: Entry) => (!isRequest(record) || record.endedAt) && seen.add(record);
  fresh.filter((entry) => !wanted.has(entry)).forEach(use);

  const lines = [`${page.tab.name} ${headline(fresh, type)}${earlier ? ' since the last look' : ''}`];
  if (pattern) lines[0] += `; ${wanted.size} found`;
  const groups = grouped([...wanted]);
  let room = budgetOf(maxTokens) - estimateTokens(lines.join('')) - FOOTER_TOKENS;
  let shown = 0;
  for (const [latest, ...repeats] of groups) {
    const isNewPage = latest.earlierPage !== groups[shown - 1]?.[0].earlierPage;
    const heading = isNewPage ? `earlier, on ${latest.earlierPage}:\n` : '';
    const line = `${heading}${nameOf(latest, own)}${latest.text()}${repeats.length > 0 ? ` ×${repeats.length + 1}` : ''}`;
    room -= estimateTokens(line) + 1;
    if (room < 0 && shown > 0) break;
    lines.push(line);
    [latest, ...repeats].forEach(use);
    shown++;
  }
  const { dropped } = consoleOf(page.tab.id);
  if (shown < groups.length)
    lines.push(`${groups.length - shown} more: call again${history ? ' without history' : ''}`);
  else if (dropped > 0 && !earlier) lines.push(`${dropped} older console lines were not kept`);
  return lines.join('\n');
}

function headline(entries: Entry[], type: Args['type']): string {
  const count = (test: (entry: Entry) => boolean) => entries.filter(test).length;
  const requests = count(({ record }) => isRequest(record));
  const [errors, warnings] = [count(({ level }) => level === 'error'), count(({ level }) => level === 'warning')];
  const among = [
    ...(type === 'console' ? [] : [counted(requests, 'request')]),
    ...(type === 'network' ? [] : [counted(entries.length - requests, 'console line')]),
  ];
  return `${counted(errors, 'error')}${warnings > 0 ? `, ${counted(warnings, 'warning')}` : ''} in ${among.join(' and ')}`;
}

/** Repeats together, the latest of each first. The page on show comes before earlier ones. */
function grouped(entries: Entry[]): [Entry, ...Entry[]][] {
  const groups = new Map<string, [Entry, ...Entry[]]>();
  for (const entry of entries) {
    const key = `${entry.earlierPage} ${entry.text()}`;
    groups.set(key, [entry, ...(groups.get(key) ?? [])]);
  }
  const pages = [...new Set([undefined, ...entries.map(({ earlierPage }) => earlierPage).reverse()])];
  return [...groups.values()].sort(([a], [b]) => pages.indexOf(a.earlierPage) - pages.indexOf(b.earlierPage));
}

function nameOf({ record }: Entry, own: Looks): string {
  if (!isRequest(record)) return '';
  if (!own.names.has(record)) own.names.set(record, `r${++own.lastNumber}`);
  return `${own.names.get(record)} `;
}
