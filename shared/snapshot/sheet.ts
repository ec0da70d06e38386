// The tree laid out flat: each line with the regions around it. Ranking, folding, search and diffs all work on this.
import { renderLine, splitLine } from './lines';
import { homeOf } from './marks';
import { shorten } from './notation';
import { type Block, isControl, isRegion, type Line, type Region } from './tree';

export interface Entry {
  line: Line;
  /** The regions around it, outermost first. */
  path: Region[];
  /** Finds the same line in a later capture. */
  key: string;
  /** Set on the line that announces the last region of `path`. */
  opens?: boolean;
  /** Its place in the longest run of rows or cards that it is part of. */
  repeat?: { nth: number; of: Region };
  behind: boolean;
  inView: boolean;
  /** In a diff: how the line differs. */
  sign?: '+' | '-' | '~';
  brief?: string;
}

/** The others are named only when they are folded. */
const ANNOUNCED = new Set(['dialog', 'frame', 'listbox', 'menu']);
/** A shorter list is not worth folding. */
const MIN_REPEATS = 9;

interface Surroundings extends Pick<Entry, 'path' | 'repeat'> {
  frameId: number;
  behind: boolean;
  outOfView: boolean;
}

export function sheetOf(root: Region, { split = true } = {}): Entry[] {
  const entries: Entry[] = [];
  const seen = new Map<string, number>();
  const add = (line: Line, around: Surroundings, place: string, opens?: boolean) => {
    const count = seen.get(place) ?? 0;
    seen.set(place, count + 1);
    const { path, repeat, outOfView } = around;
    const behind = around.behind || !!line.behind;
    entries.push({ line, path, key: `${place}.${count}`, opens, repeat, behind, inView: !!line.inView && !outOfView });
  };
  const visit = (region: Region, outer: Surroundings) => {
    const around = {
      ...outer,
      path: [...outer.path, region],
      frameId: region.frameId ?? homeOf(region.id).frameId,
      behind: outer.behind || (region.role === 'frame' && !!region.behind),
      outOfView: outer.outOfView || !!region.outOfView,
    };
    const opener = openerOf(region);
    if (opener) add(opener.line, around, `${around.frameId}r${region.id.split(':')[3]}`, true);
    const long = region.children.some(({ nth = 0 }) => nth >= MIN_REPEATS);
    for (const child of opener?.rest ?? region.children) {
      const { nth } = child;
      const inner =
        long && nth && nth > (around.repeat?.nth ?? 0) ? { ...around, repeat: { nth, of: region } } : around;
      if (isRegion(child)) visit(child, inner);
      else if (child.parts.length > 0)
        for (const line of split ? splitLine(child) : [child]) add(line, inner, `${around.frameId}l${child.anchor}`);
    }
  };
  visit(root, { path: [], frameId: 0, behind: false, outOfView: false });
  return entries;
}

function firstLine(block: Block | undefined): Line | undefined {
  return block && isRegion(block) ? firstLine(block.children[0]) : block;
}

/** The line that announces a region. Its name and a first line that repeats it are said once. */
function openerOf(region: Region): { line: Line; rest: Block[] } | undefined {
  const { id, role, note, children, behind } = region;
  if (!note && !ANNOUNCED.has(role) && !(role === 'group' && region.name)) return undefined;
  const first = firstLine(region);
  const [title] = first?.parts.length === 1 ? first.parts : [];
  const repeated = title !== undefined && !isControl(title) && title === region.name && title.length <= 80;
  const dropsLine = repeated && first === children[0] && first?.kind !== 'heading';
  if (role === 'group' && !note && repeated && !dropsLine) return undefined;
  const name = [repeated && !dropsLine ? '' : shorten(region.name ?? '', 80), note].filter(Boolean).join(', ');
  const inView = first ? first.inView : region.outOfView ? undefined : true;
  const line: Line = { parts: [{ id, role, name, region: true }], anchor: 0, behind, inView };
  return { line, rest: dropsLine ? children.slice(1) : children };
}

/** The entry in the notation, with long names and values shortened. */
export function textOf(entry: Entry): string {
  entry.brief ??= renderLine(entry.line, 'brief');
  return entry.sign ? `${entry.sign} ${entry.brief}` : entry.brief;
}

export function isWithin({ path }: Entry, ...roles: string[]): boolean {
  return path.some(({ role }) => roles.includes(role));
}

/** A heading's line and all up to the next heading that is as high. */
export function sectionOf(entries: Entry[], anchor: number): Entry[] {
  const start = entries.findIndex(({ line }) => line.kind === 'heading' && line.anchor === anchor);
  const { line: heading, path = [] } = entries[start] ?? {};
  if (!heading) return [];
  const home = path.findLast(({ role }) => role !== 'header' && role !== 'list');
  const end = entries.findIndex(
    ({ line, path: own }, index) =>
      index > start &&
      ((home && !own.includes(home)) ||
        (line.kind === 'heading' && line.anchor !== anchor && (line.level ?? 1) <= (heading.level ?? 1))),
  );
  return entries.slice(start, end < 0 ? undefined : end);
}
