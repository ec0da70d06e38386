// What the names of an operation say that it does.
import type { Operation } from './operations';
import * as code from './words/code';

const FILLER = new Set(['bulk', 'batch', 'do', 'wp', 'ajax', 'api', 'request', 'mutation', 'async', 'action']);
/** `/carts/mine/items`, `/carts/c7/items` */
const STANDS_FOR_ID = /^(mine|current|active|[a-z]\d)$/;
const ITEMS = /^(items?|lines?|entries|line items|products?)$/;
/** After these a verb is only asked about: `canDelete`, `previewRefund`. */
const ASKS_ABOUT = /^(get|is|can|has|preview|validate)$/;
const HANDLER = /^(?:button|btn|action|on click) (\w+) ?(.*)/;
const PRODUCES = /^(run|generate|create|start|apply|execute|exec|submit|make|new)$/;

export function wordsOf(name: string): string[] {
  const words = name.replace(/\bcheck (in|out)\b/, 'checkin').split(' ');
  const meant = words.filter((word) => !FILLER.has(word));
  return meant.length > 0 ? meant : words;
}

export const hasWord = (text: string, words: Set<string>) => text.split(' ').some((word) => words.has(word));

const withoutIds = (route: string[]) =>
  route.filter((part, index) => index === route.length - 1 || !STANDS_FOR_ID.test(part));

/** The end of its address: `drafts send`. */
export function subjectOf(operation: Operation): string {
  const route = withoutIds(operation.route);
  return route.slice(ITEMS.test(route.at(-2) ?? '') ? -3 : -2).join(' ');
}

const isVerb = (word = '') => code.GRAVE_VERBS.has(word) || code.CHANGE_VERBS.has(word);

/** `getOrder`, `payments/list`, but not `deleteList` or `findAndDelete`. */
export function isReadName(name: string): boolean {
  const words = wordsOf(name);
  const [head = ''] = words;
  const endsInVerb = words.length > 1 && isVerb(words.at(-1)) && !ASKS_ABOUT.test(head);
  if (endsInVerb || (words.includes('and') && words.some(isVerb))) return false;
  // By itself, `check` may tick something off.
  if (words.length === 1 && /^(check|count|filter|view)$/.test(head)) return false;
  return code.READ_VERBS.has(head) || (code.READ_ENDINGS.has(words.at(-1) ?? '') && !isVerb(head));
}

/** `runReport`, `/exports/create`. */
export function producesResult({ names, route }: Operation): boolean {
  return [...names, route.slice(-2).join(' ')].some((name) => {
    const words = wordsOf(name);
    const verb = words.find((word) => PRODUCES.test(word));
    const rest = words.filter((word) => word !== verb);
    // A report that is made or submitted is a complaint.
    const isReport = /^(run|generate)$/.test(verb ?? '') && rest.some((word) => /^reports?$/.test(word));
    return (
      verb !== undefined &&
      !rest.some(isVerb) &&
      !rest.includes('saved') &&
      (isReport || code.RESULTS.has(rest.at(-1) ?? ''))
    );
  });
}

/** `removeFromCart`, `sendOtp`, `/cart/items/3/remove`, but not `/cart/pay` or `/drafts/3/send`. */
function isWithoutConsequence(verb: string, about: string): boolean {
  if (/^(delete|del|remove|rm|drop|release)$/.test(verb)) return code.TRANSIENT.test(about);
  if (verb === 'redeem') return /\b(coupon|promo|discount)/.test(about);
  if (!/^(send|resend|post|submit|confirm)$/.test(verb)) return false;
  return (
    hasWord(about, code.TELEMETRY) ||
    code.SIGN_IN.test(about) ||
    /\b(typing|cookies?|search|ping|heartbeat)\b/.test(about)
  );
}

/** The first of its names in which one of these words stands as a verb. */
export function nameWithVerb(verbs: Set<string>, operation: Operation): string | undefined {
  return operation.names.find((name) => {
    const words = wordsOf(name);
    const places = [words[0], words.at(-1), ...words.filter((word) => code.GRAVE_VERBS.has(word))];
    const verb = places.find((word = '') => verbs.has(word));
    if (!verb || isReadName(name) || (operation.method === 'WS' && code.SOCKET_SET_UP.has(verb))) return false;
    const isProduced = PRODUCES.test(verb) && producesResult(operation);
    return !isProduced && !isWithoutConsequence(verb, `${subjectOf(operation)} ${name}`);
  });
}

/** `button_validate`, `actionPost`. In the name of a button's handler, a word that has two senses is the verb. */
export function committingHandler({ names }: Operation): string | undefined {
  return names.find((name) => {
    const [, verb = '', object = ''] = HANDLER.exec(name) ?? [];
    // To validate a record makes it final, and to validate what was typed only checks it.
    if (verb === 'validate') return !code.TYPED_INPUT.test(object);
    const isAboutOther = hasWord(object, code.READING_MATTER) || isReadName(name) || code.TRANSIENT.test(name);
    return code.GRAVE_NOUNS.has(verb) && !isAboutOther;
  });
}

/** One call that is not known to read makes the whole batch a change. */
export function batchOnlyReads({ calls }: Operation): boolean {
  return calls.every((name) => isReadName(name) || (name.endsWith(' changes') && !wordsOf(name).some(isVerb)));
}

/** Only what is deleted counts, and not the folders before it. */
export function deletesRecord({ method, route }: Operation): boolean {
  const subject = withoutIds(route).slice(ITEMS.test(route.at(-1) ?? '') ? -2 : -1);
  return method === 'DELETE' && !code.TRANSIENT.test(subject.join(' '));
}

function addsOutward(name: string, isMutation: boolean): boolean {
  const words = wordsOf(name);
  const nouns = words.filter((word) => !/^(create|add|new)$/.test(word));
  const adds = nouns.length === 1 || isMutation || nouns.length < words.length;
  return adds && code.OUTWARD.test(nouns.at(-1) ?? '');
}

/** `POST /comments`, `createOrder`. */
export function outwardName({ method, names, route, graphql }: Operation): string | undefined {
  const all = [...route, ...names].join(' ');
  if ((method !== 'POST' && method !== 'WS') || code.TRANSIENT.test(all) || hasWord(all, code.PRIVATE))
    return undefined;
  return names.find((name) => addsOutward(name, graphql === 'mutation'));
}

/** Each call of a batch stands by itself, so a draft that is saved beside it does not excuse it. */
export function outwardCall({ calls }: Operation): string | undefined {
  return calls.find((name) => !hasWord(name, code.PRIVATE) && addsOutward(name, false));
}
