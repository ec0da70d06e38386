// A cell of a table as a target, in whichever frame has that row and column.
import type { CellQuery } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import { homeOf, mark, type NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { poll } from '../browser/time';
import type { Page } from '../clients/page';

interface LocatedCell {
  node: NodeId;
  label: string;
  partial: boolean;
}

/** Without a cell, it gives the headings that came nearest. */
export async function searchCell(page: Page, query: CellQuery): Promise<LocatedCell | string> {
  const home = query.heading ?? query.near ?? (typeof query.row === 'string' ? undefined : query.row.node);
  const frames = (await page.frames()).filter(({ blocked }) => !blocked).map(({ frameId }) => frameId);
  let headings = '';
  for (const frameId of home ? [homeOf(home).frameId] : frames) {
    const found = await page.ask(frameId, 'findCell', query);
    if (found && 'node' in found)
      return { node: found.node, label: `[${mark(found.node)} cell: ${found.name}]`, partial: found.partial };
    headings ||= found?.headings ?? '';
  }
  return headings;
}

export async function locateCell(page: Page, query: CellQuery, timeoutMs: number): Promise<LocatedCell> {
  let headings = '';
  const probe = async () => {
    const found = await searchCell(page, query);
    if (typeof found !== 'string') return found;
    headings = found;
    return undefined;
  };
  const cell = await poll(probe, timeoutMs, page.call.signal);
  if (cell) return cell;
  const advice = headings ? `Nearest: ${headings}.` : 'Read the table for its headings.';
  throw new PillionError('not_found', `No table has a column "${quote(query.column, 60)}". ${advice}`);
}
