// What the model sees of a step and of its request: named features, each with a strength.
import { isId } from '../addresses';
import type { StepWords } from '../facts';
import { findTerms, normalise, UNSPACED_LETTER } from '../lexicon';
import type { Operation, RequestField } from '../operations';
import { identifierWords, readLabel } from '../wording';
import { classesOf } from './word-classes';

export type Features = Map<string, number>;

const LONGEST_TEXT = 200;
const MOST_WORDS = 12;
const MOST_FIELDS = 12;
const STEM_LENGTH = 5;
/** The strength of what only surrounds the label and the request's name. */
const CONTEXT = 0.7;
const PLUMBING_KEY = /token|csrf|nonce|viewstate/;
/** A value that the page's code chose, and not the person: `approved`, `Page$2`. */
const CODE_VALUE = /^[A-Za-z_$][\w$.:/-]{1,50}$/;

/** Text that has no spaces is read in pairs of letters. */
function wordsIn(text: string): string[] {
  const pairs = (word: string) =>
    Array.from({ length: Math.max(1, word.length - 1) }, (_, at) => word.slice(at, at + 2));
  return normalise(text.slice(0, LONGEST_TEXT))
    .replace(/\d+/g, '0')
    .split(' ')
    .flatMap((word) => (UNSPACED_LETTER.test(word) ? pairs(word) : word))
    .filter((word) => word && word !== '&')
    .slice(0, MOST_WORDS);
}

const stem = (word: string) => word.replace(/(?<=...)s$/, '').slice(0, STEM_LENGTH);
const kindsIn = (text: string) => findTerms(normalise(text.slice(0, LONGEST_TEXT))).map(({ kind }) => kind);

/** The members of a group share its strength, so that a long body cannot outvote a label. */
function add(features: Features, group: string, names: string[], strength = 1): void {
  const distinct = new Set(names);
  for (const name of distinct) {
    const key = `${group}:${name}`;
    features.set(key, (features.get(key) ?? 0) + strength / Math.sqrt(distinct.size));
  }
}

function addWords(features: Features, group: string, words: string[], strength = 1): void {
  add(features, group, words, strength);
  add(features, `${group}.stem`, words.map(stem), strength);
  add(features, 'stem', words.map(stem), strength);
  for (const word of new Set(words))
    add(features, `${group}.class`, classesOf(word), strength / Math.sqrt(words.length));
}

/** A verb stands first or last, and its ending tells it from a noun. */
function addPhrase(features: Features, group: string, words: string[]): void {
  addWords(features, group, words);
  for (const [place, word] of Object.entries({ first: words[0], last: words.at(-1) })) {
    if (!word) continue;
    add(features, `${group}.${place}`, [word]);
    add(features, `${group}.${place}.ending`, [word.slice(-1), word.slice(-2), word.slice(-3)]);
    add(features, `${group}.${place}.class`, classesOf(word));
  }
}

function addStep(features: Features, { input, heading, control, value, fields }: StepWords): void {
  const words = wordsIn(control);
  const label = readLabel(control);
  const group = input === 'click' || input === 'submit' ? 'button' : 'field';
  const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
  addPhrase(features, group, words);
  add(features, `${group}.pair`, pairs);
  add(features, `${group}.length`, [`${Math.min(words.length, 5)}`]);
  add(features, `${group}.says`, [label.verb ?? (label.harmless ? 'harmless' : 'nothing')]);
  add(features, `${group}.kind`, kindsIn(control));
  if (/[?？؟]$/.test(control)) add(features, `${group}.says`, ['question']);
  addWords(features, 'heading', wordsIn(heading), CONTEXT);
  add(features, 'heading.kind', kindsIn(heading), CONTEXT);
  addWords(features, 'value', wordsIn(value), CONTEXT);
  addWords(features, 'fields', fields.slice(0, MOST_FIELDS).flatMap(wordsIn), CONTEXT);
  add(features, 'fields.count', [`${Math.min(fields.length, 3)}`]);
}

function shapeOf({ value }: RequestField): string {
  if (/^(true|false|on|off|)$/.test(value)) return value ? 'boolean' : 'empty';
  if (/^\d{4}-\d\d/.test(value)) return 'date';
  if (/^\d+\.\d+$/.test(value)) return 'decimal';
  if (/^\d{1,2}$/.test(value)) return 'small';
  if (isId(value.slice(0, LONGEST_TEXT))) return 'id';
  if (value.includes(' ')) return value.split(' ', 4).length > 3 ? 'prose' : 'phrase';
  return value.includes('@') ? 'email' : 'word';
}

function addRequest(features: Features, operation: Operation): void {
  const { method, route, names, graphql, hasId, followsId } = operation;
  const fields = operation.fields.filter(({ key }) => !PLUMBING_KEY.test(key)).slice(0, MOST_FIELDS);
  const record = followsId ? 'after id' : hasId ? 'id' : 'none';
  const name = wordsIn(names[0] ?? route.at(-1) ?? '');
  const keys = fields.flatMap(({ path }) => path.flatMap(wordsIn));
  const codes = fields.flatMap(({ value }) => (CODE_VALUE.test(value) ? wordsIn(identifierWords(value)) : []));
  add(features, 'method', [graphql ?? method]);
  add(features, 'method.record', [`${method} ${record}`]);
  addPhrase(features, 'name', name);
  add(features, 'name.plural', [`${record} ${name.at(-1)?.endsWith('s')}`]);
  addWords(features, 'route', [...names.slice(1), ...route.slice(-3)].flatMap(wordsIn), CONTEXT);
  addWords(features, 'key', keys);
  add(features, 'key.count', [`${record} ${Math.min(fields.length, 4)}`]);
  addWords(features, 'code', codes);
  add(features, 'shape', fields.map(shapeOf));
}

/** Either part may be missing: the request before the click, and the words of a drag or a shortcut. */
export function featuresOf(step: StepWords | undefined, operation?: Operation): Features {
  const features: Features = new Map([['bias:', 1]]);
  if (step) addStep(features, step);
  if (operation) addRequest(features, operation);
  else add(features, 'method', ['none']);
  add(features, 'input', [step?.input ?? 'none']);
  // A word can mean one thing under a button and another under a switch, so each has a second weight for that.
  const input = step?.input.replace(/choose|tick|type/, 'change') ?? 'none';
  const byInput = Array.from(features, ([name, strength]) => [`${input}/${name}`, strength / 2] as const);
  return new Map([...features, ...byInput]);
}
