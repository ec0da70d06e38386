import { estimateTokens } from './tokens';

/** The largest budget that a call may ask for. */
export const MOST_TOKENS = 20_000;
/** Some clients cut a reply at 40,000 characters, which would lose its cursor. The margin is for notes. */
export const MOST_CHARACTERS = 38_000;

/** Starts a page that takes up a line midway, so that what follows cannot pass for the start of a line. */
const CONTINUED = '…';

/** What a cut may not split: a control, a short bracket with its link address, a mark, an escape, a code point. */
const ATOM =
  // oxlint-disable-next-line no-control-regex
  /\[\u0001(?:\\.|[^\]\\\n])*\]|\[[^[\]\n\u0001\\]{0,80}\](?:\([^\s()\u0001]{0,120}\))?|\u0001[^\u0002]*\u0002|\\[^\n\u0001]|[^]\p{M}{0,8}/guy;
/** How far a cut goes back to fall between words. */
const LONGEST_WORD = 40;

/**
 * The start of `text` that fits, and the rest (`''` when all of it fits). The cut takes the place of a line break,
 * unless that would leave half of the page empty; the rest then starts with `CONTINUED`.
 * At least one atom is shown, so paging always ends.
 */
export function fitBudget(text: string, maxTokens: number): { shown: string; rest: string } {
  const limit = longestPrefix(text, maxTokens);
  if (limit === text.length) return { shown: text, rest: '' };
  const lineEnd = text.lastIndexOf('\n', limit);
  const cut = lineEnd > 0 && estimateTokens(text.slice(0, lineEnd)) * 2 >= maxTokens ? lineEnd : cutInLine(text, limit);
  const shown = text.slice(0, cut);
  if (cut === text.length) return { shown, rest: '' };
  if (text[cut] === '\n') return { shown, rest: text.slice(cut + 1) };
  if (cut > 1 && text[cut - 1] === '\n') return { shown: shown.slice(0, -1), rest: text.slice(cut) };
  return { shown, rest: CONTINUED + text.slice(cut) };
}

/** Doubles, then halves, so the cost follows the budget and not the length of the text. */
function longestPrefix(text: string, maxTokens: number): number {
  // Half a mark would be counted as the long text it is made of.
  // oxlint-disable-next-line no-control-regex
  const fits = (length: number) => estimateTokens(text.slice(0, length).replace(/\u0001[^\u0002]*$/, '')) <= maxTokens;
  let low = 0;
  let high = Math.max(1, Math.ceil(maxTokens * 4));
  while (fits(high)) {
    if (high >= text.length) return text.length;
    [low, high] = [high, high * 2];
  }
  high = Math.min(high, text.length);
  while (high - low > 1 + low / 100) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function cutInLine(text: string, limit: number): number {
  const least = text.startsWith(CONTINUED) ? CONTINUED.length + 1 : 1;
  let cut = 0;
  let wordEnd = 0;
  for (const { 0: atom, index } of text.matchAll(ATOM)) {
    const end = index + atom.length;
    if (end > limit && cut >= least) break;
    cut = end;
    if (/^[\s。、，]$/.test(atom)) wordEnd = end;
  }
  return wordEnd >= Math.max(least, cut - LONGEST_WORD, cut / 2) ? wordEnd : cut;
}
