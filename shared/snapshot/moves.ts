// A line that went from one place and came in another has moved, and its new place is the news.
import { plainText } from './lines';
import type { NodeId } from './marks';
import { quote } from './notation';
import { type Change, type Entry, essenceOf } from './entries';
import { isControl } from './tree';

/** Past this many, the page was sorted or rebuilt, and each line's neighbours tell nothing. */
const MAX_MOVED_LINES = 30;
const MAX_CARD_LINES = 12;

const isHeading = ({ line }: Entry) => line.kind === 'heading';
const drags = ({ line }: Entry) => line.parts.some((part) => isControl(part) && part.role === 'draggable');

export function withMoves(changes: Change[], after: Entry[]): Change[] {
  const gone = new Map(
    changes.filter(({ entry }) => entry.sign === '-').map((change) => [essenceOf(change.entry), change]),
  );
  const origins = new Map<Change, Change>();
  for (const change of gone.size > 0 ? changes : []) {
    const origin = change.entry.sign === '+' ? gone.get(essenceOf(change.entry)) : undefined;
    if (origin && gone.delete(essenceOf(change.entry))) origins.set(change, origin);
  }
  if (origins.size === 0 || origins.size > MAX_MOVED_LINES) return changes;
  const runs: Change[][] = [];
  for (const change of origins.keys()) {
    const run = runs.at(-1);
    if (run?.at(-1)?.at === change.at - 1) run.push(change);
    else runs.push([change]);
  }
  const settled = new Set([...origins.keys(), ...origins.values()]);
  const others = changes.filter((change) => !settled.has(change));
  const told = new Set(changes.filter(({ entry }) => entry.sign !== '-').map(({ at }) => at));
  return [...others, ...runs.flatMap((run) => movesOf(run, origins, after, told))].sort((a, b) => a.at - b.at);
}

/** A diff keeps a long card still and moves the short column titles past it. A drag knows better which it was. */
export function withDragged(changes: Change[], before: Entry[], after: Entry[], dragged: NodeId): Change[] {
  const holdsIt = ({ line }: Entry) => line.parts.some((part) => isControl(part) && part.id === dragged);
  const [from, at] = [before.findIndex(holdsIt), after.findIndex(holdsIt)];
  const [was, entry] = [before[from], after[at]];
  const isTold = changes.some((change) => change.at === at && change.entry.sign !== '-');
  if (!was || !entry || isTold || before[from - 1]?.key === after[at - 1]?.key) return changes;
  // What follows it may be the rest of its own card, so only what comes before tells the place.
  const move: Change = { entry: { ...entry, sign: '~' }, was, at, moved: placeBetween(after, at, after.length) };
  return [...changes.filter(({ moved }) => !moved), move].sort((a, b) => a.at - b.at);
}

function movesOf(run: Change[], origins: Map<Change, Change>, after: Entry[], told: Set<number>): Change[] {
  const [first] = run;
  if (!first) return [];
  const [start, end, origin] = [first.at, first.at + run.length, origins.get(first)?.at ?? 0];
  // That a heading went up past a card, and that the card went down past the heading, are the same diff.
  const [from, to] = origin < start ? [origin, start] : [end, origin];
  const [own, passed] = [after.slice(start, end), after.slice(from, to)];
  const likelier = (own.some(isHeading) && !passed.some(isHeading)) || (passed.some(drags) && !own.some(drags));
  if (
    likelier &&
    passed.length > 0 &&
    passed.length <= MAX_CARD_LINES &&
    passed.every((_, offset) => !told.has(from + offset))
  ) {
    const moved = placeBetween(after, from, to);
    return passed.map((entry, offset) => ({ entry: { ...entry, sign: '~' }, was: entry, at: from + offset, moved }));
  }
  const moved = placeBetween(after, start, end);
  return run.map((change) => ({
    ...change,
    entry: { ...change.entry, sign: '~' },
    was: origins.get(change)?.was,
    moved,
  }));
}

function placeBetween(entries: Entry[], start: number, end: number): string {
  const named = (word: string, entry: Entry | undefined) =>
    entry ? [`${word} "${quote(plainText((entry.card?.title ?? entry).line.parts), 30)}"`] : [];
  const heading = entries.slice(0, start).findLast(isHeading);
  const under = heading && heading !== entries[start - 1] && (heading.line.level ?? 1) > 1 ? heading : undefined;
  return `moved: now ${[...named('under', under), ...named('after', entries[start - 1]), ...named('before', entries[end])].join(', ')}`;
}
