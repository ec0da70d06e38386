// A table or grid as rows and columns, however it is split up: into pinned parts, layers, or a table of headings above
// a table of rows. A virtual grid gives what it has drawn just now.
import { SpanLayout } from '#shared/snapshot/spans';
import { cellText, headingText } from './cell-text';
import { TABLE } from './children';
import { inOnePass, perPass } from './pass';
import { scrollerAround } from './scrollers';
import { allRoots, flatChildren, flatClosest, flatParent, isElement, matchesCss } from './tree';
import { sightOf } from './visibility';

interface GridCell {
  element: Element;
  /** From 0. A cell that spans is listed under each of its columns. */
  column: number;
}

export interface GridHeading extends GridCell {
  /** Headings that stand above each other are joined with ` / `. `element` is the lowest. */
  text: string;
}

export interface GridRow {
  /** Its `aria-rowindex`. */
  index: number | undefined;
  /** The first of its parts, if some of its columns are pinned. */
  element: Element;
  cells: GridCell[];
}

export interface DrawnGrid {
  headings: GridHeading[];
  /** The rows of data, from the top. */
  rows: GridRow[];
  /** How many rows of data and columns the grid says that it has. */
  totalRows: number | undefined;
  totalColumns: number | undefined;
}

const ROW = 'tr, [role=row]';
export const CELL = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
const ARIA_GRID = '[role=table], [role=grid], [role=treegrid]';
const WIDEST_SPAN = 500;
/** How far up a table of headings and its table of rows may have their common ancestor. */
const SPLIT_LEVELS = 5;

/** A table inside a grid is one of its parts, unless it lies in a cell. */
function wholeGrid(table: Element): Element | undefined {
  const parent = flatParent(table);
  const outer = parent && flatClosest(parent, `${ARIA_GRID}, ${CELL}`);
  if (outer && matchesCss(outer, ARIA_GRID)) return wholeGrid(outer);
  return matchesCss(table, '[role=presentation], [role=none]') ? undefined : (rowsTableUnder(table) ?? table);
}

export function gridAround(element: Element): Element | undefined {
  const table = flatClosest(element, TABLE);
  return table && inOnePass(() => wholeGrid(table));
}

/** The drawn tables and grids of the frame. */
export function allGrids(): Element[] {
  return inOnePass(() => {
    const tables = allRoots().flatMap((root) => [...root.querySelectorAll(TABLE)]);
    return [...new Set(tables.flatMap((table) => (sightOf(table)?.visible && wholeGrid(table)) || []))];
  });
}

/** The outermost drawn elements under `root` that match, short of those in a cell. */
function drawnParts(
  root: Element,
  selector: string,
  skips?: (row: Element) => boolean,
  found: Element[] = [],
): Element[] {
  for (const child of flatChildren(root)) {
    if (!isElement(child) || skips?.(child) || !sightOf(child)) continue;
    if (matchesCss(child, selector)) found.push(child);
    else if (!matchesCss(child, CELL)) drawnParts(child, selector, skips, found);
  }
  return found;
}

const cellsOf = perPass((row: Element) => drawnParts(row, CELL));

function isHeadingCell(cell: Element): boolean {
  return matchesCss(cell, '[role=columnheader], th:not([role=rowheader], [scope=row])');
}

/** An empty corner or a column of checkboxes may sit among the headings; one heading beside data heads its row. */
function isHeadingRow(row: Element): boolean {
  if (row.parentElement?.localName === 'thead') return true;
  const cells = cellsOf(row);
  const [last, second] = [cells.at(-1), cells[1]];
  if (!(last && isHeadingCell(last)) && !(second && isHeadingCell(second))) return false;
  return cells.every((cell) => isHeadingCell(cell) || !/[\p{L}\p{N}]/u.test(cellText(cell)));
}

function tablesNear(table: Element): Element[] {
  let around = table.parentElement;
  for (let level = 0; around && level < SPLIT_LEVELS; level++, around = around.parentElement) {
    const tables = [...around.querySelectorAll('table')].filter((other) => other === table || !table.contains(other));
    if (tables.length > 1) return tables;
  }
  return [];
}

/** The table of rows that this table only gives the headings for, which is how a header is kept from scrolling. */
export const rowsTableUnder = perPass((table: Element): Element | undefined => {
  if (!(table instanceof HTMLTableElement) || table.rows.length === 0 || table.rows.length > 4) return undefined;
  if (table.parentElement?.closest(ARIA_GRID)) return undefined;
  if (![...table.rows].every((row) => isHeadingRow(row) || cellsOf(row).length === 0)) return undefined;
  const near = tablesNear(table);
  const next = near[near.indexOf(table) + 1];
  if (!(next instanceof HTMLTableElement)) return undefined;
  const hasOwnHeadings = [...next.rows].slice(0, 1).some((row) => isHeadingRow(row) && cellsOf(row).some(cellText));
  const gap = next.parentElement
    ? next.parentElement.getBoundingClientRect().top - table.getBoundingClientRect().bottom
    : 0;
  return !hasOwnHeadings && gap < 30 ? next : undefined;
});

