import type { NodeId } from '#shared/snapshot/marks';
import type { Page } from '../clients/page';
import { look } from './look';
import { firstPage } from './cursors';
import { headerOf } from './header';
import { linesOf } from '#shared/snapshot/details';
import { pagesOf } from '#shared/snapshot/pager';

/** One element in the notation, for a reply that has a header of its own. */
export async function viewOf(page: Page, node: NodeId, maxTokens: number): Promise<string> {
  const [{ entries }, header] = await Promise.all([look(page, { scope: node }), headerOf(page)]);
  if (entries.length === 0) return 'nothing is drawn there';
  return firstPage(page.tab.client, { header, pages: pagesOf(linesOf(entries, maxTokens)), maxTokens }, false);
}
