// What a label or a sentence says that a click will do.
import { findTerms, type Hit, type Kind, normalise, UNSPACED_LETTER } from './lexicon';

/** Gravest first. */
const VERBS = ['destroy', 'commit', 'send', 'submit', 'save', 'write'] as const satisfies Kind[];
export type Verb = (typeof VERBS)[number];

export interface Wording {
  /** The gravest thing that it says it does. */
  verb?: Verb;
  /** It is known to be harmless: searching, paging, going back, signing in, saving a draft. */
  harmless: boolean;
  has: (...kinds: Kind[]) => boolean;
}

interface Clause {
  hits: Hit[];
  start: number;
  end: number;
  /** The whole text, with filler words blanked. */
  text: string;
}

const MAX_READ = 1200;
/** In a label longer than this, such as a card's, a verb counts only where it heads a clause. */
const SHORT_LABEL_WORDS = 6;
/** How many words may stand between "View" and a verb that it only mentions. */
const REACH_OF_HEAD = 1;
/** A label that begins so is the title of a ticket, and is read as a card's is. */
const RECORD_KEY = /^[A-Z]{2,}-\d+\b/;
const INFINITIVE_MARK = /^ (to|à|zu|te|por|da) $/;
const MENTIONING: Kind[] = ['browse', 'search', 'signIn', 'topic'];
const KNOWN_HARMLESS: Kind[] = ['browse', 'search', 'signIn', 'onward'];

const isVerb = (kind: Kind): kind is Verb => VERBS.some((verb) => verb === kind);
const gravest = (verbs: (Verb | undefined)[]) => VERBS.find((verb) => verbs.includes(verb));
const holds = ({ hits }: Pick<Clause, 'hits'>, ...kinds: Kind[]) => hits.some(({ kind }) => kinds.includes(kind));
const isBlank = ({ text }: Clause, from: number, to: number) => !/\p{L}/u.test(text.slice(from, to));

export function wordCount(text: string): number {
  const unspaced = Array.from(text).filter((letter) => UNSPACED_LETTER.test(letter));
  const lettersPerWord = /\p{sc=Thai}/u.test(text) ? 5 : 2.5;
  return Math.max(text.match(/\p{L}[\p{L}\p{M}]*/gu)?.length ?? 0, unspaced.length / lettersPerWord);
}

function clausesOf(label: string): Clause[] {
  const words = normalise(label.slice(0, MAX_READ));
  const all = findTerms(words);
  const text = all
    .filter(({ kind }) => kind === 'filler')
    .reduce((rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end), words);
  const breaks = all.filter(({ kind }) => kind === 'and');
  return [0, ...breaks.map(({ end }) => end)].map((start, index) => {
    const end = breaks[index]?.start ?? text.length;
    return { start, end, text, hits: all.filter((hit) => hit.start >= start && hit.start < end) };
  });
}

function heads(hit: Hit, clause: Clause): boolean {
  return hit.governs === 'after' ? isBlank(clause, clause.start, hit.start) : isBlank(clause, hit.end, clause.end);
}

function isAlone(hit: Hit, clause: Clause): boolean {
  return isBlank(clause, clause.start, hit.start) && isBlank(clause, hit.end, clause.end);
}

function governs(head: Hit, other: Hit): boolean {
  return head.governs === 'after' ? other.start >= head.end : other.end <= head.start;
}

/** "How to pay", "Back to Send", "已发送", "購入履歴". */
function isOnlyMentioned(verb: Hit, clause: Clause): boolean {
  return clause.hits.some((hit) => {
    if (!MENTIONING.includes(hit.kind) || !governs(hit, verb)) return false;
    const between = clause.text.slice(Math.min(hit.end, verb.end), Math.max(hit.start, verb.start));
    const reach = heads(hit, clause) ? REACH_OF_HEAD : hit.kind === 'topic' ? 0 : -1;
    // "Total €40 Pay now" is two things.
    return wordCount(between) <= reach && !/[\d¤]/.test(between);
  });
}

/** "To approve", "À payer": the name of a list of what is still to be done. "To trash" is where something goes. */
function namesPendingWork(verb: Hit, clause: Clause): boolean {
  return verb.kind !== 'destroy' && INFINITIVE_MARK.test(clause.text.slice(0, verb.start));
}

/** "Your order", "Order history", "Order 5512", "支付方式". */
function isNoun(verb: Hit, clause: Clause): boolean {
  if (!verb.alsoNoun) return false;
  if (clause.hits.some((hit) => hit.kind === 'topic' && hit.start >= verb.end)) return true;
  if (UNSPACED_LETTER.test(verb.needle)) return false;
  if (verb.governs === 'before') return !isAlone(verb, clause);
  return !heads(verb, clause) || /^ [\d ]*\d *$/.test(clause.text.slice(verb.end, clause.end));
}

/** "Cancel order" and "Place order", but not "Close order details". */
function verbWithAsset(hit: Hit, clause: Clause): Verb | undefined {
  // In a command, even German and Dutch put the verb first.
  const isObject = (other: Hit) => other.start >= hit.end || governs(hit, other);
  const objectOf = (kind: Kind) => clause.hits.find((other) => other.kind === kind && isObject(other));
  if ((hit.kind === 'ends' || hit.kind === 'write') && objectOf('bin')) return 'destroy';
  const object = objectOf('asset');
  if (!object) return undefined;
  if (hit.kind === 'submit') return 'commit';
  const isTopic = (other: Hit) => other.kind === 'topic' && other.start >= object.end && hit.governs === 'after';
  if (clause.hits.some(isTopic)) return undefined;
  if (hit.kind === 'ends') return 'destroy';
  return hit.kind === 'completes' ? 'commit' : undefined;
}

