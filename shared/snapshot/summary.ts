// The whole page if it fits; otherwise its most useful lines in reading order, with the rest folded in place.
import { behindFold, foldRun } from './folds';
import { costOf } from './pager';
import { rank } from './rank';
import { type Entry, lengthOf, textOf } from './entries';
import { isControl, isField, type Region } from './tree';

export interface Summary {
  lines: string[];
  shown: Entry[];
  /** Folded lines whose words name their fold. */
  quoted: Entry[];
  /** What was folded, in reading order. */
  left: Entry[];
}

export interface SummaryOptions {
  focus?: string;
  /** Lines to fold even where there is room. */
  known?: Set<Entry>;
}

/** About what a fold's line costs. */
const FOLD_TOKENS = 13;
const MOSAIC_CELLS = 10;
const SHORT_RUN_LENGTH = 40;

export function summarize(all: Entry[], maxTokens: number, { focus, known }: SummaryOptions = {}): Summary {
  const entries = all.filter(({ behind, sign }) => !behind || sign);
  const ending = behindFold(all.filter(({ behind, sign }) => behind && !sign));
  const budget = maxTokens - ending.reduce((sum, text) => sum + costOf(text), 0);
  const wanted = (entry: Entry) => !known?.has(entry) && !isMosaic(entry);
  const picks = fitsWhole(entries.filter(wanted), budget)
    ? entries.flatMap((entry, index) => (wanted(entry) ? [[index]] : []))
    : choose(entries, budget, wanted, focus);
  // What folds cost is only known once they are written, so the last picks may have to go again.
  for (;;) {
    const view = arrange(entries, new Set(picks.flat()), known);
    let excess = view.lines.reduce((sum, text) => sum + costOf(text), 0) - budget;
    if (excess <= 0) return { ...view, lines: [...view.lines, ...ending] };
    if (picks.length === 0) return { lines: [], shown: [], quoted: [], left: entries };
    while (excess > 0 && picks.length > 0) {
      for (const index of picks.pop() ?? []) excess -= entries[index] ? costOf(textOf(entries[index])) : 0;
    }
  }
}

/** The cells of a heat map or a palette: many controls in a row that nothing tells apart. */
function isMosaic({ line: { parts } }: Entry): boolean {
  return (
    parts.length >= MOSAIC_CELLS &&
    parts.filter((part) => isControl(part) && part.name === '' && !isField(part.role)).length >= MOSAIC_CELLS
  );
}

function fitsWhole(entries: Entry[], budget: number): boolean {
  let spent = 0;
  return entries.length <= budget && entries.every((entry) => (spent += costOf(textOf(entry))) <= budget);
}

/** Groups of indexes, best first: each a line with the lines that introduce it. */
function choose(
  entries: Entry[],
  budget: number,

  wanted: (entry: Entry) => boolean,
  focus?: string,
): number[][] {
  const introductions = new Map<Region | undefined, number[]>();
  for (const [index, { opens, line, path }] of entries.entries()) {
    const region = path.at(-1);
    const earlier = opens || line.kind === 'columns' ? (introductions.get(region) ?? []) : undefined;
    if (earlier && earlier.length < 2) introductions.set(region, [...earlier, index]);
  }
  const taken = new Set<number>();
  const picks: number[][] = [];
  const isTakenOrEdge = (index: number) => taken.has(index) || index < 0 || index >= entries.length;
  let spent = FOLD_TOKENS;
  for (const { members, share, upTo } of rank(entries, focus)) {
    const limit = Math.min(budget * upTo, spent + budget * share);
    let misses = 0;
    for (const index of members) {
      const entry = entries[index];
      if (!entry || taken.has(index) || !(wanted(entry) || focus)) continue;
      const before = entry.path
        .flatMap((region) => introductions.get(region) ?? [])
        .filter((at) => at < index && !taken.has(at));
      const group = [...before, index];
      let cost = 0;
      for (const at of group) {
        // A line amid folded ones splits their fold in two; one that closes a gap saves a fold.
        const folds = 1 - Number(isTakenOrEdge(at - 1)) - Number(isTakenOrEdge(at + 1));
        cost += costOf(textOf(entries[at] ?? entry)) + folds * FOLD_TOKENS;
        taken.add(at);
      }
      if (spent + cost <= limit) {
        spent += cost;
        picks.push(group);
        continue;
      }
      for (const at of group) taken.delete(at);
      // One outsize line does not end a tier, but a full budget does.
      if (cost < budget / 4 || ++misses > 3) break;
    }
  }
  return picks;
}

function arrange(entries: Entry[], taken: Set<number>, known: Set<Entry> | undefined): Summary {
  const summary: Summary = { lines: [], shown: [], quoted: [], left: [] };
  const show = (entry: Entry) => {
    summary.lines.push(textOf(entry));
    summary.shown.push(entry);
  };
  let from = 0;
  for (const index of [...[...taken].sort((a, b) => a - b), entries.length]) {
    const run = entries.slice(from, index);
    const cheap = run.length <= 2 && lengthOf(run) <= SHORT_RUN_LENGTH;
    if (cheap) run.forEach(show);
    else {
      for (const { text, quoted } of foldRun(entries, from, index, known)) {
        summary.lines.push(text);
        summary.quoted.push(...quoted);
      }
      summary.left = summary.left.concat(run);
    }
    if (entries[index]) show(entries[index]);
    from = index + 1;
  }
  return summary;
}
