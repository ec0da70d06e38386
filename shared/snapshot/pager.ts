import { fitBudget } from '../text/paging';
import { estimateTokens } from '../text/tokens';

const COSTS_KEPT = 4000;
const costs = new Map<string, number>();

/** The tokens of a line with its break. Most lines of a second look were counted for the first. */
export function costOf(line: string): number {
  const cost = costs.get(line) ?? estimateTokens(`${line}\n`);
  if (costs.size >= COSTS_KEPT) costs.clear();
  costs.set(line, cost);
  return cost;
}

/** The part of a reply that is still to come. Turning a page does not change it, so a cursor can be used twice. */
export type Pages = (maxTokens: number) => { lines: string[]; rest?: Pages };

/** Pages through lines, reading no further ahead than the page that is asked for. */
export function pagesOf(source: Iterable<string>): Pages {
  const iterator = source[Symbol.iterator]();
  const read: string[] = [];
  const lineAt = (index: number): string | undefined => {
    const next = index < read.length ? undefined : iterator.next();
    if (next && !next.done) read.push(next.value);
    return read[index];
  };
  const from =
    (start: number, carried?: string): Pages =>
    (maxTokens) => {
      const lines: string[] = [];
      let spent = 0;
      for (let index = start, line = carried ?? lineAt(index); line !== undefined; line = lineAt(++index)) {
        spent += costOf(line);
        if (spent > maxTokens && lines.length > 0) return { lines, rest: from(index) };
        const { shown, rest } = spent > maxTokens ? fitBudget(line, maxTokens) : { shown: line, rest: '' };
        lines.push(shown);
        if (rest) return { lines, rest: from(index, rest) };
      }
      return { lines };
    };
  return from(0);
}
