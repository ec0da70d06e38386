import { joinCells } from '#shared/snapshot/cells';
import type { Control } from '#shared/snapshot/tree';
import { nodeIdOf } from '../registry';
import { rowFlags } from '../state';
import { isSeen } from '../visibility';
import type { Cell, Context, Ending } from './context';
import { inColumns } from './spans';
import { newLine, type Writer } from './writer';

const CELL_ROLE = /^(?:cell|gridcell|columnheader|rowheader)$/;

export function isRow(element: Element, role: string | null | undefined): boolean {
  return role === 'row' || element.localName === 'tr';
}

export function namesColumns(row: Element): boolean {
  const last = row.lastElementChild;
  return last?.localName === 'th' || last?.getAttribute('role') === 'columnheader';
}

/** A grid may group the cells of a row, as it does to pin some columns. */
export function wrapsCells(element: Element, role: string | undefined): boolean {
  if (element.localName !== 'div' || CELL_ROLE.test(role ?? '')) return false;
  return CELL_ROLE.test(element.firstElementChild?.getAttribute('role') ?? '');
}

/** Has each child of the row written as a cell. A row that can be clicked, is selected or opens, gets a ref in its first. */
export function openRow(writer: Writer, context: Context, role: string | undefined): Ending {
  const { element } = context;
  const cells: Cell[] = [];
  const line = newLine(context);
  line.kind = namesColumns(element) ? 'columns' : 'row';
  const flags = rowFlags(element);
  const own: Control | undefined =
    (role || flags) && isSeen(context.sight)
      ? { id: nodeIdOf(element), role: role ?? 'row', name: '', flags }
      : undefined;
  context.cells = cells;
  context.inControl ||= !!role;
  return () => {
    for (const block of joinCells(line, inColumns(element, cells, line.kind === 'row'), own)) writer.add(block);
  };
}
