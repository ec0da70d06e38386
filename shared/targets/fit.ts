// How well a label on the page fits the text of a target.
import { foldText } from '../text/fold';

/** Best first. `words` is a run of whole words in the label; `part` may cut a word. */
export const FIT = { exact: 0, loose: 1, words: 2, part: 3 } as const;
export type Fit = (typeof FIT)[keyof typeof FIT];

/** What lying behind a modal adds to a match's rank: more than its kind and fit can, and half of what being partial does. */
export const BEHIND_MODAL = 100;

/** Texts as long as a whole page come here, and most need no more than their case and spacing evened out. */
function plain(text: string): string {
  if (!/[\u0080-\uffff]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u200b-\u200f\u00ad]/g, '')
    .replaceAll('…', '...');
}

function loosen(text: string): string {
  return plain(text).replace(/\s+/g, ' ').trim();
}

/** The form in which two texts that differ only in case, spacing or a trailing `*` or `:` are equal. */
export function squash(text: string): string {
  const tight = plain(text).replace(/\s+/g, '');
  let end = tight.length;
  while (end > 1 && '*:：＊'.includes(tight.charAt(end - 1))) end--;
  return tight.slice(0, end);
}

const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]/u;

function hasWords(label: string, words: string): boolean {
  for (let at = label.indexOf(words); at >= 0; at = label.indexOf(words, at + 1)) {
    if (!WORD_CHARACTER.test(label.charAt(at - 1) + label.charAt(at + words.length))) return true;
  }
  return false;
}

export function fitter(text: string): (label: string) => Fit | undefined {
  const tight = squash(text);
  const words = loosen(text);
  return (label) => {
    if (label.trim() === text) return FIT.exact;
    const tightLabel = squash(label);
    if (tightLabel === tight) return FIT.loose;
    if (!tightLabel.includes(tight)) return undefined;
    const looseLabel = loosen(label);
    if (hasWords(looseLabel, words)) return FIT.words;
    return looseLabel.includes(words) ? FIT.part : undefined;
  };
}

/** Whether the text is all of the label, or all of a part that punctuation sets off: `Invoice 7` in `Invoice 7: paid`. */
export function isWholePart(text: string, label: string): boolean {
  return [label, ...label.split(/\s[—–·|-]\s|[:,]\s|[()]/)].some((part) => squash(part) === squash(text));
}

function pairsOf(text: string): Set<string> {
  const padded = ` ${foldText(text.slice(0, 80))} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, i) => padded.slice(i, i + 2)));
}

/** From 0 to 1, by shared letter pairs: for suggesting what a target that matched nothing may have meant. */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [pairsOf(a), pairsOf(b)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size);
}
