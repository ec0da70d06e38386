import { joinCells } from '#shared/snapshot/cells';
import type { Block, Control } from '#shared/snapshot/tree';
import { nodeIdOf } from '../registry';
import { isSeen } from '../sight';
import type { Context, Ending } from './context';
import { newLine, type Writer } from './writer';

export function isRow(element: Element, role: string | null | undefined): boolean {
  return role === 'row' || element.localName === 'tr';
}

export function namesColumns(row: Element): boolean {
  const last = row.lastElementChild;
  return last?.localName === 'th' || last?.getAttribute('role') === 'columnheader';
}

/** Has each child of the row written as a cell. A row that can be clicked, or is selected, gets a ref in its first. */
export function openRow(writer: Writer, context: Context, role: string | undefined): Ending {
  const { element } = context;
  const cells: Block[][] = [];
  const line = newLine(context);
  line.kind = namesColumns(element) ? 'columns' : 'row';
  const flags = element.getAttribute('aria-selected') === 'true' ? ['selected'] : undefined;
  const own: Control | undefined =
    (role || flags) && isSeen(context.sight)
      ? { id: nodeIdOf(element), role: role ?? 'row', name: '', flags }
      : undefined;
  context.cells = cells;
  context.inControl ||= !!role;
  return () => {
    for (const block of joinCells(line, cells, own)) writer.add(block);
  };
}
