import { openFold } from '#shared/snapshot/folds';
import type { NodeId } from '#shared/snapshot/marks';
import type { snapshot } from '#shared/tools/reading';
import type { Page } from '../clients/page';
import { checkUrl } from '../guard/policy';
import { locate } from '../targets/locate';
import { firstPage, restAt } from '../view/cursors';
import { show } from '../view/show';
import type { Handler } from './handler';
import { inTab, withPage } from './with-page';

export const snapshotHandler: Handler<typeof snapshot> = async ({ cursor, tab, scope, ...request }, call) => {
  if (!cursor) {
    return withPage(call, { tab, target: scope }, async (page) =>
      show(page, {
        ...request,
        byText: !/^(?:e\d+$|css=|xy=)/.test(scope ?? ''),
        scope: scope ? await scopeOf(page, scope) : undefined,
      }),
    );
  }
  const rest = restAt(call.client, cursor);
  checkUrl(call, rest.header.url);
  const { renewal } = rest;
  if (renewal && !renewal.tab.ended.aborted) {
    // If the document has gone, the lines that were kept are all that is left of it.
    rest.pages = (await inTab(call, renewal.tab, renewal.read).catch(() => undefined)) ?? rest.pages;
  }
  rest.renewal = undefined;
  return firstPage(call.client, { ...rest, maxTokens: request.maxTokens ?? rest.maxTokens });
};

/** The ref of a fold says more than which element it lies in. */
async function scopeOf(page: Page, target: string): Promise<NodeId> {
  const { node } = await locate(page, { target, purpose: 'read' });
  const given = /^e\d+$/.test(target.trim()) ? page.call.client.refs.nodeOf(target.trim()) : undefined;
  return given && openFold(given).isFold ? given : node;
}
