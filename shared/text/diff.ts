import { diffArrays } from 'diff';
import { type NodeId, replaceMarks } from '../snapshot/marks';

/** `at` is the index of the old line that was removed or changed, or of the one that an added line goes before. */
export type LineChange =
  { kind: '+' | '-'; at: number; text: string } | { kind: '~'; at: number; text: string; was: string };

/** The cost of a diff grows with the square of this. Lines that only one side has do not count towards it. */
const MAX_MOVES = 600;
/** How many added lines are tried as the new form of a removed one. */
const PAIRING_REACH = 20;

/** What turns `before` into `after`, in reading order; `undefined` when so much has moved that it would not help. */
export function diffLines(before: readonly string[], after: readonly string[]): LineChange[] | undefined {
  const kept = keptLines(before, after);
  if (!kept) return undefined;
  const changes: LineChange[] = [];
  let [oldAt, newAt] = [0, 0];
  for (const [oldEnd, newEnd] of [...kept, [before.length, after.length] as const]) {
    if (oldEnd > oldAt || newEnd > newAt) {
      for (const change of replaced(before.slice(oldAt, oldEnd), after.slice(newAt, newEnd), oldAt))
        changes.push(change);
    }
    [oldAt, newAt] = [oldEnd + 1, newEnd + 1];
  }
  return changes;
}

/** A line for each change. Blank lines are left out. */
export function renderDiff(changes: readonly LineChange[]): string {
  return changes
    .filter(({ text }) => text.trim())
    .map(({ kind, text }) => `${kind} ${text}`)
    .join('\n');
}

/** The old and new index of each line that stayed. */
function keptLines(before: readonly string[], after: readonly string[]): (readonly [number, number])[] | undefined {
  const alsoIn = (lines: readonly string[], others: readonly string[]) => {
    const known = new Set(others);
    return lines.flatMap((text, index) => (known.has(text) ? [{ text, index }] : []));
  };
  const [oldLines, newLines] = [alsoIn(before, after), alsoIn(after, before)];
  const parts = diffArrays(oldLines, newLines, { comparator: (a, b) => a.text === b.text, maxEditLength: MAX_MOVES });
  if (!parts) return undefined;
  const kept: [number, number][] = [];
  let oldAt = 0;
  for (const { added, removed, value } of parts) {
    if (added) continue;
    for (const line of value) {
      const old = oldLines[oldAt++];
      if (old && !removed) kept.push([old.index, line.index]);
    }
  }
  return kept;
}

function* replaced(removed: string[], added: string[], start: number): Generator<LineChange> {
  const traits = added.map(traitsOf);
  let next = 0;
  for (const [offset, was] of removed.entries()) {
    const at = start + offset;
    const own = traitsOf(was);
    const distance = traits.slice(next, next + PAIRING_REACH).findIndex((other) => isSameLine(own, other));
    if (distance < 0) yield { kind: '-', at, text: was };
    for (const [index, text] of added.slice(next, next + distance + 1).entries()) {
      yield index < distance ? { kind: '+', at, text } : { kind: '~', at, text, was };
    }
    next += distance + 1;
  }
  for (const text of added.slice(next)) yield { kind: '+', at: start + removed.length, text };
}

interface Traits {
  nodes: Set<NodeId>;
  words: Set<string>;
}

function traitsOf(line: string): Traits {
  const nodes = new Set<NodeId>();
  const text = replaceMarks(line.slice(0, 2000), (node) => (nodes.add(node), ''));
  return {
    nodes,
    words: new Set(text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]|\p{N}+|\p{L}+/gu)?.map(blurNumber)),
  };
}

/** A counter or a price that has moved is still the same line. */
function blurNumber(word: string): string {
  return /^\p{N}/u.test(word) ? '0' : word;
}

/** Lines with controls are the same when they share one; prose is when it shares most of its words. */
function isSameLine(a: Traits, b: Traits): boolean {
  if (a.nodes.size > 0 || b.nodes.size > 0) return [...a.nodes].some((node) => b.nodes.has(node));
  const shared = [...a.words].filter((word) => b.words.has(word)).length;
  return shared > 0 && 3 * shared >= 2 * Math.max(a.words.size, b.words.size);
}
