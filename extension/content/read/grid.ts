import { SpanLayout } from '#shared/snapshot/spans';
import { exactText, findParts, isCell, type Part, type Piece, VERBATIM } from './parts';
import { lineOf } from './text';

/** A cell stands in every place that it spans. */
type Row = (Part | undefined)[];

interface SourceRow {
  row: Part;
  cells: Part[];
}

export interface Grid {
  caption?: string;
  /** Headings that stand above each other are joined. */
  columns?: string[];
  rows: Row[];
}

/** A page can ask for a span of any size. */
const WIDEST = 500;
/** A longer cell is given once, however many places it spans. */
const REPEATED_LENGTH = 500;

export function gridOf(table: Part, textOf: (cell: Part) => string): Grid {
  const inTable = (kind: string, root = table) =>
    findParts(root, (part) => part.kind === kind || part.kind === 'table' || isCell(part)).filter(
      (part) => part.kind === kind,
    );
  const sources = joinLayers(inTable('tr').map((row) => ({ row, cells: findParts(row, isCell) }))).filter(
    ({ cells }) => cells.length > 0,
  );
  const rows = placeCells(sources.map(({ cells }) => cells));
  const inHead = new Set(inTable('thead').flatMap((head) => inTable('tr', head)));
  const bodyStart = sources.findIndex(({ row, cells }) => !inHead.has(row) && !areHeadings(cells));
  const head = rows.splice(0, bodyStart < 0 ? 1 : bodyStart);
  const headingOf = (column: number) =>
    [...new Set(head.map((row) => row[column]))]
      .map((cell) => cell && textOf(cell))
      .filter(Boolean)
      .join(' / ');
  // A long table often says its headings again at the foot.
  const repeatsHead = (row: Row | undefined) =>
    head.some((above) =>
      row?.every((cell, column) => (cell && textOf(cell)) === (above[column] && textOf(above[column]))),
    );
  if (rows.at(-1)?.some((cell) => cell?.kind === 'th') && repeatsHead(rows.at(-1))) rows.pop();
  const [caption] = inTable('caption');
  return {
    caption: (caption && lineOf(caption)) || table.attributes['aria-label'],
    columns: head[0]?.map((_, column) => headingOf(column)),
    rows,
  };
}

/** An ARIA grid may hold more than cells, such as a pager or the words "No rows". */
export function outsideCells(part: Part, inRow = false): Piece[] {
  return part.children.flatMap((child) => {
    if (typeof child === 'string' || child.kind === VERBATIM) return child;
    if (child.kind === 'caption' || (inRow && isCell(child))) return [];
    return {
      ...child,
      kind: child.kind === 'tr' ? 'div' : child.kind,
      children: outsideCells(child, inRow || child.kind === 'tr'),
    };
  });
}

/** An empty corner or a column of checkboxes may sit among the headings; one heading beside data heads its row. */
function areHeadings(cells: Part[]): boolean {
  return cells.at(-1)?.kind === 'th' || cells[1]?.kind === 'th'
    ? cells.every((cell) => cell.kind === 'th' || !/[\p{L}\p{N}]/u.test(lineOf(cell)))
    : false;
}

/** Pinned columns and frozen headings repeat a row under the same index, and a virtual grid keeps its rows in any order. */
function joinLayers(sources: SourceRow[]): SourceRow[] {
  const byIndex = new Map<number, SourceRow>();
  for (const source of sources) {
    const index = numberOf(source.row, 'aria-rowindex');
    if (index === undefined) return sources;
    const first = byIndex.get(index);
    if (first) first.cells.push(...source.cells);
    else byIndex.set(index, { ...source, cells: [...source.cells] });
  }
  const columnOf = (cell: Part) => numberOf(cell, 'aria-colindex') ?? 0;
  for (const source of byIndex.values()) {
    if (source.cells.every(columnOf))
      source.cells = [...new Map(source.cells.map((cell) => [columnOf(cell), cell])).values()].sort(
        (a, b) => columnOf(a) - columnOf(b),
      );
  }
  return [...byIndex].sort(([a], [b]) => a - b).map(([, source]) => source);
}

function placeCells(sources: Part[][]): Row[] {
  const layout = new SpanLayout<Part>(WIDEST);
  const starts = new Set<number>();
  const repeats = new Map<Part, Part>();
  const repeatOf = (cell: Part) => {
    if (!repeats.has(cell))
      repeats.set(cell, exactText(cell).length > REPEATED_LENGTH ? { ...cell, children: [] } : cell);
    return repeats.get(cell);
  };
  const rows = sources.map((cells) => {
    const spanning = cells.map((cell) => {
      const index = numberOf(cell, 'aria-colindex');
      return {
        cell,
        rowSpan: numberOf(cell, 'rowspan') ?? numberOf(cell, 'aria-rowspan') ?? 1,
        colSpan: numberOf(cell, 'colspan') ?? numberOf(cell, 'aria-colspan') ?? 1,
        column: index ? Math.min(index, WIDEST) - 1 : undefined,
      };
    });
    return layout.nextRow(spanning).map((slot, column) => {
      if (!slot || slot.fromAbove || slot.fromLeft) return slot && repeatOf(slot.cell);
      starts.add(column);
      return slot.cell;
    });
  });
  // A column in which no cell starts is only the overshoot of a span.
  const columns = [...starts].sort((a, b) => a - b);
  return rows.map((row) => columns.map((column) => row[column]));
}

function numberOf(cell: Part, attribute: string): number | undefined {
  const value = cell.attributes[attribute];
  return value !== undefined && /^\d+$/.test(value) ? Number(value) : undefined;
}
