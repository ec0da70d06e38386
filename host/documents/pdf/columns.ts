// Splits a page into the regions that are read one after another, so that columns of prose do not interleave.
import { byOrder, CELL_GAP, groupsOf, type Line, least, linesOf, median, most, type Run } from './runs';

/** A line of prose is at least this many font heights long. Table cells and labels are mostly shorter. */
export const PROSE_WIDTH = 10;
const FEWEST_LINES = 4;
/** Bounds the work on a page that is all scattered labels, such as a map. */
const MOST_GUTTERS = 40;

export const widthInSizes = ({ left, right, size }: Run) => (right - left) / size;
const topOf = (runs: Run[]) => least(runs.map(({ y }) => y));
const bottomOf = (runs: Run[]) => most(runs.map(({ y }) => y));

function isProse(runs: Run[], fewestLines: number): boolean {
  const lines = linesOf(runs);
  const long = lines.filter(([first]) => widthInSizes(first) >= PROSE_WIDTH);
  return lines.length >= fewestLines && long.length * 2 >= lines.length;
}

/** The rows of a table share their baselines, even when its columns were drawn one after another. */
function areIndependent(first: Run[], second: Run[]): boolean {
  const shared = linesOf([...first, ...second]).filter(
    (line) => line.some((run) => first.includes(run)) && line.some((run) => second.includes(run)),
  );
  return shared.length * 2 < Math.min(linesOf(first).length, linesOf(second).length);
}

/** Where several lines start at one place that is not the margin. */
function guttersOf(runs: Run[]): number[] {
  const margin = least(runs.map(({ left }) => left)) + PROSE_WIDTH * median(runs.map(({ size }) => size));
  const starts = runs
    .filter((run) => run.left > margin && widthInSizes(run) >= PROSE_WIDTH / 2)
    .map(({ left }) => left);
  return groupsOf(
    starts.sort((a, b) => a - b),
    (left, [first]) => left - first < 2,
  )
    .slice(0, MOST_GUTTERS)
    .map(([left]) => left);
}

/** The columns on the two sides of `gutter` in lines that leave it free, in the order of reading. */
function columnsAt(lines: Line[], gutter: number): [Run[], Run[]] | undefined {
  const runs = lines.flat().sort(byOrder);
  const isLeft = ({ left }: Run) => left < gutter;
  const stretches = groupsOf(runs, (run, [first]) => isLeft(run) === isLeft(first));
  for (const [at, first] of stretches.entries()) {
    const second = stretches[at + 1];
    if (!second || first.length < FEWEST_LINES || topOf(second) > bottomOf(first) - first[0].size) continue;
    if (bottomOf(second) < topOf(first)) continue;
    const beside = first.filter(({ y, size }) => y > topOf(second) - size);
    const isLong = linesOf(beside).length >= FEWEST_LINES;
    const widest = Math.min(most(beside.map(widthInSizes)), most(second.map(widthInSizes)));
    const bothProse = isProse(beside, FEWEST_LINES) && isProse(second, 1);
    const isMixed = widest >= PROSE_WIDTH && (isProse(beside, FEWEST_LINES) || isProse(second, FEWEST_LINES));
    if (isLong && (bothProse || isMixed || areIndependent(beside, second))) return [first, second];
  }
  // Scanners and some report writers draw straight across the columns. Then only the look of the text can tell.
  const sides: [Run[], Run[]] = [runs.filter(isLeft), runs.filter((run) => !isLeft(run))];
  return sides.every(isRunningText) ? sides : undefined;
}

/** Its lines fill the column, and break in the middle of sentences. */
function isRunningText(runs: Run[]): boolean {
  const edge = most(runs.map(({ right }) => right));
  const full = runs.filter((run) => edge - run.right < 4 * run.size && widthInSizes(run) >= PROSE_WIDTH);
  const continued = runs.filter(({ text }) => /^[\p{Ll}\p{Lo}]/u.test(text));
  return runs.length >= 2 * FEWEST_LINES && full.length > runs.length * 0.6 && continued.length > runs.length * 0.5;
}

export function regionsOf(runs: Run[]): Run[][] {
  if (runs.length === 0) return [];
  const lines = linesOf(runs);
  for (const gutter of guttersOf(runs)) {
    const isFree = (line: Line) =>
      !line.some(({ left, right, size }) => left < gutter && right > gutter - (size * CELL_GAP) / 2);
    for (const span of groupsOf(lines, (line, [first]) => isFree(line) && isFree(first))) {
      const columns = span.length >= FEWEST_LINES ? columnsAt(span, gutter) : undefined;
      if (!columns) continue;
      const inColumns = new Set(columns.flat());
      const top = topOf([...inColumns]);
      const others = runs.filter((run) => !inColumns.has(run));
      const isAbove = ({ y, size }: Run) => y < top + size / 2;
      return [others.filter(isAbove), ...columns, others.filter((run) => !isAbove(run))].flatMap(regionsOf);
    }
  }
  return [runs];
}
