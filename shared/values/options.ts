import { foldText } from '../text/fold';
import { parseBoolean } from './booleans';
import { daysMeant, parseIsoDate, showsDate } from './dates';
import { isoTime, timeIn, withoutTime } from './times';

export interface Option {
  /** As the page shows it, with a newline between separate pieces such as a name and its description. */
  label: string;
  /** What else names it: its value attribute, its accessible name. */
  aliases?: string[];
}

/** Sets off a remark from a name, as in `Portugal (+351)`, `Express – two days` and `Paris, France`. */
const REMARK = /\n|\s[-–—/]\s|[()[\]<>|·•（），]|[:,]\s|\s(?=[+$€£¥]\d)/;
const PICTURES = /[\p{Extended_Pictographic}\p{Regional_Indicator}✓]/gu;
const NEAR_MATCHES = 8;

const plain = (text: string) => foldText(text.replace(PICTURES, ''));
const isWholeNumber = (text: string) => /^\d{1,9}$/.test(text);

function clockOf(text: string): string | undefined {
  const time = withoutTime(text).trim() ? undefined : timeIn(text);
  return time && isoTime(time);
}

type Test = (option: Option) => boolean;

function sureTests(wanted: string): Test[] {
  const folded = foldText(wanted);
  return [
    ({ label }) => label.replace(/\s+/g, ' ').trim() === wanted.trim(),
    ({ label }) => foldText(label) === folded,
  ];
}

function looseTests(wanted: string): Test[] {
  const folded = plain(wanted);
  if (!folded) return [];
  const answer = /^(true|false|yes|no)$/.test(folded) ? parseBoolean(folded) : undefined;
  const [time, date] = [clockOf(wanted), parseIsoDate(wanted)];
  const parts = (label: string) => label.split(REMARK).map(plain).filter(Boolean);
  return [
    ({ label }) => label.split('\n').map(plain).find(Boolean) === folded,
    ({ label }) => isWholeNumber(folded) && isWholeNumber(label.trim()) && Number(label) === Number(folded),
    ({ aliases = [] }) => aliases.some((alias) => plain(alias) === folded),
    ({ label }) => parts(label)[0] === folded,
    ({ label }) => parts(label).join(' ') === parts(wanted).join(' '),
    ({ label }) => label.split(/[\n()<>]/).some((part) => plain(part) === folded),
    ({ label }) => plain(pathOf(label).at(-1) ?? '') === folded,
    ({ label }) => isWholeNumber(folded) && /^(\d+) \p{L}+$/u.exec(label.trim())?.[1] === folded,
    ({ label }) => time !== undefined && clockOf(label) === time,
    ({ label }) => date !== undefined && daysMeant(label).length === 1 && showsDate(label, date),
    ({ label }) => answer !== undefined && parseBoolean(parts(label)[0] ?? '') === answer,
  ];
}

/**
 * The options that `wanted` names best: none, one, or several if it is ambiguous. Case, accents and remarks may be left
 * out, but part of a name never matches, so `Niger` is not `Nigeria`. `sure` says that no other option could do better.
 */
export function matchOption<T extends Option>(wanted: string, options: T[]): { found: T[]; sure: boolean } {
  const sure = sureTests(wanted);
  for (const test of [...sure, ...looseTests(wanted)]) {
    const found = options.filter(test);
    if (found.length > 0) return { found: withoutRepeats(found), sure: sure.includes(test) };
  }
  return { found: [], sure: false };
}

/** The parts of `Garden / Hoses`. A slash with no spaces around it belongs to a name, as in `Europe/Oslo`. */
export function pathOf(text: string): string[] {
  return text.split(/\s+[/>›»]\s+/).map((part) => part.trim());
}

export function namesOption(wanted: string, option: Option): boolean {
  return matchOption(wanted, [option]).found.length > 0;
}

/** Lists often repeat their favourites at the top. */
function withoutRepeats<T extends Option>(options: T[]): T[] {
  const keys = options.map(({ label, aliases = [] }) => [label, ...aliases].join('\0'));
  return options.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
}

/** The labels that look most like `wanted`, best first. */
export function nearestLabels(wanted: string, labels: Iterable<string>): string[] {
  const pairs = letterPairs(wanted);
  return [...new Set(labels)]
    .filter((label) => label.trim())
    .map((label) => {
      const own = letterPairs(label);
      const shared = [...own].filter((pair) => pairs.has(pair)).length;
      return { label, likeness: shared / (own.size + pairs.size) };
    })
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, NEAR_MATCHES)
    .map(({ label }) => label);
}

function letterPairs(text: string): Set<string> {
  const padded = ` ${foldText(text)} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2)));
}

/** What to type in a list's search box, best first. The page's filter may be strict about accents or remarks. */
export function searchTerms(wanted: string): string[] {
  const name = wanted.split(REMARK)[0]?.trim() ?? '';
  const start = (length: number) => Array.from(name).slice(0, length).join('').trim();
  return [...new Set([wanted.trim(), name, start(3), start(1)])].filter(Boolean);
}
