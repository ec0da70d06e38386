import { RE2JS } from 're2js';
import { messageOf, PillionError } from '../protocol/errors';
import { foldText } from './fold';

export interface Match {
  index: number;
  length: number;
}

export interface Pattern {
  /** The first match at or after `from`. Throws `timeout` once the pattern has used up its time. */
  find(text: string, from?: number): Match | undefined;
}

type Finder = (text: string, from: number) => Match | undefined;

const REGEX_FORM = /^\/(.+)\/([gimsuy]*)$/s;
const TIME_ALLOWED_MS = 5000;
/** Long text is searched a window at a time, so that the clock gets looked at. */
const WINDOW = 5000;
const OVERLAP = 500;

export function isRegexQuery(query: string): boolean {
  return REGEX_FORM.test(query);
}

/** `/regex/flags`, which runs in linear time; or text, which matches whatever its case, accents and spacing. */
export function compilePattern(query: string): Pattern {
  const [, source, flags = ''] = REGEX_FORM.exec(query) ?? [];
  const finder = source === undefined ? textFinder(query) : regexFinder(source, flags);
  let spentMs = 0;
  const timed: Finder = (text, from) => {
    if (spentMs > TIME_ALLOWED_MS) {
      throw new PillionError('timeout', 'The search took too long. Simplify the pattern, or narrow it with scope.');
    }
    const began = Date.now();
    const match = finder(text, from);
    spentMs += Date.now() - began;
    return match;
  };
  return { find: (text, from = 0) => findInWindows(timed, text, from) };
}

function findInWindows(finder: Finder, text: string, from: number): Match | undefined {
  for (let start = from, size = WINDOW; start <= text.length; ) {
    // The character before the window tells `^` and `\b` that the text does not start here.
    const offset = Math.max(0, start - 1);
    const end = start + size;
    const found = finder(text.slice(offset, end), start - offset);
    const match = found && { index: found.index + offset, length: found.length };
    if (end >= text.length || (match && match.index + match.length < end)) return match;
    // A match that touches the end of the window may owe itself to that end, so it is tried again with more.
    start = Math.min(match?.index ?? end, end - OVERLAP);
    size = match ? size * 2 : WINDOW;
  }
  return undefined;
}

function regexFinder(source: string, flags: string): Finder {
  const options =
    RE2JS.MULTILINE |
    (source.includes('(?<=') || source.includes('(?<!') ? RE2JS.LOOKBEHINDS : 0) |
    (flags.includes('i') ? RE2JS.CASE_INSENSITIVE : 0) |
    (flags.includes('s') ? RE2JS.DOTALL : 0);
  let regex: RE2JS;
  try {
    regex = RE2JS.compile(RE2JS.translateRegExp(source), options);
  } catch (error) {
    const advice = 'Lookahead and backreferences are not supported; leave out the slashes to search for plain text.';
    throw new PillionError('bad_args', `search is not a usable pattern (${messageOf(error).slice(0, 200)}). ${advice}`);
  }
  return (text, from) => {
    const matcher = regex.matcher(text);
    return matcher.find(from) ? { index: matcher.start(), length: matcher.end() - matcher.start() } : undefined;
  };
}

function textFinder(query: string): Finder {
  const wanted = foldText(query);
  return (text, from) => {
    const at = foldText(text.slice(from)).indexOf(wanted);
    if (at < 0) return undefined;
    const index = Math.max(from, endOfFolded(text, from, at + 1) - 1);
    const start = index > from && /[\udc00-\udfff]/.test(text.charAt(index)) ? index - 1 : index;
    return { index: start, length: endOfFolded(text, from, at + wanted.length) - start };
  };
}

/** Folding changes lengths. Finds where the text from `from` on first folds to `length` characters. */
function endOfFolded(text: string, from: number, length: number): number {
  let [low, high] = [from, text.length];
  if (foldText(text.slice(from, from + 2 * length)).length >= length) high = Math.min(high, from + 2 * length);
  while (low < high) {
    const middle = (low + high) >> 1;
    if (foldText(text.slice(from, middle)).length >= length) high = middle;
    else low = middle + 1;
  }
  return low;
}
