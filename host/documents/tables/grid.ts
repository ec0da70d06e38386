// Finds the table in a grid of cells, which may have a title above it, and blank rows and columns in and around it.
import { nameColumns, type Table, type TableRow } from './table';

const ROWS_SAMPLED = 50;
const FORMULA_ERROR = /^#(N\/A|NAME\?|(DIV\/0|REF|VALUE|NUM|NULL|SPILL|CALC|UNCALCULATED)!)$/;
const TOTAL =
  /^((grand |sub)?totals?|sum|summe|gesamt|totale|totaal|suma|razem|toplam|итого|всего|合计|合計|총계|합계):?$/i;

const isFilled = (cell: string | undefined) => cell !== undefined && cell.trim() !== '';
const filledIn = ({ cells }: TableRow) => cells.filter(isFilled).length;
const spanOf = ({ cells }: TableRow) => cells.findLastIndex(isFilled) + 1;
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** Headings are words, though a row of them may go on with years or dates. */
export function mayBeHeader(cells: string[]): boolean {
  return /\p{L}/u.test(cells.find(isFilled) ?? '');
}

function headerIndex(rows: TableRow[]): number {
  const sample = rows.slice(0, ROWS_SAMPLED);
  const index = sample.findIndex((row, at) => {
    const below = sample.slice(at + 1);
    const next = below.find((other) => spanOf(other) > spanOf(row));
    if (!next || !mayBeHeader(next.cells)) return true;
    // A title has a wider row under it, which is the header. One overlong row among the data is not that.
    const after = below.slice(below.indexOf(next));
    if (median(after.map(({ cells }) => cells.length)) < spanOf(next)) return true;
    const between = below.slice(0, below.indexOf(next));
    const standsApart = next.number - row.number > between.length + 1;
    const isComment = row.cells[0]?.startsWith('#') && row.cells[0].length > 1;
    return !(filledIn(row) === 1 || filledIn(row) * 2 <= filledIn(next) || standsApart || isComment);
  });
  return Math.max(index, 0);
}

function problemOf(row: TableRow, body: TableRow[], mostCells: number): string | undefined {
  if (spanOf(row) > mostCells) {
    return `it has ${spanOf(row)} cells and the header has ${mostCells}; put quotes around a value that holds the separator`;
  }
  const failed = row.cells.find((cell) => FORMULA_ERROR.test(cell));
  if (failed) return `a formula in it gives ${failed}; correct it in a spreadsheet, and save the file again`;
  const neighbour = row === body.at(-1) ? body.at(-2) : undefined;
  const isTotal =
    neighbour && TOTAL.test(row.cells.find(isFilled)?.trim() ?? '') && filledIn(row) <= filledIn(neighbour);
  if (isTotal) return 'it looks like the total of the rows above it';
  return /[\p{L}\p{N}]/u.test(row.cells.join('')) ? undefined : 'it holds only signs, like a row of units or a rule';
}

/** In delimited text, a row that is longer than the header has a separator inside a value that was not quoted. */
export function tableOf(grid: string[][], { delimited }: { delimited: boolean }): Table {
  const filled = grid.map((cells, index) => ({ number: index + 1, cells })).filter(({ cells }) => cells.some(isFilled));
  const at = headerIndex(filled);
  const headings = filled[at]?.cells ?? [];
  const body = filled.slice(at + 1);
  const width = body.reduce((widest, { cells }) => Math.max(widest, cells.length), headings.length);
  const used = Array.from({ length: width }, (_, index) => index).filter(
    (index) => isFilled(headings[index]) || body.some(({ cells }) => isFilled(cells[index])),
  );
  return {
    title: filled.slice(0, at).map(({ cells }) => cells.filter(isFilled).join(' ').trim()),
    columns: nameColumns(used.map((index) => headings[index] ?? '')),
    rows: body.map((row) => {
      const problem = problemOf(row, body, delimited ? headings.length : Infinity);
      return { number: row.number, cells: used.map((index) => row.cells[index] ?? ''), ...(problem && { problem }) };
    }),
    notes: [],
  };
}
