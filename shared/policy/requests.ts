// Whether a request that a script makes in answer to a step is a commit. Many reads go by POST, so the method alone
// is no evidence: the request, or the wording around the step, has to say what it does.
import { isId } from './addresses';
import { type ControlFacts, commit, UNKNOWN, type Verdict } from './facts';
import { identifierWords, readLabels, type Verb } from './wording';

export interface ScriptRequest {
  method: string;
  url: string;
  /** Its start, if it is text. */
  body: string;
  /** It was made in a handler of the Enter key. */
  byEnter: boolean;
}

export interface RequestCause {
  /** The button that the step pressed. */
  pressed?: ControlFacts;
  /** The option that it chose. */
  chosen?: string;
  /** The buttons beside the field in which it pressed Enter. */
  buttons?: ControlFacts[];
  /** Where the field's form posts, if a request there can only be its submit. */
  formAddress?: string;
}

const ACTS =
  /^(delete|destroy|purge|erase|remove|revoke|unsubscribe|send|publish|pay|buy|refund|deploy|approve|place order|post (message|comment))\b/;
/** A POST to one of these adds something that other people see, or that costs money. */
const OUTWARD =
  /^(create |add |new )?(comments?|repl(y|ies)|messages?|posts?|status(es)?|reviews?|invit(e|ation)s?|shares?|orders?|payments?|purchases?|bookings?)$/;
/** Housekeeping, and what stays the person's own until a later step. */
const INCIDENTAL =
  /\b(analytics|track(ing)?|telemetry|metrics|beacon|collect|log|cart|basket|filters?|search|drafts?|preview|quote|locks?|presence|typing|cookies?|consent|otp|code|login|auth)\b/;

/** What the request calls its operation: a GraphQL mutation, an `action` field, or the end of its path. */
function operationsOf({ url, body }: ScriptRequest): string[] {
  const mutation = /"query"\s*:\s*"(?:\s|\\n)*mutation\b[^{]*\{(?:\s|\\n)*(\w+)/.exec(body)?.[1];
  const field = /(?:^|&|[{,]\s*")(?:action|_method|op)(?:=|"\s*:\s*")([\w-]+)/.exec(body)?.[1];
  const segment = new URL(url).pathname.split('/').findLast((part) => part !== '' && !isId(part));
  const lastOfDotted = segment
    ?.replace(/\.(php|json|aspx?)$/, '')
    .split('.')
    .at(-1);
  return [mutation, field, lastOfDotted].flatMap((name) => (name ? identifierWords(name) : []));
}

function offersSomething({ labels, place }: ControlFacts): boolean {
  const isWritten = place.fields.some(({ kind, filled }) => filled && kind === 'long');
  return isWritten || readLabels(labels).verb === 'write' || labels.some((label) => /\p{Sc}/u.test(label));
}

const isGrave = (verb: Verb | undefined) => verb === 'destroy' || verb === 'commit' || verb === 'send';

/** A "Delete" that seemed only to open a menu or to be an option, or Enter beside "Pay", is settled by a write. */
function soundsGrave({ pressed, chosen = '', buttons = [] }: RequestCause): boolean {
  const option = pressed?.role === 'option' ? pressed.labels : [chosen];
  const labels = [...buttons, ...(pressed?.opens ? [pressed] : [])].map((button) => readLabels(button.labels));
  return readLabels(option).verb === 'destroy' || labels.some(({ verb }) => isGrave(verb));
}

export function judgeRequest(request: ScriptRequest, cause: RequestCause): Verdict {
  const { pressed, formAddress } = cause;
  const { method, url } = request;
  if (!/^https?:/.test(url) || !URL.canParse(url)) return UNKNOWN;
  const operations = operationsOf(request);
  if (INCIDENTAL.test([identifierWords(new URL(url).pathname), ...operations].join(' '))) return UNKNOWN;
  // Scripts put a forgery token on their reads too, and a "delete" address may only fetch the question.
  if (/^(GET|HEAD|OPTIONS)$/.test(method)) return UNKNOWN;
  if (method === 'DELETE' && pressed) return commit('a request that deletes');
  if (soundsGrave(cause)) return commit('a write, where the wording speaks of deleting, paying or sending');
  if (url === formAddress) return commit('the form');
  if (operations.some((operation) => ACTS.test(operation)))
    return commit('a request that is named for deleting, paying or sending');
  const adds = method === 'POST' && operations.some((operation) => OUTWARD.test(operation));
  return adds && (pressed ? offersSomething(pressed) : request.byEnter) ? commit('a message or an order') : UNKNOWN;
}
