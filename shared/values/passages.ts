// Finds a stretch of text in a field, and the least that must change to make it another.

export interface Passage {
  start: number;
  end: number;
}

/** Editors turn plain quotes and dashes into typographic ones, and spaces into other spaces. */
const LOOK_ALIKES = [`'‘’`, '"“”„', '-‐‑–—'];
/** A run of spaces, a word, or one other character. Scripts without spaces go by the character. */
const TOKEN =
  /\s+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.)*/gsu;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

function plainForm(character: string): string {
  return LOOK_ALIKES.find((group) => group.includes(character))?.charAt(0) ?? character;
}

/** Overlapping matches count too: `aa` is in `aaa` twice. */
function occurrences(text: string, wanted: string): Passage[] {
  const found: Passage[] = [];
  for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + 1))
    found.push({ start, end: start + wanted.length });
  return found;
}

/** The text with single spaces and plain punctuation, and where each of its characters came from. */
function loosened(text: string): { text: string; origins: number[] } {
  const parts = [...text.matchAll(/\s+|[^]/g)];
  return {
    text: parts.map(([part]) => (part.trim() ? plainForm(part) : ' ')).join(''),
    origins: [...parts.map(({ index }) => index), text.length],
  };
}

/** Every place that has `wanted` exactly, or else every place that differs from it only in spacing and quotes. */
export function findPassages(text: string, wanted: string): Passage[] {
  if (!wanted) return [];
  const exact = occurrences(text.replaceAll('\u00a0', ' '), wanted.replaceAll('\u00a0', ' '));
  if (exact.length > 0) return exact;
  const { text: loose, origins } = loosened(text);
  return occurrences(loose, loosened(wanted).text).map(({ start, end }) => ({
    start: origins[start] ?? 0,
    end: origins[end] ?? 0,
  }));
}

/**
 * Leaves out the words that `wanted` and `value` share at either end, since those keep their formatting only if they are
 * not written again. `passage` is where `wanted` was found in `text`.
 */
export function narrowed(text: string, passage: Passage, wanted: string, value: string): Passage & { value: string } {
  const [found, old, next] = [tokensOf(text.slice(passage.start, passage.end)), tokensOf(wanted), tokensOf(value)];
  if (found.length !== old.length) return { ...passage, value };
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return {
    start: passage.start + found.slice(0, head).join('').length,
    end: passage.end - found.slice(found.length - tail).join('').length,
    value: next.slice(head, next.length - tail).join(''),
  };
}

export function spliced(text: string, { start, end }: Passage, value: string): string {
  return text.slice(0, start) + value + text.slice(end);
}
