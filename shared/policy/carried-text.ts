// Whether an address or a value holds distinctive text from a page. Spacing, case and punctuation do not count.

/** An account or phone number, a code. */
const LEAST_DIGITS = 8;
/** A key or a reference, in letters and digits. */
const LEAST_MIXED = 10;
/** Some seven words in a row. A shorter phrase is what a search is made of. */
const LEAST_PROSE = 40;
const LONGEST_CHECKED = 4000;
const EMAIL = /[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+/g;
const DATE = /\b((19|20)\d\d[-/.]?\d\d[-/.]?\d\d|\d\d?[-/.]\d\d?[-/.](19|20)\d\d)\b/g;

export function compact(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    return text;
  }
}

/** All of an address that can carry something: all but its scheme and its registered domain. */
export function textInAddress(url: string, site: string): string {
  const { hostname, username, password, pathname, search, hash } = new URL(url);
  return decoded([hostname.slice(0, -site.length), username, password, pathname, search, hash].join(' '));
}

function windowsOf(text: string, length: number, stride: number): string[] {
  const count = Math.max(0, Math.floor((text.length - length) / stride) + 1);
  return Array.from({ length: count }, (_, index) => text.slice(index * stride, index * stride + length));
}

/** The parts of a text that would not be there by chance, each with the pieces by which it can be recognised. */
export function distinctiveParts(outgoing: string): { text: string; pieces: string[] }[] {
  const text = outgoing.slice(0, LONGEST_CHECKED);
  const dateless = text.replace(DATE, ' ; ');
  const found = (pattern: RegExp, from: string, piecesOf: (part: string) => string[]) =>
    (from.match(pattern) ?? []).map((part) => ({ text: part.trim(), pieces: piecesOf(compact(part)) }));
  const isMixed = (piece: string) => /\d.*\d/.test(piece) && /\p{L}/u.test(piece);
  return [
    ...found(EMAIL, text, (part) => [part]),
    ...found(/[\p{L}\p{N}_-]*\d[\p{L}\p{N}_-]*( [A-Z\d]{2,6}\b)*/gu, dateless, (part) =>
      windowsOf(part, LEAST_MIXED, 1).filter(isMixed),
    ),
    ...found(/\d[\d ().-]*\d/g, dateless, (part) =>
      windowsOf(part, LEAST_DIGITS, 1).filter((piece) => new Set(piece).size > 2),
    ),
    ...found(/[^\n]+/g, text, (part) => windowsOf(part, LEAST_PROSE, 4)),
  ].filter(({ pieces }) => pieces.length > 0);
}
