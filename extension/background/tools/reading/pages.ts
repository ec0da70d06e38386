import type { Pages } from '#shared/snapshot/pager';
import { quote } from '#shared/snapshot/notation';
import { type Excerpt, MOST_HITS } from '#shared/text/excerpts';
import { escapeContent, fitContent } from '#shared/text/fences';
import { estimateTokens } from '#shared/text/tokens';

const HITS_PER_PAGE = 10;
/** For the line that counts the hits, and the one with the cursor. */
const FRAME_TOKENS = 28;

/** Each batch starts a new page, and takes as many as it needs. */
export function pagesOf([first = '', ...later]: string[]): Pages {
  return (maxTokens) => {
    const { shown, rest } = fitContent(first, maxTokens);
    const left = rest ? [rest, ...later] : later;
    return { lines: [shown], rest: left.length > 0 ? pagesOf(left) : undefined };
  };
}

function linesOf(hits: Excerpt[]): string {
  const lines = hits.flatMap(({ under, text }, at) => {
    const said = [...(hits[at - 1]?.under?.split('\n') ?? []), hits[at - 1]?.text];
    const above = under ? under.split('\n') : [];
    const firstNew = above.findIndex((line) => !said.includes(line));
    return firstNew < 0 ? [text] : [...above.slice(firstNew), text];
  });
  // A hit on a fence must not open one.
  return escapeContent(lines.join('\n').replace(/^```/gm, '\\$&'));
}

/** Each batch holds the hits that fit in `maxTokens`, and at least one. */
export function hitBatches(hits: Excerpt[], query: string, maxTokens: number, advice: string): string[] {
  if (hits.length === 0) return [`no hits for "${quote(query)}"${advice}`];
  const total = hits.length === MOST_HITS ? `at least ${MOST_HITS}` : hits.length;
  const batches: string[] = [];
  for (let start = 0, end = 0; start < hits.length; start = end) {
    end = Math.min(start + HITS_PER_PAGE, hits.length);
    while (end > start + 1 && estimateTokens(linesOf(hits.slice(start, end))) > maxTokens - FRAME_TOKENS) end--;
    const count = end - start < hits.length ? `${start + 1}-${end} of ${total}, ${hits.length - end} more` : total;
    batches.push(`hits: ${count}\n${linesOf(hits.slice(start, end))}`);
  }
  return batches;
}
