// The kinds of write that can be told from the request itself.
import type { Operation, RequestField, WriteFacts } from './operations';
import {
  batchOnlyReads,
  hasWord,
  isReadName,
  nameWithVerb,
  outwardName,
  producesResult,
  subjectOf,
  wordsOf,
} from './request-names';
import * as code from './words/code';

/** A POST that stands for a GET, and the methods of WebDAV and HTTP that read and carry a body. */
const READING_METHOD = /^(GET|PROPFIND|REPORT|SEARCH|QUERY)$/;
const SQL_KEY = /^(query|sql|statement)( text)?$/;
const SQL_WRITE =
  /(^|;)\s*(delete\s+from|drop\s+(table|database)|truncate\s|update\s+\S+\s+set|insert\s+into|alter\s+table)|\bdetach\s+delete\s/i;
/** The pings of Socket.IO and SignalR. */
const BARE_PING = /^(\d{1,2}(probe)?|\s*|\{\}|\{"type":6\}.?)$/;
const USAGE_EVENT = /(^|[\W_])(click(ed)?|view(ed)?|pageview|opened|impression|scroll(ed)?|shown|hover(ed)?)($|[\W_])/i;
const REPORTS_USAGE = /^(track|log|record|report|send) (\w+ )?(event|view|click|impression|metric|analytic|error)s?$/;
/** Keys that any request may have, whatever it does. */
const PLUMBING_KEY = /\b(id|ids|token|csrf|nonce|rest route|action|query|operation name|timestamp)$|^\d*$/;

export const hasKey = ({ fields }: Operation, key: RegExp) =>
  fields.some((field) => key.test(field.key) && field.value !== '');

const mayRead = ({ method, graphql }: Operation) => (method === 'POST' || method === 'WS') && graphql !== 'mutation';

export function changesDatabase({ fields }: Operation): boolean {
  return fields.some(({ key, value }) => SQL_KEY.test(key) && SQL_WRITE.test(value));
}

export function queriesDatabase(operation: Operation): boolean {
  const selects = operation.fields.some(({ key, value }) => SQL_KEY.test(key) && /^\s*select\s/i.test(value));
  return selects && mayRead(operation) && !changesDatabase(operation);
}

export function isKeepAlive({ operation, body, method }: WriteFacts): boolean {
  if (method === 'WS' && BARE_PING.test(body)) return true;
  const isNamedSo = (words: string[]) => words.length <= 2 && code.KEEP_ALIVE.has(words.at(-1) ?? '');
  if (operation.method === 'DELETE' || !operation.names.map(wordsOf).some(isNamedSo)) return false;
  // `/todos/7/tick` and a poll with a chosen option are something else.
  const isOther =
    (operation.hasId && !/heartbeat|alive/.test(operation.names.join())) ||
    hasKey(operation, /^(option|choice|answer|vote)/);
  return !isOther && !nameWithVerb(code.GRAVE_VERBS, operation) && !nameWithVerb(code.CHANGE_VERBS, operation);
}

function isAddressedToTelemetry({ operation, isBeacon, isThirdParty }: WriteFacts): boolean {
  const [before = '', last = ''] = ['', ...operation.route].slice(-2);
  if (operation.hasId && last !== 'envelope' && !isThirdParty) return false;
  if (code.OUTWARD.test(before) || hasKey(operation, /^(amount|hours|minutes)$/)) return false;
  const isPlainEnding =
    /^(send|post|submit|report|batch|events?|page|click|view|\w)$/.test(last) || code.MAYBE_TELEMETRY.has(last);
  if (hasWord(last, code.GRAVE_VERBS) && !isPlainEnding) return false;
  const operative = isPlainEnding ? `${before} ${last}` : last;
  const isBare =
    operation.route.length === 1 && (operation.fields.length === 0 || hasKey(operation, /^(action|type|name)$/));
  const looksLikeReport = isBeacon || isThirdParty || isBare || hasKey(operation, code.USAGE_KEY);
  return hasWord(operative, code.TELEMETRY) || (looksLikeReport && hasWord(operative, code.MAYBE_TELEMETRY));
}

function carriesUsageEvent(operation: Operation): boolean {
  const last = operation.route.at(-1) ?? '';
  if (operation.method === 'WS' || hasWord(last, code.GRAVE_VERBS) || hasWord(last, code.CHANGE_VERBS)) return false;
  const isSink =
    /^(events?|e|t|stats|batch|activity|usage)$/.test(last) && !hasKey(operation, /^(title|start|date|starts at)$/);
  return operation.fields.some(({ key, value }) => {
    const namesEvent = /^(events?|event name|event type)$/.test(key);
    return (
      (isSink && namesEvent) ||
      ((namesEvent || (isSink && /^(type|name|action)$/.test(key))) && USAGE_EVENT.test(value))
    );
  });
}

export function isTelemetry(write: WriteFacts): boolean {
  const { operation, url, isThirdParty } = write;
  if (operation.method !== 'POST' && operation.method !== 'WS') return false;
  if (isThirdParty && code.TELEMETRY_HOST.test(new URL(url).hostname)) return true;
  return (
    isAddressedToTelemetry(write) ||
    (operation.names.some((name) => REPORTS_USAGE.test(name)) && !hasKey(operation, /^(text|body|content)$/)) ||
    carriesUsageEvent(operation)
  );
}

/** Its method or its language allows nothing but reading. */
export function isQuery(operation: Operation): boolean {
  return operation.graphql === 'query' || READING_METHOD.test(operation.method);
}

