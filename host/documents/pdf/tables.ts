// Finds the tables among the lines of a region, by the gaps that their lines share.
import { PROSE_WIDTH, widthInSizes } from './columns';
import { groupsOf, isRightToLeft, type Line, least, linesOf, most, type Run } from './runs';

export type Cell = Line[];

interface Column {
  left: number;
  right: number;
}

/** In font heights: the most between the lines of one cell, and between rows. */
const WRAP_STEP = 1.45;
const ROW_STEP = 4;
/** A lone line further than this above a table is its caption. */
const CAPTION_STEP = 1.3;

const overlaps = (a: Column, b: Column) => a.left < b.right && b.left < a.right;
const stepBetween = (above: Run, below: Run) => (below.y - above.y) / Math.max(above.size, below.size);

/** Gives nothing if a run lies across two columns, or two runs in one. */
function withLine(columns: Column[], line: Line): Column[] | undefined {
  if (line.some((run) => columns.filter((column) => overlaps(column, run)).length > 1)) return undefined;
  if (columns.some((column) => line.filter((run) => overlaps(column, run)).length > 1)) return undefined;
  const untouched = columns.filter((column) => !line.some((run) => overlaps(column, run)));
  const widened = line.map((run) => {
    const { left, right } = columns.find((column) => overlaps(column, run)) ?? run;
    return { left: Math.min(left, run.left), right: Math.max(right, run.right) };
  });
  return [...untouched, ...widened].sort((a, b) => a.left - b.left);
}

function wrapsTo(above: Run, below: Run): boolean {
  const step = stepBetween(above, below);
  const [atLeft, atRight] = [below.left - above.left, below.right - above.right];
  const isAligned = [atLeft, atRight, (atLeft + atRight) / 2].some((offset) => Math.abs(offset) < above.size / 8);
  return below.order === above.order + 1 && isAligned && step > 0 && step < WRAP_STEP;
}

/** Whether two lines hold parts of the same cells. Cells are drawn one by one, so their lines are drawn in turns. */
function shareCells(above: Run[], below: Run[]): boolean {
  const interleave = least(below.map(({ order }) => order)) < most(above.map(({ order }) => order));
  const isNear = above.some((a) => below.some((b) => stepBetween(a, b) < 2 * WRAP_STEP));
  return (interleave && isNear) || above.some((a) => below.some((b) => wrapsTo(a, b)));
}

/** Each row as its runs. */
function rowsOf(lines: Line[]): Run[][] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const group = [line];
    while (shareCells(groups.at(-1)?.flat() ?? [], group.flat())) group.unshift(...(groups.pop() ?? []));
    groups.push(group);
  }
  return groups.flatMap((group) => (areRows(group) ? group : [group.flat()]));
}

/** Labels that were all drawn before their values interleave too, but each of their lines is a row of its own. */
function areRows(lines: Line[]): boolean {
  const widest = most(lines.map(({ length }) => length));
  const isShort = (run: Run) => widthInSizes(run) < PROSE_WIDTH;
  const full = lines.filter((line) => line.length === widest && widest > 1 && line.some(isShort));
  const withFigures = full.filter((line) => line.some(({ text }) => /^[^\p{L}]*\d[^\p{L}]*$/u.test(text)));
  return withFigures.length > 1 || (full.length > 1 && full.length >= lines.length * 0.75);
}

/** A heading at the left of its column may not reach the numbers at the right of it. */
function withHeadingsJoined(columns: Column[], [head = [], ...body]: Run[][]): Column[] {
  const isUsed = (column: Column, runs: Run[]) => runs.some((run) => overlaps(column, run));
  const cells = body.flat();
  const joined = groupsOf(columns, (column, [before, ...more]) => {
    const [inHead, inBody] = [isUsed(column, head), isUsed(column, cells)];
    return (
      more.length === 0 && inHead !== inBody && isUsed(before, head) === inBody && isUsed(before, cells) === inHead
    );
  });
  return joined.map((group) => ({ left: group[0].left, right: most(group.map(({ right }) => right)) }));
}

function cellsOf(rows: Run[][], found: Column[]): Cell[][] {
  const columns = withHeadingsJoined(found, rows);
  if (
    isRightToLeft(
      rows
        .flat()
        .map(({ text }) => text)
        .join(''),
    )
  )
    columns.reverse();
  const columnOf = (run: Run) => columns.find((column) => overlaps(column, run));
  return rows.map((row) => columns.map((column) => linesOf(row.filter((run) => columnOf(run) === column))));
}

/** The table that starts in the first of these lines, and how many of them it takes. */
export function tableAtStart(lines: Line[]): { cells: Cell[][]; length: number } | undefined {
  const [top, next] = lines;
  if (!top || !next || (top.length === 1 && stepBetween(top[0], next[0]) > CAPTION_STEP)) return undefined;
  let columns: Column[] = [];
  let fitting = 0;
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1];
    const widened = above && stepBetween(above[0], line[0]) > ROW_STEP ? undefined : withLine(columns, line);
    // A heading or a paragraph above a table has one run, as has the first line of a tall cell.
    if (!widened || (at === 2 && widened.length === 1)) break;
    columns = widened;
    fitting++;
  }
  if (columns.length < 2) return undefined;
  const rows = rowsOf(lines.slice(0, fitting));
  const hasCells = (row: Run[]) => columns.filter((column) => row.some((run) => overlaps(column, run))).length > 1;
  const kept = rows.slice(0, rows.findLastIndex(hasCells) + 1);
  const length = lines.findIndex(([first], at) => at >= fitting || !kept.some((row) => row.includes(first)));
  const taken = length < 0 ? lines.length : length;
  if (!hasCells(rows[0] ?? []) || taken < 2) return undefined;
  const used = lines.slice(0, taken).reduce((found: Column[], line) => withLine(found, line) ?? found, []);
  return { cells: cellsOf(kept, used), length: taken };
}
