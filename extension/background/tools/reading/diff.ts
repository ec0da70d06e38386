import { diffLines, renderDiff } from '#shared/text/diff';
import type { ClientTab } from '../../clients/client';
import { type Memory, memoryOf } from '../../view/memory';

const VIEWS_KEPT = 8;
const WHOLE = 'diff: false gives it all';
/** Kept with the memory of snapshots, so that whatever starts those afresh does the same here. */
const earlier = new WeakMap<Memory, Map<string, string>>();

/** Keeps `text` as the latest reading of this view, and gives the one before it. */
export function swapReading(tab: ClientTab, view: string, text: string): string | undefined {
  const memory = memoryOf(tab);
  const others = [...(earlier.get(memory) ?? [])].filter(([key]) => key !== view);
  const before = earlier.get(memory)?.get(view);
  earlier.set(memory, new Map([...others, [view, text] as const].slice(-VIEWS_KEPT)));
  return before;
}

/** What changed, if that is shorter than saying it all again. */
export function describeDifference(before: string, after: string, isJson: boolean): string | undefined {
  if (before === after) return `no change (${WHOLE})`;
  // A row added to JSON puts a comma after the one before it.
  const linesOf = (text: string) => (isJson ? text.replace(/,$/gm, '') : text).split('\n');
  const diff = renderDiff(diffLines(linesOf(before), linesOf(after)) ?? []);
  const described = `changes since the last read (${WHOLE})\n${diff}`;
  return diff && described.length < after.length ? described : undefined;
}
