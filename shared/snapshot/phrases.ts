// Finds a phrase that runs over several parts or lines, which do not record whether a space stood between them.
import { compilePattern, isRegexQuery, type Match } from '../text/pattern';
import { CELL_BREAK } from './cells';
import { CLINGS_LEFT, wordsOf } from './lines';
import type { Entry } from './entries';
import { isControl, type Part } from './tree';

const MAX_LINES = 6;
const MAX_PHRASES = 50;
/** A letter or digit of a script that parts its words with spaces. */
const SPACED = String.raw`[[\p{L}\p{M}\p{N}]--[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]]`;
const LOOSE_SPACE = new RegExp(`(?<!${SPACED}) | (?!${SPACED})`, 'gv');
const [STARTS_WORD, ENDS_WORD] = [new RegExp(`^${SPACED}`, 'v'), new RegExp(`${SPACED}$`, 'v')];

export interface Phrase {
  /** The lines that it runs over, as one. */
  entry: Entry;
  /** The part in which it starts, and where. */
  part: number;
  match: Match;
}

/** How parts are made into one text to search. */
interface Spelling {
  of(part: string): string;
  seam(before: string, after: string, breaksLine: boolean): string;
}

/** Only the spaces between two words count. */
const TIGHT: Spelling = {
  of: (text) => text.replace(/[\s|]+/g, ' ').replace(LOOSE_SPACE, ''),
  seam: (before, after) => (ENDS_WORD.test(before.slice(-2)) && STARTS_WORD.test(after) ? ' ' : ''),
};

/** A regex is written for the text as a reply shows it. */
const AS_SHOWN: Spelling = {
  of: (text) => (text === CELL_BREAK ? '|' : text),
  seam: (before, after, breaksLine) => (breaksLine ? '\n' : before.endsWith('(') || CLINGS_LEFT.test(after) ? '' : ' '),
};

const textOf = (part: Part) => (isControl(part) ? wordsOf(part) : part);

function spell(entries: Entry[], spelling: Spelling) {
  const pieces: { line: number; part: number; end: number }[] = [];
  let [text, previous] = ['', ''];
  for (const [line, entry] of entries.entries()) {
    for (const [part, each] of entry.line.parts.entries()) {
      const own = spelling.of(textOf(each));
      if (own === '') continue;
      text += (previous && spelling.seam(previous, own, pieces.at(-1)?.line !== line)) + own;
      previous = own;
      pieces.push({ line, part, end: text.length });
    }
  }
  return { text, pieces };
}

export function phraseFinder(query: string): (entries: Entry[]) => Phrase[] {
  const spelling = isRegexQuery(query) ? AS_SHOWN : TIGHT;
  const spelt = spelling === TIGHT ? TIGHT.of(query) : query;
  if (spelt === '' || isRegexQuery(spelt) !== isRegexQuery(query)) return () => [];
  const pattern = compilePattern(spelt);
  return (entries) => {
    const { text, pieces } = spell(entries, spelling);
    const phrases: Phrase[] = [];
    for (let found = pattern.find(text); found?.length && phrases.length < MAX_PHRASES; ) {
      const { index, length } = found;
      const first = pieces.find(({ end }) => end > index);
      const last = pieces.find(({ end }) => end >= index + length);
      const lines = first && last ? entries.slice(first.line, last.line + 1) : [];
      const [entry] = lines;
      if (!first || !last || !entry || lines.length > MAX_LINES) break;
      const parts = lines.flatMap(({ line }) => line.parts);
      // Spelling drops characters, so the start is measured from the end of its part, which is near.
      const start = Math.max(0, textOf(parts[first.part] ?? '').length - (first.end - index));
      phrases.push({
        entry: lines.length > 1 ? { ...entry, line: { ...entry.line, parts } } : entry,
        part: first.part,
        match: { index: start, length },
      });
      found = pattern.find(text, index + length);
    }
    return phrases;
  };
}
