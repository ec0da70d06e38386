// Sorts words into classes, so that what the model learns of one word holds for the like words that no example has.
// The lists are model-written. A word's class is one weak sign among many, and never decides by itself.
import { normalise } from '../lexicon';
import * as code from '../words/code';
import { ACTS } from './vocabulary/acts';
import { ASKING } from './vocabulary/asking';
import { LOOKS } from './vocabulary/looks';
import { RECORDS } from './vocabulary/records';
import { SETTING } from './vocabulary/setting';
import { STATES } from './vocabulary/states';
import { VIEWS } from './vocabulary/views';

const CLASSES = {
  acts: ACTS,
  looks: LOOKS,
  views: VIEWS,
  records: RECORDS,
  states: STATES,
  asking: ASKING,
  setting: SETTING,
};
const CODE_CLASSES = {
  grave: code.GRAVE_VERBS,
  graveNoun: code.GRAVE_NOUNS,
  change: code.CHANGE_VERBS,
  read: code.READ_VERBS,
  readEnding: code.READ_ENDINGS,
  matter: code.READING_MATTER,
  private: code.PRIVATE,
};

function index(): Map<string, string[]> {
  const lists = Object.entries(CLASSES).map(([name, words]) => [name, normalise(words).trim().split(' ')] as const);
  const byWord = new Map<string, string[]>();
  for (const [name, words] of [...lists, ...Object.entries(CODE_CLASSES)])
    for (const word of words) byWord.set(word, [...(byWord.get(word) ?? []), name]);
  return byWord;
}

let classes: Map<string, string[]> | undefined;

/** Of a normalised word. Those that come from its singular or plural are marked so. */
export function classesOf(word: string): string[] {
  classes ??= index();
  const [other, mark] = word.endsWith('s') ? [word.slice(0, -1), '+s'] : [`${word}s`, '-s'];
  return classes.get(word) ?? classes.get(other)?.map((name) => name + mark) ?? [];
}