export function headingsTableOver(table: Element): Element | undefined {
  const near = table.localName === 'table' ? tablesNear(table) : [];
  const before = near[near.indexOf(table) - 1];
  return before && rowsTableUnder(before) === table ? before : undefined;
}

function stated(element: Element, ...attributes: string[]): number | undefined {
  for (const attribute of attributes) {
    const value = element.getAttribute(attribute);
    if (value && /^\d+$/.test(value)) return Number(value);
  }
  return undefined;
}

function placeCells(elements: Element[]): GridRow[] {
  const layouts = new Map<Node | null, SpanLayout<Element>>();
  return elements.map((element) => {
    let layout = layouts.get(element.parentNode);
    if (!layout) layouts.set(element.parentNode, (layout = new SpanLayout(WIDEST_SPAN)));
    const slots = layout.nextRow(
      cellsOf(element).map((cell) => ({
        cell,
        rowSpan: stated(cell, 'rowspan', 'aria-rowspan') ?? 1,
        colSpan: stated(cell, 'colspan', 'aria-colspan') ?? 1,
        column: statedColumn(stated(cell, 'aria-colindex')),
      })),
    );
    const cells = slots.flatMap((slot, column) => (slot ? [{ element: slot.cell, column }] : []));
    return { index: stated(element, 'aria-rowindex'), element, cells };
  });
}

/** A spreadsheet has at most this many columns. */
const LAST_COLUMN = 16_384;

function statedColumn(colIndex: number | undefined): number | undefined {
  return colIndex ? Math.min(colIndex, LAST_COLUMN) - 1 : undefined;
}

/** Pinned columns and frozen layers repeat a row in another container, under the same index or at the same height. */
function joinParts(rows: GridRow[]): GridRow[] {
  const isSplit = rows.some(({ element }) => element.parentNode !== rows[0]?.element.parentNode);
  if (!isSplit) return rows;
  const joined = new Map<unknown, GridRow>();
  for (const row of rows) {
    const box = row.index === undefined && row.element.localName !== 'tr' && row.element.getBoundingClientRect();
    const key = row.index ?? (box && box.height > 0 ? `top ${Math.round(box.top)}` : row);
    const first = joined.get(key);
    if (first && first.element.parentNode !== row.element.parentNode) addPart(first, row);
    else joined.set(first ? row : key, row);
  }
  return [...joined.values()];
}

function addPart(row: GridRow, part: GridRow): void {
  const cells = new Map(row.cells.map((cell) => [cell.column, cell]));
  const width = (row.cells.at(-1)?.column ?? -1) + 1;
  for (const { element, column: own } of part.cells) {
    const column = element.hasAttribute('aria-colindex') || element.matches('td, th') ? own : width + own;
    // Of two layers, the one on top is visible and takes the clicks.
    if (!cells.has(column) || sightOf(element)?.visible) cells.set(column, { element, column });
  }
  row.cells = [...cells.values()].sort((a, b) => a.column - b.column);
}

/** A virtual list keeps its nodes in any order, and moves them to their places. */
function fromTheTop(rows: GridRow[]): GridRow[] {
  if (rows.every(({ index }) => index !== undefined)) return rows.sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
  if (!rows[0] || !sightOf(rows[0].element)?.floats) return rows;
  const tops = new Map(rows.map((row) => [row, row.element.getBoundingClientRect().top]));
  return rows.sort((a, b) => (tops.get(a) ?? 0) - (tops.get(b) ?? 0));
}

function headingsOf(rows: GridRow[]): GridHeading[] {
  const stacks = new Map<number, Set<Element>>();
  for (const { element, column } of rows.flatMap(({ cells }) => cells))
    stacks.set(column, (stacks.get(column) ?? new Set<Element>()).add(element));
  const headings = [...stacks].flatMap(([column, stack]) => {
    const named = [...stack].filter(headingText);
    const element = named.at(-1) ?? [...stack][0];
    return element ? [{ element, column, text: [...new Set(named.map(headingText))].join(' / ') }] : [];
  });
  return headings.sort((a, b) => a.column - b.column);
}

