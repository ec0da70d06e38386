import { compilePattern, type Match, type Pattern } from './pattern';

export interface Excerpt {
  text: string;
  /** The heading above it, or the columns of its table. */
  under?: string;
}

export const MOST_HITS = 1000;
/** A line up to this long is given whole. */
const WHOLE_LINE = 320;
const CONTEXT = 120;

interface Syntax {
  heading?: RegExp;
  /** The line as a person reads it, so that a phrase is found across a link or an escape. */
  plain?: (line: string) => string;
}

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };
const HTML: Syntax = {
  plain: (line) => line.replace(/<[^<>]*>/g, '').replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity),
};
const SYNTAX: Record<string, Syntax> = {
  markdown: {
    heading: /^#{1,6} /,
    plain: (line) => line.replace(/\\(.)|\]\([^\s()]*\)|!?\[|[*`]|~~/g, '$1'),
  },
  table: { heading: /^\[?\{"(caption|columns|rows)"/, plain: (line) => line.replace(/\\(.)/g, '$1') },
  html: HTML,
  styled_html: HTML,
};

/** The places where `query` is found in content of this format. */
export function findExcerpts(content: string, query: string, format: string): Excerpt[] {
  const pattern = compilePattern(query);
  const { heading, plain } = SYNTAX[format] ?? {};
  const found: Excerpt[] = [];
  let under: string | undefined;
  for (const line of content.split('\n')) {
    if (heading?.test(line)) under = undefined;
    const searched = [line, plain?.(line) ?? line].find(
      (form, index) => form && (index === 0 || form !== line) && pattern.find(form),
    );
    for (const text of searched === undefined
      ? []
      : line.length <= WHOLE_LINE
        ? [line]
        : excerptsOf(searched, pattern)) {
      if (found.push({ text, under }) === MOST_HITS) return found;
    }
    if (heading?.test(line)) under = around(line, { index: 0, length: CONTEXT }).text;
  }
  if (found.length > 0) return found;
  // A phrase may run over the end of a line.
  const unbroken = plain ? content.split('\n').map(plain).join('\n') : content;
  for (const text of excerptsOf(unbroken, pattern)) {
    if (found.push({ text: text.replace(/\s*\n\s*/g, ' ') }) === MOST_HITS) break;
  }
  return found;
}

function* excerptsOf(line: string, pattern: Pattern): Generator<string> {
  let shownTo = 0;
  for (let match = pattern.find(line); match && shownTo < line.length; ) {
    const matchEnd = match.index + Math.max(match.length, 1);
    if (matchEnd > shownTo) {
      const { text, end } = around(line, match);
      shownTo = end;
      yield text;
    }
    // A hit that straddles the end of an excerpt gets one of its own.
    match = pattern.find(line, Math.max(matchEnd, shownTo - 2 * match.length));
  }
}

/** Cut between words, where there are any near. */
function around(line: string, { index, length }: Match): { text: string; end: number } {
  const matchEnd = index + Math.min(length, WHOLE_LINE);
  let start = Math.max(0, index - CONTEXT);
  let end = Math.min(line.length, matchEnd + CONTEXT);
  if (start > 0) start += line.slice(start, start + CONTEXT / 2).indexOf(' ') + 1;
  if (end < line.length) end += line.slice(end, end + CONTEXT).indexOf(' ') + 1;
  const text = line
    .slice(start, end)
    .replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '')
    .trim();
  return { text: (start > 0 ? '…' : '') + text + (end < line.length ? '…' : ''), end };
}