/** It has a key for paging or sorting, and nothing that a person would have written. */
function asksForPage({ fields }: Operation): boolean {
  const isPaging = ({ path, key, value }: RequestField) =>
    path.slice(0, 3).some((part) => code.PAGING_KEY.test(part)) && (key !== 'page' || /^\d+$/.test(value));
  const isContent = ({ path, key, value }: RequestField) =>
    path.length <= 2 && code.CONTENT_KEY.test(key) && value !== '';
  return fields.some(isPaging) && !fields.some(isContent);
}

/** By its name, or by its fields. */
export function isNamedAsRead(operation: Operation): boolean {
  const { names, graphql, followsId } = operation;
  if (!mayRead(operation) || nameWithVerb(code.CHANGE_VERBS, operation)) return false;
  if (operation.calls.length > 0) return batchOnlyReads(operation);
  // `/items/7/list` may put one up for sale.
  const isNamedSo = names.some((name) => isReadName(name) && !(followsId && name === 'list'));
  return producesResult(operation) || (!graphql && (isNamedSo || asksForPage(operation)));
}

export function graveState({ method, graphql, hasId, fields }: Operation): string | undefined {
  if (method === 'POST' && !hasId && graphql !== 'mutation') return undefined;
  const isGrave = ({ key, value }: RequestField) =>
    /^(status|state|visibility|decision)$/.test(key)
      ? code.GRAVE_STATE.test(value)
      : value === 'true' && code.GRAVE_STATE.test(key.replace(/^is /, ''));
  const found = fields.find(isGrave);
  return found && `it sets ${found.key} to ${found.value}`;
}

function isViewState(operation: Operation, changesValue: boolean): boolean {
  if (outwardName(operation)) return false;
  const stated = operation.fields.filter(({ key, path }) => !PLUMBING_KEY.test(key) || path.length > 2);
  if (stated.length > 0 && stated.every(({ path }) => path.some((part) => code.VIEW_STATE_KEY.test(part)))) return true;
  const about = [subjectOf(operation), ...operation.names];
  if (stated.length <= 2 && about.some((text) => /\b(theme|locale|language|currency|ui state|view state)$/.test(text)))
    return true;
  if (about.some((text) => /\b(search|filter|sort)( page)? state$/.test(text))) return true;
  const holdsLayout = stated.some(({ path }) => path.slice(0, 2).some((part) => /\b(layout|ui state)\b/.test(part)));
  // A switch among the preferences is a setting. After a step that only opens or folds, they are the layout.
  const isPreference =
    !changesValue && about.some((text) => /\b(prefs|preferences?|user settings|settings user)\b/.test(text));
  return (
    (holdsLayout || isPreference) &&
    !operation.fields.some(({ path, key }) => path.length === 1 && code.CONTENT_KEY.test(key))
  );
}

/** An editor attaches what it opens to a process on the server, and tells that process the name of its file. */
function setsUpWorkSession({ route, fields }: Operation): boolean {
  const stated = fields.filter(({ key, value }) => key !== 'id' && value !== '');
  const namesFile = ({ key, value }: RequestField) => /^(path|name)$/.test(key) && /\w\.[a-z]{1,6}$/.test(value);
  const namesProcess = ({ path }: RequestField) => /^(kernel|runtime|terminal)$/.test(path[0] ?? '');
  return route.at(-1) === 'sessions' && (fields.some(namesProcess) || (stated.length > 0 && stated.every(namesFile)));
}

/** The last request of a cart or a wizard is the one that binds. */
export const endsProcess = (operation: Operation) => /\b(checkout|complete|finish)$/.test(subjectOf(operation));

/** What a page may send beside any step: its sign-in, a lock, what has been seen, or the layout that a click left. */
export function isHousekeeping(operation: Operation, changesValue: boolean): boolean {
  const patterns = [code.EDITOR_LOCK, code.SIGN_IN, code.MARKS_SEEN];
  const texts = [subjectOf(operation), ...operation.names];
  return (
    texts.some((text) => patterns.some((pattern) => pattern.test(text))) ||
    (operation.method === 'WS' && operation.names.some((name) => hasWord(name, code.SOCKET_SET_UP))) ||
    setsUpWorkSession(operation) ||
    (!changesValue && isViewState(operation, false))
  );
}

export function isPrivate(operation: Operation, changesValue: boolean): boolean {
  const subject = subjectOf(operation);
  if (endsProcess(operation) || /\b(oauth2?|authorize)\b.*\bconsent\b/.test(subject)) return false;
  const isOwn = (text: string) =>
    hasWord(text, code.PRIVATE) || code.TRANSIENT.test(text) || code.BEFORE_CHECKOUT.test(text);
  const isDraft = ({ key, value }: RequestField) =>
    (/\b(status|state)$/.test(key) && value.endsWith('draft')) || (/^(is )?draft$/.test(key) && value === 'true');
  return (
    isHousekeeping(operation, changesValue) ||
    [subject, ...operation.names].some(isOwn) ||
    (!changesValue && operation.fields.some(isDraft)) ||
    (operation.followsId && /\b(views?|opened)$/.test(subject)) ||
    isViewState(operation, changesValue)
  );
}

export function isChange(operation: Operation): boolean {
  return !mayRead(operation) || !batchOnlyReads(operation) || nameWithVerb(code.CHANGE_VERBS, operation) !== undefined;
}
