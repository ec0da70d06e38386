// The tree laid out flat: each line with the regions around it. Ranking, folding, search and diffs all work on this.
import { renderLine, splitLine } from './lines';
import { homeOf, replaceMarks } from './marks';
import { shorten } from './notation';
import { withActionsFolded } from './row-actions';
import { type Block, isControl, isField, isRegion, isToggle, type Line, type Region } from './tree';

export interface Entry {
  line: Line;
  /** The regions around it, outermost first. */
  path: Region[];
  /** Finds the same line in a later capture. */
  key: string;
  /** Where it was read: its frame, and the anchor of its line or of its region's first. */
  frameId: number;
  anchor: number;
  /** Set on the line that announces the last region of `path`. */
  opens?: boolean;
  /** Its place in the longest run of rows or cards that it is part of. */
  repeat?: { nth: number; of: Region };
  /** The row, item or card that it is part of, known by its heading or else its first line. */
  card?: { title?: Entry; lines: number };
  behind: boolean;
  inView: boolean;
  /** In a diff: how the line differs. */
  sign?: '+' | '-' | '~';
  brief?: string;
}

export interface Change {
  entry: Entry;
  /** The line as it was, if it changed or went. */
  was?: Entry;
  /** Its index among the new lines; if it went, that of the line after the gap. */
  at: number;
  /** Where it is now, if it has only moved. */
  moved?: string;
}

/** The others are named only when they are folded. */
const ANNOUNCED = new Set(['dialog', 'frame', 'listbox', 'menu']);
/** A shorter list is not worth folding. */
const MIN_REPEATS = 9;
const MAX_CARD_LINES = 15;

interface Surroundings extends Pick<Entry, 'path' | 'repeat' | 'card'> {
  frameId: number;
  behind: boolean;
  outOfView: boolean;
}

export function entriesOf(root: Region, { split = true } = {}): Entry[] {
  const entries: Entry[] = [];
  const seen = new Map<string | number, number>();
  const add = (line: Line, around: Surroundings, opened?: Region) => {
    const { path, repeat, card, outOfView, frameId } = around;
    const place = opened ? `${frameId}r${opened.id.split(':')[3]}` : `${frameId}l${line.anchor}`;
    // Hashing a string for every line would be most of the work on a long page.
    const counter = opened || frameId !== 0 ? place : line.anchor;
    const count = seen.get(counter) ?? 0;
    seen.set(counter, count + 1);
    const behind = around.behind || !!line.behind;
    const entry = {
      line,
      path,
      key: `${place}.${count}`,
      frameId,
      anchor: opened ? (firstLine(opened)?.anchor ?? 0) : line.anchor,
      opens: opened && true,
      repeat,
      card,
      behind,
      inView: !!line.inView && !outOfView,
    };
    entries.push(entry);
    if (card) card.lines++;
    if (card && (!card.title || (line.kind === 'heading' && card.title.line.kind !== 'heading'))) card.title = entry;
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
    if (opener) add(opener.line, around, region);
    const long = itemCount(region) >= MIN_REPEATS;
    let inner: Surroundings = around;
    let item: number | undefined;
    let nth = 0;
    for (const child of opener?.rest ?? region.children) {
      if (child.item !== item) {
        item = child.item;
        if (item) nth++;
        const repeat = long && nth > (around.repeat?.nth ?? 0) ? { nth, of: region } : around.repeat;
        inner = item ? { ...around, repeat, card: { lines: 0 } } : around;
      }
      if (isRegion(child)) visit(child, inner);
      else if (child.parts.length > 0) for (const line of split ? splitLine(child) : [child]) add(line, inner);
    }
  };
  visit(root, { path: [], frameId: 0, behind: false, outOfView: false });
  return entries;
}

function itemCount({ children }: Region): number {
  return children.filter(({ item }, index) => item && item !== children[index - 1]?.item).length;
}

function offersChoice(block: Block): boolean {
  if (isRegion(block)) return block.children.some(offersChoice);
  return block.parts.some((part) => isControl(part) && (part.role === 'button' || isField(part.role)));
}

function firstLine(block: Block | undefined): Line | undefined {
  return block && isRegion(block) ? firstLine(block.children[0]) : block;
}

/** The line that announces a region. Its name and a first line that repeats it are said once. */
function openerOf(region: Region): { line: Line; rest: Block[] } | undefined {
  const { id, role, note, children, behind } = region;
  if (!note && !ANNOUNCED.has(role) && !(role === 'group' && region.name && offersChoice(region))) return undefined;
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
  entry.brief ??= briefOf(entry);
  return entry.sign ? `${entry.sign} ${entry.brief}` : entry.brief;
}

/** The first row of a list shows its hidden actions. In the others they are a fold, which opens that row. */
function briefOf({ line, repeat, key }: Entry): string {
  const mayFold = line.kind === 'row' && repeat && repeat.nth > 1;
  const parts = mayFold ? withActionsFolded(line.parts, `${repeat.of.id}:${key}:${key}`) : line.parts;
  return renderLine(parts === line.parts ? line : { ...line, parts }, 'brief');
}

/** What tells a line from others. One new item renumbers the rest of its list, which has not changed for that. */
export function essenceOf({ line }: Entry): string {
  return renderLine(line.number ? { ...line, number: undefined } : line, 'brief');
}

/** The line that says which card this one belongs to, if that is another line. */
export function titleOf(entry: Entry): Entry | undefined {
  const { title, lines = 0 } = entry.card ?? {};
  if (!title || title.key === entry.key || entry.line.kind === 'row') return undefined;
  if (title.line.kind === 'heading') return title;
  // The panels of a layout look like cards too, but are long, or start with a search box.
  const searches = title.line.parts.some((part) => isControl(part) && isField(part.role) && !isToggle(part.role));
  return searches || lines > MAX_CARD_LINES ? undefined : title;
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

/** Roughly how long the entries are once their marks are refs. */
export function lengthOf(entries: Entry[]): number {
  return entries.reduce((sum, entry) => sum + replaceMarks(textOf(entry), () => 'e10').length + 1, 0);
}
