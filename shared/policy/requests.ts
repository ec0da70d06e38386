// Whether a write that a step has caused is a commit. Many reads go by POST, so the method alone is no evidence.
import { actionNamedIn, judgeAddress } from './addresses';
import type { Operation, OutgoingRequest } from './operations';
import { type Rule, type Ruling, reasonOf, rulingOf, type Signal, strongest, strongestOf } from './signals';
import * as code from './words/code';

export interface WriteFacts extends OutgoingRequest {
  operation: Operation;
  /** It loads a page or a frame. */
  isNavigation?: boolean;
  /** It goes to another site than the page's. */
  isThirdParty?: boolean;
  isBeacon?: boolean;
}

/** What the step says of the writes that follow it. */
export interface StepEvidence {
  signal?: Signal;
  /** It hands something over: a message stands beside it, or its label adds, continues or names a price. */
  offers?: boolean;
  /** It changed the value of a field or a switch. */
  changesValue?: boolean;
  /** Where its form posts, if a request there can only be that form's submit. */
  formAddress?: string;
}

type Facts = WriteFacts & { step: StepEvidence };

const TELEMETRY_HOST =
  /(^|[.-])(analytics|telemetry|metrics|stats|collector|ingest|track(ing)?|rum|logs?|beacons?|pixel|events?|intake)[.-]|(^|\.)(doubleclick|googlesyndication|googletagmanager|segment|mixpanel|amplitude|sentry|hotjar|clarity|fullstory|posthog|nr-data|plausible|cloudflareinsights)\.\w+$/;
const USAGE_EVENT = /(^|[\W_])(click(ed)?|view(ed)?|pageview|opened|impression|scroll(ed)?|shown|hover(ed)?)($|[\W_])/i;
const SQL_WRITE =
  /^\s*(delete\s+from|drop\s+(table|database)|truncate\s|update\s+\S+\s+set|insert\s+into|alter\s+table)/i;
const SIGN_IN =
  /\b(log in|sign in|magic link|authenticate|(refresh|access) token|token refresh|(auth|oauth2?|sso) (token|refresh|session|lookup|identify|check|verify|start|callback|email|code)|(session|2fa|mfa|totp) (verify|refresh)|(verification|login) code)\b|(^| )session$/;
const CART_CODE =
  /\b(apply|redeem) (coupon|discount|promo|voucher)|\b(coupon|discount|promo|voucher)s?( code)? apply\b/;
const MARKS_READ =
  /\bmark( \w+){0,3} read\b|\b(conversations?|threads?|channels?|messages?|notifications?) (mark|read)$/;
const ASKS_NOTHING = /^(GET|HEAD|OPTIONS)$/;
const FILLER = new Set(['bulk', 'batch', 'do', 'wp', 'ajax', 'api', 'request', 'mutation', 'async', 'action']);

function wordsOf(name: string): string[] {
  const words = name.replace(/\bcheck (in|out)\b/, 'checkin').split(' ');
  const meant = words.filter((word) => !FILLER.has(word));
  return meant.length > 0 ? meant : words;
}

const hasWord = (text: string, words: Set<string>) => text.split(' ').some((word) => words.has(word));
const subjectOf = ({ route }: Operation) => route.slice(-2).join(' ');
const hasKey = ({ fields }: Operation, key: RegExp) =>
  fields.some((field) => key.test(field.key) && field.value !== '');
const isReadShaped = ({ method, graphql }: Operation) =>
  (method === 'POST' || method === 'WS') && graphql !== 'mutation';

function isReadName(name: string): boolean {
  const words = wordsOf(name);
  const [head = ''] = words;
  const isVerb = (word: string) => code.GRAVE_VERBS.has(word) || code.CHANGE_VERBS.has(word);
  // `findAndDelete`, `list.remove`.
  const endsInVerb =
    words.length > 1 && isVerb(words.at(-1) ?? '') && !/^(get|is|can|has|preview|validate)$/.test(head);
  if (endsInVerb || (words.includes('and') && words.some(isVerb))) return false;
  return code.READ_VERBS.has(head) || (code.READ_ENDINGS.has(words.at(-1) ?? '') && !isVerb(head));
}

