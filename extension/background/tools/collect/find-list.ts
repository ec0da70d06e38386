// The start of collecting: which list, in which frame, and which control brings more.
import type { ListPosition } from '#shared/protocol/collect';
import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { parseTarget } from '#shared/targets/parse';
import { poll, within } from '../../browser/time';
import type { Page } from '../../clients/page';
import { locate } from '../../targets/locate';
import { searchPage } from '../../targets/search';
import { isFetching } from './traffic';

const APPEAR_MS = 3000;
const FRAME_MS = 3000;
const RECENT_MS = 5000;

async function bestList(page: Page, scope: NodeId | undefined) {
  const frames = scope ? [homeOf(scope)] : (await page.frames()).filter(({ blocked }) => !blocked);
  const found = await Promise.all(
    frames.map(async ({ frameId }) => {
      const asked = page.ask(frameId, 'findList', { scope });
      const list = await (frameId === 0 || scope ? asked : within(asked, FRAME_MS).catch(() => undefined));
      return list ? [{ ...list, frameId }] : [];
    }),
  );
  return found.flat().sort((a, b) => b.score - a.score)[0];
}

/** A pager is often drawn twice, above and below the list, so the first match will do. */
export async function findNamedNext(page: Page, next: string): Promise<NodeId | undefined> {
  const target = parseTarget(next);
  if (target.kind !== 'text' && target.kind !== 'css')
    return (await locate(page, { target: next, purpose: 'click' })).node;
  const { matches } = await searchPage(page, { query: target, purpose: 'click' });
  // On the last page, a link such as "Next steps" must not be taken for the Next that has gone.
  return matches.find(({ partial, label }) => !partial || label.replace(/\P{L}/gu, '').length < next.length + 16)?.node;
}

/** Checks `next`, and turns a ref into a target that the following pages have too. */
async function lastingNext(page: Page, next: string): Promise<string> {
  const { kind } = parseTarget(next);
  const isNamed = kind === 'text' || kind === 'css';
  const node =
    (isNamed && (await findNamedNext(page, next))) || (await locate(page, { target: next, purpose: 'click' })).node;
  return isNamed ? next : page.ask(node, 'lastingTarget', { node });
}

export async function findList(page: Page, given: { scope?: string; next?: string }): Promise<ListPosition> {
  const { signal } = page.call;
  await poll(async () => !isFetching(page, Date.now() - RECENT_MS) || undefined, APPEAR_MS, signal);
  const scope = given.scope ? (await locate(page, { target: given.scope, purpose: 'read' })).node : undefined;
  const list = await poll(() => bestList(page, scope), APPEAR_MS, signal);
  if (!list) {
    const advice = (await page.ask(0, 'asksToSignIn', {}))
      ? 'The page asks for a sign-in.'
      : 'Give scope: a row, a card or a heading of the list. For a single record, use read.';
    throw new PillionError(
      'not_found',
      `No table or repeated cards ${scope ? 'at that scope' : 'on this page'}. ${advice}`,
    );
  }
  const { frameId, shape } = list;
  const next = given.next ? await lastingNext(page, given.next) : undefined;
  return { tab: page.tab.name, frameId, shape, next, reader: crypto.randomUUID(), isDrained: false };
}
