// Finds the terms of every language in a text.
import { LANGUAGES } from './words/languages';
import type { Words } from './words/vocabulary';

export type Kind = keyof Words;

interface Term {
  /** With a space at each end that must fall on a word boundary. */
  needle: string;
  kind: Kind;
  /** Where the words stand that this one acts on. */
  governs: 'after' | 'before';
  alsoNoun: boolean;
}

export interface Hit extends Term {
  start: number;
  end: number;
}

const UNSPACED = '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}\\p{scx=Hangul}';
export const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, 'u');
const SCRIPT_CHANGE = new RegExp(`(?<=[a-z])(?=[${UNSPACED}])|(?<=[${UNSPACED}])(?=[a-z])`, 'gu');

/** Arabic joins "the", "and", "with" and "for" to the word. */
const ARABIC_PREFIXES = ['', 'ال', 'و', 'وال', 'ب', 'بال', 'لل'];

/** Marks that writers leave out at will. Other accents stay: "publié" is not "publie", nor "bạn" "bán". */
const OPTIONAL_MARKS = /\u0307|\u093c|\u0640|[\u064b-\u0652]|\p{Cf}/gu;
const SAME_LETTER: Record<string, string> = { ı: 'i', ё: 'е', أ: 'ا', إ: 'ا', آ: 'ا', ى: 'ي', '\u0901': '\u0902' };

/** Lower-case words between single spaces, with `&` for whatever parts two clauses and `¤` for a currency sign. */
export function normalise(text: string): string {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(OPTIONAL_MARKS, '')
    .replace(/[ıёأإآى]|\u0901/gu, (letter) => SAME_LETTER[letter] ?? letter)
    .replace(/🗑/gu, ' delete ')
    .replace(/[&+|/–—·•;!?、。،؟।]|[,.](?!\d)|\s-\s/g, ' & ')
    .replace(/\p{Sc}/gu, ' ¤ ')
    .replace(SCRIPT_CHANGE, ' ')
    .replace(/[^\p{L}\p{M}\p{N}&¤]+/gu, ' ');
  return ` ${words.trim()} `;
}

function needlesOf(entry: string): string[] {
  const core = /^[a-z ]+$/.test(entry) ? entry : normalise(entry).trim();
  // Korean has spaces, but joins endings to its words; only a lone syllable has to stand apart.
  const joins = UNSPACED_LETTER.test(core) && !/^\p{sc=Hangul}$/u.test(core);
  const before = joins || entry.startsWith('*') ? '' : ' ';
  const after = joins || /\*>?$/.test(entry) ? '' : ' ';
  const prefixes = /^\p{sc=Arabic}{3}/u.test(core) ? ARABIC_PREFIXES : [''];
  return prefixes.map((prefix) => before + prefix + core + after);
}

interface Shelf {
  entries: { entry: string; kind: Kind; verb: 'first' | 'last' }[];
  terms?: Term[];
}

const CLAUSE_BREAK: Term = { needle: ' & ', kind: 'and', governs: 'after', alsoNoun: false };

/** A prefix can change the first letter of any Arabic term, so they share a shelf. */
const shelfKey = (letter: string) => (letter >= '\u0621' && letter <= '\u064a' ? 'ا' : letter);

function shelve(): Map<string, Shelf> {
  const byFirstLetter = new Map<string, Shelf>([['&', { entries: [], terms: [CLAUSE_BREAK] }]]);
  for (const { verb, ...words } of LANGUAGES) {
    for (const [kind, list] of Object.entries(words) as [Kind, string][]) {
      for (const entry of list.split(/,\s*/)) {
        const key = shelfKey(entry.charAt('~*'.includes(entry.charAt(0)) ? 1 : 0));
        const shelf = byFirstLetter.get(key) ?? { entries: [] };
        shelf.entries.push({ entry, kind, verb });
        byFirstLetter.set(key, shelf);
      }
    }
  }
  return byFirstLetter;
}

let shelves: Map<string, Shelf> | undefined;

/** Every document starts afresh, so only the terms that its labels could hold are prepared. */
function termsFrom(letter: string): Term[] {
  shelves ??= shelve();
  const shelf = shelves.get(shelfKey(letter));
  if (!shelf) return [];
  shelf.terms ??= shelf.entries.flatMap(({ entry, kind, verb }) => {
    const governs = verb === 'first' || entry.endsWith('>') ? 'after' : 'before';
    return needlesOf(entry).map((needle): Term => ({ needle, kind, governs, alsoNoun: entry.startsWith('~') }));
  });
  return shelf.terms;
}

/** Does ahead of time the work that the first label in Latin letters would have to wait for. */
export function prepareTerms(): void {
  findTerms(normalise('abcdefghijklmnopqrstuvwxyz'));
}

/** These describe a text. They never change what a shorter term inside them means. */
const DESCRIPTIVE = new Set<Kind>(['warning', 'forever', 'instant', 'forgot', 'prose', 'sure']);

function hides(outer: Hit, inner: Hit): boolean {
  const covers = outer.start <= inner.start && outer.end >= inner.end;
  const longer = outer.end - outer.start > inner.end - inner.start;
  return covers && longer && !DESCRIPTIVE.has(outer.kind) && !DESCRIPTIVE.has(inner.kind);
}

/** The terms in a normalised text, in order, without those that are only part of a longer one. */
export function findTerms(text: string): Hit[] {
  const hits: Hit[] = [];
  for (let start = 0; start < text.length; start++) {
    for (const term of termsFrom(text.charAt(start))) {
      if (!text.startsWith(term.needle, term.needle.startsWith(' ') ? start - 1 : start)) continue;
      const end = start + term.needle.trim().length;
      // A stem stands for its whole word.
      const isJoined = UNSPACED_LETTER.test(term.needle);
      hits.push({
        ...term,
        start: isJoined ? start : text.lastIndexOf(' ', start) + 1,
        end: isJoined ? end : text.indexOf(' ', end),
      });
    }
  }
  return hits.filter((hit) => !hits.some((other) => hides(other, hit)));
}