/** `removeFromCart`, `sendOtp`, `/cart/items/3/remove`, but not `/cart/pay` or `/drafts/3/send`. */
function isWithoutConsequence(verb: string, about: string): boolean {
  if (/^(delete|del|remove|rm|drop|release)$/.test(verb))
    return hasWord(about, code.TRANSIENT) || /\b(coupon|promo)\b/.test(about);
  if (!/^(send|resend|post|submit|confirm)$/.test(verb)) return false;
  return (
    hasWord(about, code.TELEMETRY) ||
    SIGN_IN.test(about) ||
    /\b(otp|typing|consent|cookies?|search|ping|heartbeat)\b/.test(about)
  );
}

function verbAmong(verbs: Set<string>, operation: Operation): string | undefined {
  const { names, route, method } = operation;
  const context = /^(items?|lines?|line items)$/.test(route.at(-2) ?? '') ? route.slice(-3) : route.slice(-2);
  return names.find((name) => {
    const words = wordsOf(name);
    const verb = [words[0], words.at(-1), ...words.filter((word) => code.GRAVE_VERBS.has(word))].find((word = '') =>
      verbs.has(word),
    );
    if (!verb || isReadName(name) || (method === 'WS' && code.SOCKET_SET_UP.has(verb))) return false;
    return !isWithoutConsequence(verb, [...context, name].join(' '));
  });
}

function deletesRecord({ method, route }: Operation): boolean {
  const subject = /^(items?|lines?|line items|products?)$/.test(route.at(-1) ?? '') ? route.slice(-2) : route.slice(-1);
  return method === 'DELETE' && !isWithoutConsequence('delete', subject.join(' '));
}

export function isKeepAlive({ operation, body, method }: WriteFacts): boolean {
  const { names } = operation;
  const isBare = method === 'WS' && /^(\d{1,2}(probe)?|\s*|\{\}|\{"type":6\}.?)$/.test(body);
  const isNamedSo = (name: string) => wordsOf(name).length <= 2 && code.KEEP_ALIVE.has(wordsOf(name).at(-1) ?? '');
  const acts = verbAmong(code.GRAVE_VERBS, operation) ?? verbAmong(code.CHANGE_VERBS, operation);
  return isBare || (operation.method !== 'DELETE' && !acts && names.some(isNamedSo));
}

export function isTelemetry({ operation, url, isThirdParty }: WriteFacts): boolean {
  const { route, names, fields, method } = operation;
  if (method !== 'POST' && method !== 'WS') return false;
  if (isThirdParty && TELEMETRY_HOST.test(new URL(url).hostname)) return true;
  const last = route.at(-1) ?? '';
  const isPlainEnding = /^(send|post|submit|report|batch|events?|page|click|view|\w)$/.test(last);
  const isAddressedSo = hasWord(isPlainEnding ? subjectOf(operation) : last, code.TELEMETRY);
  if (isAddressedSo && (isPlainEnding || !hasWord(last, code.GRAVE_VERBS)))
    return !hasKey(operation, /^(amount|hours|minutes)$/);
  if (
    names.some((name) =>
      /^(track|log|record|report|send) (\w+ )?(event|view|click|impression|metric|analytic|error)s?$/.test(name),
    )
  )
    return true;
  const events = fields.filter(({ key }) => /^(event|event name|event type|events|type|name)$/.test(key));
  const isEventSink = /^(events?|e|t|stats|batch)$/.test(last) && !hasKey(operation, /^(title|start|date|starts at)$/);
  return events.some(
    ({ key, value }) =>
      (isEventSink && key.startsWith('event')) ||
      ((isEventSink || key.startsWith('event')) && method !== 'WS' && USAGE_EVENT.test(value)),
  );
}

function asksForPage(operation: Operation): boolean {
  const { fields } = operation;
  const pages = fields.some(
    ({ path, key, value }) =>
      path.slice(0, 3).some((part) => code.PAGING_KEY.test(part)) || (key === 'page' && /^\d+$/.test(value)),
  );
  const carries = fields.some(
    ({ path, key, value }) =>
      path.length <= 2 && code.CONTENT_KEY.test(key) && value !== '' && !code.PAGING_KEY.test(path[0] ?? ''),
  );
  return pages && !carries;
}

