// What became of each write that a step caused, and which of that the agent has been told.
import { operationOf, routeOf } from '#shared/policy/operations';
import type { Write } from '#shared/protocol/results';
import { loadOf } from '../browser/loading';
import { bodyTextOf, type RequestRecord, requestsOf } from '../browser/requests';
import { tabActivity } from '../browser/watched-tabs';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Cause } from './causes';

const WRITES_FOLLOWED = 50;

/** The writes whose end the agent has not been told, with the state that it has been told, if any. */
const followedOf = ownedState((_tab: ClientTab) => new Map<RequestRecord, Write['state'] | undefined>());
const labels = new WeakMap<RequestRecord, string | undefined>();

/** The query is left out, since it may hold tokens. */
export function routeFor(tab: ClientTab, url: string): string {
  const { host } = new URL(url);
  return (loadOf(tab.id).committedUrl?.split('/')[2] === host ? '' : host) + routeOf(url);
}

function stateOf({ isUnsent, method, status, error }: RequestRecord): Write['state'] {
  if (isUnsent) return 'held';
  if (error === 'net::ERR_BLOCKED_BY_CLIENT') return 'blocked';
  if (status !== undefined || method === 'WS') return 'answered';
  return error ? 'cut_off' : 'unanswered';
}

export function writeOf(tab: ClientTab, record: RequestRecord): Write {
  const { method, url, status, error } = record;
  if (!labels.has(record)) labels.set(record, operationOf({ method, url, body: bodyTextOf(record) }).label);
  const state = stateOf(record);
  return {
    method,
    route: routeFor(tab, url),
    operation: labels.get(record),
    status: state === 'answered' ? status : undefined,
    state,
    reason: state === 'cut_off' || state === 'blocked' ? error : undefined,
  };
}

function follow(tab: ClientTab, record: RequestRecord, told?: Write['state']): void {
  const followed = followedOf(tab);
  followed.set(record, told);
  for (const oldest of followed.keys()) if (followed.size > WRITES_FOLLOWED) followed.delete(oldest);
}

/** `isNews`: it is worth telling even if it comes after its call has answered. */
export function noteCaused(cause: Cause, record: RequestRecord, { isNews }: { isNews: boolean }): void {
  const { tab } = cause.page;
  if (record.method === 'WS') requestsOf(tab.id).push(record);
  if (!isNews) return;
  record.isCaused = true;
  follow(tab, record);
  if (!cause.permission) return;
  const keep = () => cause.permission?.setWrites(cause.writes.map((each) => writeOf(tab, each)));
  cause.writes.push(record);
  keep();
  if (record.endedAt) return;
  const ended = new AbortController();
  const keepEnd = () => {
    if (!record.endedAt) return;
    ended.abort();
    keep();
  };
  tabActivity.on(keepEnd, AbortSignal.any([ended.signal, tab.ended]));
}

export function noteUnsent(tab: ClientTab, record: RequestRecord): void {
  record.isUnsent = true;
  tabActivity.emit(tab.id);
}

/** A released request goes on as the next hop of a redirect, and a socket's message as itself. */
export function noteReleased(cause: Cause, held: RequestRecord): void {
  held.wasReleased = true;
  const now = Date.now();
  const next =
    held.method === 'WS'
      ? { ...held, isUnsent: false, wasReleased: false, startedAt: now, endedAt: now }
      : requestsOf(cause.page.tab.id).findLast((record) => record.id === held.id && record !== held);
  if (next) noteCaused(cause, next, { isNews: true });
}

/** For the writes that a reply lists. */
export function noteTold(tab: ClientTab, records: RequestRecord[]): void {
  for (const record of records) {
    if (stateOf(record) === 'unanswered') follow(tab, record, 'unanswered');
    else followedOf(tab).delete(record);
  }
}

/** Writes that no reply has listed, and the ends of those that were listed as unanswered. */
export function takeWriteNews(tab: ClientTab): Write[] {
  const news = [...followedOf(tab)].flatMap(([record, told]) => (stateOf(record) === told ? [] : record));
  noteTold(tab, news);
  return news.map((record) => ({ ...writeOf(tab, record), isEarlier: true }));
}