/** A sheet may number its headings by their place in the window, and its cells by their place in the sheet. */
function renumbered(headings: GridHeading[], row: GridRow | undefined): GridHeading[] {
  const last = headings.at(-1);
  if (!row || !last?.element.hasAttribute('aria-colindex') || last.column >= (row.cells.at(-1)?.column ?? 0))
    return headings;
  const isUnder = (cell: GridCell, heading: GridHeading) =>
    Math.abs(cell.element.getBoundingClientRect().left - heading.element.getBoundingClientRect().left) < 3;
  const shift = (row.cells.findLast((cell) => isUnder(cell, last))?.column ?? last.column) - last.column;
  const isInPlace = (heading: GridHeading) =>
    row.cells.some((cell) => cell.column === heading.column && isUnder(cell, heading));
  return shift > 0
    ? headings.map((heading) => (isInPlace(heading) ? heading : { ...heading, column: heading.column + shift }))
    : headings;
}

/** A grid that draws only some cells of a row, and does not number them, leaves their position to tell their column. */
function alignByPosition(row: GridRow, headings: GridHeading[]): void {
  const [first] = row.cells;
  if (!first || row.cells.length === headings.length || matchesCss(first.element, 'td, th, [aria-colindex]')) return;
  const cells = row.cells.flatMap(({ element }) => {
    const x = element.getBoundingClientRect().left + 4;
    const above = headings.find((heading) => {
      const { left, right } = heading.element.getBoundingClientRect();
      return left <= x && x < right;
    });
    return above ? [{ element, column: above.column }] : [];
  });
  if (cells.length > 0) row.cells = cells;
}

/** The row of filter boxes that some grids put under their headings. */
function isFilterRow({ element, cells }: GridRow): boolean {
  const above = element.previousElementSibling;
  return (
    !!above &&
    element.localName !== 'tr' &&
    !element.nextElementSibling &&
    isHeadingRow(above) &&
    !!element.querySelector('input:not([type=checkbox])') &&
    cells.every((cell) => !cell.element.textContent.trim())
  );
}

function isFlattened(row: Element): boolean {
  const { width, height } = row.getBoundingClientRect();
  return width > 0 && height < 3;
}

/** `skips` names rows that need not be read. */
export function drawnGrid(grid: Element, skips?: (row: Element) => boolean): DrawnGrid {
  return inOnePass(() => {
    const over = headingsTableOver(grid);
    const elements = [...(over ? drawnParts(over, ROW) : []), ...drawnParts(grid, ROW, skips)];
    const all = placeCells(elements).filter(({ cells }) => cells.length > 0);
    const [head, body, foot]: [GridRow[], GridRow[], GridRow[]] = [[], [], []];
    for (const row of all) {
      // Among the rows of a plain table, a row of headings starts a group or repeats the header.
      const mayHead = body.length === 0 || matchesCss(row.element, '[role=row], thead > *');
      if (row.element.parentElement?.localName === 'tfoot') foot.push(row);
      else if ((mayHead && isHeadingRow(row.element)) || isFilterRow(row)) head.push(row);
      else body.push(row);
    }
    // A table of rows may keep its headings too, with no height, to give its columns their widths.
    const headRows = joinParts(head.filter(({ element }) => head.length === 1 || !isFlattened(element)));
    const rows = fromTheTop(joinParts(body));
    const headings = renumbered(headingsOf(headRows), rows[0]);
    for (const row of rows) alignByPosition(row, headings);
    const rowCount = stated(grid, 'aria-rowcount');
    const totalRows = rowCount ? rowCount - headRows.length - foot.length : undefined;
    return { headings, rows, totalRows, totalColumns: stated(grid, 'aria-colcount') };
  });
}

/** What moves the grid's rows and its columns. It is the page, where nothing nearer scrolls. */
export function scrollersOf({ rows }: Pick<DrawnGrid, 'rows'>): { vertical?: Element; horizontal?: Element } {
  // The first and last cells may be pinned, and the first row may be stuck to the top.
  const { cells = [] } = rows[rows.length >> 1] ?? {};
  const cell = cells[cells.length >> 1]?.element;
  return cell ? { vertical: scrollerAround(cell, 'y'), horizontal: scrollerAround(cell, 'x') } : {};
}

/** For a grid that says it has more columns than it draws. */
export function undrawnColumns(grid: Element): { drawn: number; total: number } | undefined {
  const total = stated(grid, 'aria-colcount');
  if (!total) return undefined;
  const { headings, rows } = drawnGrid(grid);
  const drawn = Math.max(rows.length > 0 ? 0 : headings.length, ...rows.slice(0, 50).map(({ cells }) => cells.length));
  // Columns that the person has switched off are counted too, and no scrolling brings those.
  const scroller = drawn < total && scrollersOf({ rows }).horizontal;
  return scroller ? { drawn, total } : undefined;
}