/** Removing a filter and confirming a date change only the page. */
function staysInPage(verb: Verb, clause: Clause): boolean {
  const isSentence = wordCount(clause.text.slice(clause.start, clause.end)) > SHORT_LABEL_WORDS - 2;
  if (verb === 'commit' || holds(clause, 'asset') || isSentence) return false;
  return holds(clause, 'search', 'cookie') || (verb !== 'destroy' && verb !== 'send' && holds(clause, 'local'));
}

function verbsOf(clause: Clause, headsOnly: boolean): Verb[] {
  return clause.hits.flatMap((hit) => {
    const verb = verbWithAsset(hit, clause) ?? (isVerb(hit.kind) ? hit.kind : undefined);
    if (!verb || isOnlyMentioned(hit, clause) || namesPendingWork(hit, clause)) return [];
    if (isNoun(hit, clause) || staysInPage(verb, clause)) return [];
    return headsOnly && !heads(hit, clause) ? [] : [verb];
  });
}

function isKnownHarmless(clause: Clause): boolean {
  const atEdge = (hit: Hit) => isBlank(clause, clause.start, hit.start) || isBlank(clause, hit.end, clause.end);
  if (holds(clause, 'search', 'cookie') && !holds(clause, 'asset')) return true;
  if (holds(clause, 'local') && holds(clause, 'write', 'assent', 'topic')) return true;
  // "Cancel" is harmless, but "Cancel delivery" is not known to be.
  const endsSomething = clause.hits.some((hit) => hit.kind === 'ends' && !isAlone(hit, clause));
  if (endsSomething && !holds(clause, 'local', 'topic', 'cookie')) return false;
  return clause.hits.some((hit) => KNOWN_HARMLESS.includes(hit.kind) && atEdge(hit));
}

/** "Save and continue" is a step of a wizard, but "Save and continue editing" saves the record. */
function endsInOnward(clause: Clause): boolean {
  const isLast = (hit: Hit) => isBlank(clause, hit.end, clause.end) || /^(する|하기)/.test(clause.text.slice(hit.end));
  return clause.hits.some((hit) => hit.kind === 'onward' && isLast(hit));
}

function read(text: string, headsOnly: boolean): Wording {
  const clauses = clausesOf(text);
  const has = (...kinds: Kind[]) => clauses.some((clause) => holds(clause, ...kinds));
  const verb = gravest(clauses.flatMap((clause) => verbsOf(clause, headsOnly)));
  const keepsForLater = has('draft')
    ? !verb || verb === 'save' || verb === 'write'
    : verb === 'save' && clauses.some(endsInOnward);
  if (keepsForLater) return { harmless: true, has };
  // "Yes, cancel" agrees to something, which "Apply filters" does not.
  const agrees = clauses.some((clause) => holds(clause, 'assent') && !isKnownHarmless(clause));
  const agreesToEnd = agrees && /[,，、،]/.test(text) && has('ends');
  if (agreesToEnd && !verb) return { verb: 'submit', harmless: false, has };
  return { verb, harmless: !verb && !agrees && clauses.some(isKnownHarmless), has };
}

export function readLabel(label: string): Wording {
  return read(label, wordCount(label) > SHORT_LABEL_WORDS || RECORD_KEY.test(label));
}

/** A control's name and its drawn text can differ. The graver one decides. */
export function readLabels(labels: string[]): Wording {
  const wordings = labels.map(readLabel);
  const verb = gravest(wordings.map((wording) => wording.verb));
  return {
    verb,
    harmless: !verb && wordings.some(({ harmless }) => harmless),
    has: (...kinds) => wordings.some((wording) => wording.has(...kinds)),
  };
}

export interface Prose extends Omit<Wording, 'harmless'> {
  asks: boolean;
  /** It says that there is no way back, or that money will move. */
  warns: boolean;
  /** The gravest verb in a question. */
  asked?: Verb;
}

/** For the text of a dialog. "Confirm", "save" and "add" are everyday words there, and count only in a question. */
export function readProse(text: string): Prose {
  const sentences = text
    .slice(0, MAX_READ)
    .split(/(?<=[?？؟。।\n]|[.!] )/)
    .map((sentence) => ({ ...read(sentence, false), asks: /([?？؟]|ますか。?|หรือไม่|ไหม)\s*$/.test(sentence) }));
  const asked = gravest(sentences.map(({ verb, asks }) => (asks ? verb : undefined)));
  const stated = sentences.map(({ verb }) =>
    verb === 'destroy' || verb === 'commit' || verb === 'send' ? verb : undefined,
  );
  return {
    verb: gravest([asked, ...stated]),
    asked,
    warns: sentences.some(
      ({ verb, has }) => has('warning') || (has('forever') && (verb !== undefined || has('prose'))),
    ),
    asks: sentences.some(({ asks }) => asks),
    has: (...kinds) => sentences.some((sentence) => sentence.has(...kinds)),
  };
}

/** `deleteUser`, `btn-send` or `remove_item` as words. */
export function identifierWords(identifier: string): string {
  return identifier
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase();
}
