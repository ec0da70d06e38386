// Finds the cell in the row that holds a text, under a heading, and scrolls to it if it is not drawn.
import type { CellQuery, FoundCell } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { foldText } from '#shared/text/fold';
import { matchOption, nearestLabels } from '#shared/values/options';
import { cellText } from '../../dom/cell-text';
import { allGrids, type DrawnGrid, drawnGrid, gridAround } from '../../dom/grid';
import { inOnePass } from '../../dom/pass';
import { elementOf, nodeIdOf } from '../../dom/registry';
import { flatClosest, flatContains } from '../../dom/tree';
import { listed } from '../failures';
import type { FieldDriver } from '../field-driver';
import { namedCells } from './cell';
import { GridView } from './grid-view';
import { findRow, type FoundRow } from './find-row';

interface FoundColumn {
  /** As the grid writes it. */
  heading: string | undefined;
  column: number;
  /** The scroll position at which it is drawn. */
  position: number;
}

export async function findCell(query: CellQuery, driver: FieldDriver): Promise<FoundCell | undefined> {
  const grids = gridsFor(query);
  const seen = new Set<string>();
  const found: { view: GridView; column: FoundColumn; row: FoundRow }[] = [];
  let missingRow: PillionError | undefined;
  for (const grid of grids) {
    const view = new GridView(grid, driver);
    const [left, top] = [view.position('x'), view.position('y')];
    const given = typeof query.row === 'string' ? query.row : rowAround(view, elementOf(query.row.node));
    const column = given && (await findColumn(view, query.column, seen));
    if (column) await view.scrollTo('x', left);
    const row = column && (typeof given === 'string' ? await findRow(view, given) : given);
    if (row instanceof PillionError) missingRow = row;
    else if (row && column) {
      found.push({ view, column, row });
      continue;
    }
    await view.scrollTo('x', left);
    await view.scrollTo('y', top);
  }

  const whole = found.filter(({ row }) => !row.isPartial);
  const [best, other] = whole.length > 0 ? whole : found;
  if (other) throw new PillionError('ambiguous', 'Several tables have that row and column. Name the table with in.');
  if (!best && missingRow) throw missingRow;
  if (!best) return seen.size > 0 ? { headings: listed(nearestLabels(query.column, seen)) } : undefined;

  const { view, column, row } = best;
  const mark = { row: row.mark, ...column };
  if (!view.cellAt(mark)) await view.scrollTo('x', column.position);
  // Which columns are drawn beyond the view depends on the way that the grid was scrolled.
  if (!view.cellAt(mark)) await view.sweep('x', (drawn) => view.cellAt(mark, drawn) !== undefined);
  const cell = await view.reveal(mark);
  if (!cell) throw new PillionError('not_found', 'That row has no cell in that column. Read the table.');
  namedCells.set(cell, { mark, note: row.note });
  const name = `${typeof query.row === 'string' ? `${quote(query.row, 40)} | ` : ''}${quote(column.heading ?? query.column, 40)}`;
  return { node: nodeIdOf(cell), name, partial: row.isPartial };
}

function gridsFor({ heading, near }: CellQuery): Element[] {
  if (heading) {
    const element = elementOf(heading);
    const grid = gridAround(element);
    return grid && drawnGrid(grid).headings.some((each) => flatContains(each.element, element)) ? [grid] : [];
  }
  const grids = allGrids();
  if (!near) return grids;
  const holder = flatClosest(elementOf(near), (outer) => grids.some((grid) => flatContains(outer, grid)));
  const inside = grids.filter((grid) => holder && flatContains(holder, grid));
  // A caption that shares its section with several tables names the next one.
  const next = inside.find((grid) => elementOf(near).compareDocumentPosition(grid) & Node.DOCUMENT_POSITION_FOLLOWING);
  return holder !== elementOf(near) && next ? [next] : inside;
}

function rowAround(view: GridView, part: Element): FoundRow | undefined {
  const holds = (element: Element) => flatContains(element, part);
  const row = view
    .drawn()
    .rows.find(({ element, cells }) => holds(element) || cells.some((cell) => holds(cell.element)));
  return row && { mark: view.markRow(row), isPartial: false };
}

/** A spreadsheet has letters for headings, and the names of its columns in its first row. */
function namesIn({ headings, rows: [first] }: DrawnGrid): (Omit<FoundColumn, 'position'> & { label: string })[] {
  const headingAt = (column: number) => headings.find((each) => each.column === column)?.text;
  const isSheet = headings.every(({ text }) => /^[A-Z]{0,2}$/.test(text)) && (first?.index ?? 0) <= 2;
  const inFirstRow = inOnePass(() =>
    (isSheet ? (first?.cells ?? []) : []).map(({ element, column }) => ({ text: cellText(element), column })),
  );
  return [...headings, ...inFirstRow].map(({ text, column }) => ({ label: text, column, heading: headingAt(column) }));
}

async function findColumn(view: GridView, wanted: string, seen: Set<string>): Promise<FoundColumn | undefined> {
  const all = new Map<string, FoundColumn & { label: string; aliases: string[] }>();
  const match = () => matchOption(wanted, [...all.values()]);
  const look = (drawn: DrawnGrid) => {
    for (const name of namesIn(drawn)) {
      const key = `${view.isVirtual('x') && !drawn.totalColumns ? '' : name.column}\0${name.label}`;
      if (name.label && !all.has(key)) all.set(key, { ...name, aliases: [key], position: view.position('x') });
      if (name.label) seen.add(name.label);
    }
    return match().sure;
  };
  if (!look(view.drawn())) await view.sweep('x', look);
  const { found } = match();
  const [column, other] = found;
  if (!other) return column;
  const advice = foldText(other.label) === foldText(column?.label ?? '') ? "Use the cell's ref." : 'Give one in full.';
  throw new PillionError('ambiguous', `Several columns match: ${listed(found.map(({ label }) => label))}. ${advice}`);
}
