// Only what would really be read as Markdown is escaped, since each backslash costs a token and hides a word.

const INLINE_SYNTAX =
  /\\(?=[^\p{L}\p{N} ]|$)|`|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=~)|<(?=[a-z/!?])|&(?=#?\w+;)|\](?=[(:])/giu;

export function escapeInline(text: string, inBrackets = false): string {
  const escaped = text.replace(INLINE_SYNTAX, '\\$&');
  return inBrackets ? escaped.replace(/(?<!\\)[[\]]/g, '\\$&') : escaped;
}

export function escapeLineStarts(paragraph: string): string {
  return paragraph.replace(/^ {0,3}(?:#{1,6}(?= |$)|>|[-+*](?= |$)|[-=]+$|\d{1,9}[.)](?= |$))/gm, (start) =>
    start.replace(/[^ \d]/, '\\$&'),
  );
}

/** Letters of any script cost a fraction of their percent codes, and browsers take either. */
export function linkAddress(url: string): string {
  return url
    .replace(/(?:%[89a-f][\da-f])+/gi, asLetters)
    .replace(/[ ()<>\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

function asLetters(codes: string): string {
  try {
    const decoded = decodeURIComponent(codes);
    return /^[\p{L}\p{M}]+$/u.test(decoded) ? decoded : codes;
  } catch {
    return codes;
  }
}

function longerBackticks(code: string, least: number): string {
  let longest = 0;
  for (const [run] of code.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function codeSpan(code: string): string {
  const ticks = longerBackticks(code, 1);
  const padding = ticks.length > 1 ? ' ' : '';
  return ticks + padding + code + padding + ticks;
}

/** In a fence that the code cannot close. */
export function fenced(code: string, language = ''): string {
  const fence = longerBackticks(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}
