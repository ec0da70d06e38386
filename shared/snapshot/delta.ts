// A tree as its difference from an earlier one. Applying it shares every block that stayed the same, so later stages
// can tell by identity what they need not look at again.
import { type Block, isRegion, type Line, type Region } from './tree';

/** A stretch of the earlier region's children. */
type Copy = [from: number, count: number];

export interface RegionDelta {
  head: Omit<Region, 'children'>;
  /** Its index among the earlier parent's children, if it was there. */
  was?: number;
  edits: (Copy | Line | RegionDelta)[];
}

const keyOf = (block: Block) => (isRegion(block) ? block.id : block.anchor);
const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export function deltaBetween(before: Region | undefined, { children, ...head }: Region): RegionDelta {
  const old = before?.children ?? [];
  const edits: RegionDelta['edits'] = [];
  let firstWithKey: Map<unknown, number> | undefined;
  let next = 0;
  for (const block of children) {
    const expected = old[next];
    let at: number | undefined = next;
    if (expected !== block && !(expected && keyOf(expected) === keyOf(block))) {
      firstWithKey ??= new Map(old.map((each, index) => [keyOf(each), index] as const).reverse());
      at = firstWithKey.get(keyOf(block));
    }
    const edit = editFor(block, at === undefined ? undefined : old[at], at);
    const last = edits.at(-1);
    if (edit) edits.push(edit);
    else if (Array.isArray(last) && last[0] + last[1] === at) last[1]++;
    else edits.push([at ?? 0, 1]);
    if (at !== undefined) next = at + 1;
  }
  return { head, edits };
}

/** Nothing if the block is as it was. */
function editFor(block: Block, old: Block | undefined, was: number | undefined): Line | RegionDelta | undefined {
  if (block === old) return undefined;
  if (!isRegion(block)) return old && isSame(block, old) ? undefined : block;
  if (!old || !isRegion(old)) return deltaBetween(undefined, block);
  const delta = deltaBetween(old, block);
  const { children, ...head } = old;
  const isWhole = delta.edits.length <= 1 && isSame(delta.edits, children.length > 0 ? [[0, children.length]] : []);
  return isWhole && isSame(delta.head, head) ? undefined : { ...delta, was };
}

export function applyDelta(before: Region | undefined, { head, edits }: RegionDelta): Region {
  const old = before?.children ?? [];
  const children: Block[] = [];
  for (const edit of edits) {
    if (Array.isArray(edit)) for (const block of old.slice(edit[0], edit[0] + edit[1])) children.push(block);
    else if ('edits' in edit) children.push(applyDelta(old[edit.was ?? -1] as Region | undefined, edit));
    else children.push(edit);
  }
  const isAsBefore = before && children.length === old.length && children.every((block, index) => block === old[index]);
  return isAsBefore && isSame({ ...head, children: [] }, { ...before, children: [] }) ? before : { ...head, children };
}
