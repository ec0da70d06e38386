// Counts with the real vocabulary: a guess from letters alone cannot tell a common word from a rare one, so it either
// overruns a budget or wastes it. The vocabulary is 2.4 MB, so keep this file out of content scripts.
import vocabulary from 'gpt-tokenizer/bpeRanks/o200k_base';
import { GptEncoding } from 'gpt-tokenizer/GptEncoding';
import { replaceMarks } from '../snapshot/marks';

/** Past this, text is over every budget, and the rest of it is extrapolated. */
const COUNTED_TOKENS = 25_000;
/** Merging is slow on one very long word, so text is counted in slices. A slice ends before a space if it can. */
const SLICE = /[^]{1,1000}$|[^]{500,1000}(?= )|[^]{1,1000}/guy;
/** A mark has no number yet. Four digits cost as much as six, and one token more than three. */
const LONG_REF = 'e1000';
/** A page may contain `<|endoftext|>`, which is then just text. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

let encoding: GptEncoding | undefined;

/** The size of text in o200k_base tokens, with each mark counted as the ref it will become. */
export function estimateTokens(text: string): number {
  encoding ??= GptEncoding.getEncodingApi('o200k_base', () => vocabulary);
  const plain = replaceMarks(text, () => LONG_REF);
  let tokens = 0;
  for (const { 0: slice, index } of plain.matchAll(SLICE)) {
    if (tokens > COUNTED_TOKENS) return Math.ceil((tokens * plain.length) / index);
    tokens += encoding.countTokens(slice, AS_PLAIN_TEXT);
  }
  return tokens;
}
