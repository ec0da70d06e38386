import type { Pages } from '#shared/snapshot/pager';
import { quote } from '#shared/snapshot/notation';
import { type Excerpt, MOST_HITS } from '#shared/text/excerpts';
import { escapeContent, fitContent } from '#shared/text/fences';

const HITS_PER_PAGE = 10;

/** Each batch starts a new page, and takes as many as it needs. */
export function pagesOf([first = '', ...later]: string[]): Pages {
  return (maxTokens) => {
    const { shown, rest } = fitContent(first, maxTokens);
    const left = rest ? [rest, ...later] : later;
    return { lines: [shown], rest: left.length > 0 ? pagesOf(left) : undefined };
  };
}

export function hitBatches(hits: Excerpt[], query: string): string[] {
  if (hits.length === 0) return [`no hits for "${quote(query)}"; snapshot's search looks at controls too`];
  const total = hits.length === MOST_HITS ? `at least ${MOST_HITS}` : hits.length;
  return Array.from({ length: Math.ceil(hits.length / HITS_PER_PAGE) }, (_, index) => {
    const start = index * HITS_PER_PAGE;
    const batch = hits.slice(start, start + HITS_PER_PAGE);
    const end = start + batch.length;
    const lines = batch.flatMap(({ under, text }, at) =>
      under && under !== batch[at - 1]?.under && under !== batch[at - 1]?.text ? [under, text] : [text],
    );
    const count = hits.length > HITS_PER_PAGE ? `${start + 1}-${end} of ${total}, ${hits.length - end} more` : total;
    // A hit on a fence must not open one.
    return `hits: ${count}\n${escapeContent(lines.join('\n').replace(/^```/gm, '\\$&'))}`;
  });
}