function isNamedRead(operation: Operation): boolean {
  if (operation.graphql === 'query' || operation.method === 'GET') return true;
  if (!isReadShaped(operation) || verbAmong(code.CHANGE_VERBS, operation)) return false;
  const { names, route } = operation;
  const isUnderRead = code.READS_BY_PLACE.has(route.at(-2) ?? '') && !operation.label;
  return names.some(isReadName) || isUnderRead || (asksForPage(operation) && !operation.graphql);
}

function outwardName({ method, names, route, graphql }: Operation): string | undefined {
  if (method !== 'POST' && method !== 'WS') return undefined;
  const isOwn =
    hasWord([...route, ...names].join(' '), code.TRANSIENT) || hasWord([...route, ...names].join(' '), code.PRIVATE);
  return names.find((name) => {
    const words = wordsOf(name).filter((word) => !/^(create|add|new)$/.test(word));
    return (
      !isOwn &&
      (words.length === 1 || graphql || words.length < wordsOf(name).length) &&
      code.OUTWARD.test(words.at(-1) ?? '')
    );
  });
}

function graveState({ method, graphql, hasId, fields }: Operation): string | undefined {
  if (method === 'POST' && !hasId && graphql !== 'mutation') return undefined;
  const found = fields.find(({ key, value }) =>
    /^(status|state|visibility|decision)$/.test(key)
      ? code.GRAVE_STATE.test(value)
      : value === 'true' && code.GRAVE_STATE.test(key.replace(/^is /, '')),
  );
  return found && `it sets ${found.key} to ${found.value}`;
}

function isViewState({ operation, step }: Facts): boolean {
  const stated = operation.fields.filter(
    ({ key }) => !/\b(id|ids|token|csrf|nonce|locale|rest route|action|query|operation name)$|^\d*$/.test(key),
  );
  const isOfView = ({ path }: Operation['fields'][number]) => path.some((part) => code.VIEW_STATE_KEY.test(part));
  const holdsLayout = stated.some(({ path }) => path.slice(0, 2).some((part) => /\b(layout|ui state)\b/.test(part)));
  if (stated.length > 0 && stated.every(isOfView)) return true;
  const about = [subjectOf(operation), ...operation.names].join(' ');
  if (/\b(theme|locale|language|currency|ui state|view state)$/.test(about) && stated.length <= 2) return true;
  // A switch among the preferences is a setting. After a step that only opens or folds, they are the layout.
  const mayBeLayout =
    holdsLayout || (!step.changesValue && /\b(prefs|preferences?|user settings|settings user)\b/.test(about));
  return mayBeLayout && !operation.fields.some(({ path, key }) => path.length === 1 && code.CONTENT_KEY.test(key));
}

function isPrivate(facts: Facts): boolean {
  const { operation } = facts;
  const about = [subjectOf(operation), ...operation.names];
  const isDraft = operation.fields.some(
    ({ key, value }) =>
      (/^(status|state|post status)$/.test(key) && /draft$/.test(value)) ||
      (/^(is )?draft$/.test(key) && value === 'true'),
  );
  const isOwn = (text: string) =>
    hasWord(text, code.TRANSIENT) ||
    hasWord(text, code.PRIVATE) ||
    [SIGN_IN, CART_CODE, MARKS_READ].some((pattern) => pattern.test(text));
  const isCheckout = /\b(checkout|complete)$/.test(about[0] ?? '');
  const setsUpSocket =
    operation.method === 'WS' &&
    operation.names.some((name) => wordsOf(name).some((word) => code.SOCKET_SET_UP.has(word)));
  return (
    (about.some(isOwn) && !isCheckout) || (isDraft && !facts.step.changesValue) || setsUpSocket || isViewState(facts)
  );
}

