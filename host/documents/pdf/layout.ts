// From the pieces of text on a page to paragraphs and tables, in the order of reading.
import { type DocumentBlock, escapeHeading, tableFromRows } from '../markdown';
import { PROSE_WIDTH, regionsOf, widthInSizes } from './columns';
import { groupsOf, isRightToLeft, joinWrapped, type Line, least, linesOf, most, type Run, runsOf } from './runs';
import { type Cell, tableAtStart } from './tables';

/** In font heights. Lines that are further apart are in different paragraphs. */
const LINE_STEP = 1.7;
const LIST_MARK = /^([•◦▪‣·*–\p{Co}-]|\(?(\d{1,3}|[a-z])[.)])(?= |$)/u;

function wholeLine(line: Line): Run {
  const texts = line.map(({ text }) => text);
  const text = (isRightToLeft(texts.join('')) ? texts.reverse() : texts).join(' ');
  return { ...line[0], text, right: most(line.map(({ right }) => right)) };
}

/** A line has wrapped if the first word of the next would not have fitted on it. */
function hasWrapped(above: Run, below: Run, width: number): boolean {
  const word = /^[^\s\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]*/u.exec(below.text)?.[0] ?? '';
  const needed = ((below.right - below.left) * (word.length + 2)) / below.text.length + 2 * above.size;
  const isFull = above.right - above.left + needed > width && widthInSizes(above) >= 1.5 * PROSE_WIDTH - 2;
  // Lines that each end in a figure are the entries of a list, and not a sentence.
  const areEntries = /\d$/.test(above.text) && !/^\p{Ll}/u.test(below.text);
  return isFull && !areEntries && !LIST_MARK.test(below.text);
}

function paragraphsOf(lines: Line[]): string[] {
  const blocks = groupsOf(lines.map(wholeLine), (line, block) => {
    const above = block.at(-1) ?? line;
    return line.y - above.y < LINE_STEP * line.size && Math.abs(line.size - above.size) < line.size / 8;
  });
  return blocks.map((block) => {
    const width = most(block.map(({ right }) => right)) - least(block.map(({ left }) => left));
    const wrapped = groupsOf(block, (line, group) => hasWrapped(group.at(-1) ?? line, line, width));
    return escapeHeading(wrapped.map((group) => group.map(({ text }) => text).reduce(joinWrapped)).join('\n'));
  });
}

function blocksOfTable(cells: Cell[][]): DocumentBlock[] {
  const textOf = (cell: Cell) => cell.map((line) => wholeLine(line).text).reduce(joinWrapped, '');
  const rows = cells.map((row) => row.map(textOf));
  const isList = rows.every(([mark = '', ...rest]) => rest.length === 1 && mark.replace(LIST_MARK, '') === '');
  if (isList) return [escapeHeading(rows.map((row) => row.join(' ').trim()).join('\n'))];
  // One row is text set side by side, such as two addresses.
  return rows.length === 1 ? cells.flat().flatMap(paragraphsOf) : [tableFromRows(rows)];
}

function blocksIn(region: Run[]): DocumentBlock[] {
  const lines = linesOf(region);
  const blocks: DocumentBlock[] = [];
  let textStart = 0;
  for (let at = 0; at < lines.length; ) {
    const table = tableAtStart(lines.slice(at));
    if (table) blocks.push(...paragraphsOf(lines.slice(textStart, at)), ...blocksOfTable(table.cells));
    at += table?.length ?? 1;
    if (table) textStart = at;
  }
  return [...blocks, ...paragraphsOf(lines.slice(textStart))];
}

export function layOut(pieces: Run[]): DocumentBlock[] {
  return regionsOf(runsOf(pieces)).flatMap(blocksIn);
}