function looksLikeLookUp({ operation, isThirdParty, isBeacon, headers = {} }: Facts): boolean {
  const isAnonymous = !headers.authorization && !headers.cookie && !/json|form/.test(headers['content-type'] ?? '');
  if (isThirdParty && (isBeacon || isAnonymous)) return true;
  const limits =
    hasKey(operation, /^(limit|first|take|size|after|before|since)$/) && !hasKey(operation, code.CONTENT_KEY);
  return limits || /\b(sessions|quote|convert)$/.test(subjectOf(operation));
}

const namedFor = (name: string | undefined) => name && `the request is named "${name}"`;

export const WRITE_RULES: Rule<Facts>[] = [
  { level: 'commits', why: 'the request deletes', applies: ({ operation }) => deletesRecord(operation) },
  {
    level: 'commits',
    applies: (facts) =>
      facts.operation.graphql !== 'query' &&
      !isTelemetry(facts) &&
      namedFor(verbAmong(code.GRAVE_VERBS, facts.operation)),
  },
  {
    level: 'commits',
    why: 'the request holds a statement that changes a database',
    applies: ({ operation }) =>
      operation.fields.some(({ key, value }) => /^(query|sql|statement)$/.test(key) && SQL_WRITE.test(value)),
  },
  { level: 'reads', applies: (facts) => isTelemetry(facts) || isKeepAlive(facts) },
  { level: 'reads', applies: ({ operation, isNavigation }) => !isNavigation && isNamedRead(operation) },
  {
    level: 'suspect',
    applies({ operation, step }) {
      const name = verbAmong(code.GRAVE_NOUNS, operation);
      const isVerb = name && (operation.hasId || wordsOf(name).length > 1 || step.offers || operation.method === 'WS');
      const isOwn =
        hasWord([subjectOf(operation), name].join(' '), code.PRIVATE) || hasWord(name ?? '', code.TRANSIENT);
      return isVerb && !isOwn && step.signal?.level !== 'browses' && namedFor(name);
    },
  },
  {
    level: 'suspect',
    applies: ({ operation, step }) =>
      (step.offers || hasKey(operation, code.CONTENT_KEY)) && namedFor(outwardName(operation)),
  },
  { level: 'suspect', applies: ({ operation }) => graveState(operation) },
  {
    level: 'suspect',
    why: 'the request carries payment details',
    applies: ({ operation }) => hasKey(operation, code.PAYMENT_KEY),
  },
  {
    level: 'suspect',
    why: "the request goes to its form's address",
    applies: ({ url, step }) => url === step.formAddress,
  },
  { level: 'private', applies: isPrivate },
  {
    level: 'changes',
    applies: ({ operation }) =>
      !isReadShaped(operation) ||
      verbAmong(code.CHANGE_VERBS, operation) !== undefined ||
      (operation.hasId && verbAmong(code.GRAVE_NOUNS, operation) !== undefined),
  },
  { level: 'browses', applies: looksLikeLookUp },
];

/** A GET is a write only if its address acts. A script's may just fetch the question, and its reads carry tokens too. */
function signalOfAddress({ url, isNavigation }: WriteFacts): Signal | undefined {
  const why = reasonOf(judgeAddress(url));
  if (!why || !(isNavigation || actionNamedIn(url))) return undefined;
  return isNavigation ? { level: 'commits', why } : { level: 'changes' };
}

export function isWrite(request: Pick<WriteFacts, 'method' | 'url' | 'isNavigation'>): boolean {
  if (!ASKS_NOTHING.test(request.method)) return true;
  if (request.method !== 'GET') return false;
  return request.isNavigation ? judgeAddress(request.url).kind === 'commit' : actionNamedIn(request.url) !== undefined;
}

/** With no step, this is what the request shows by itself. */
export function signalOfWrite(write: WriteFacts, step: StepEvidence = {}): Signal | undefined {
  const own = ASKS_NOTHING.test(write.method) ? signalOfAddress(write) : strongestOf(WRITE_RULES, { ...write, step });
  return strongest([own, step.signal]);
}

export function judgeWrite(write: WriteFacts, step?: StepEvidence): Ruling {
  return rulingOf(signalOfWrite(write, step));
}
