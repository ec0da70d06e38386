// An element whose only sign of being clickable is a listener can be found with the debugger alone.
import type { Captured } from '#messages/view';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { homeOf } from '#shared/snapshot/marks';
import type { Region } from '#shared/snapshot/tree';
import { isAttached, send } from '../browser/debugger';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';

const CLICKS = new Set(['click', 'dblclick', 'mousedown', 'pointerdown']);
const COMMAND = { timeoutMs: 1500 };
const GROUP = 'pillion-listeners';
/** Each one costs a round trip. A page with more than this binds its links and buttons one by one. */
const MAX_NEW_LISTENERS = 300;
const MAX_ELEMENTS = 20_000;
/** The search takes about as long as a capture, so a large page is searched again only once a share of it is new. */
const NEW_SHARE = 0.01;

interface Search {
  documentToken: string;
  contextId?: number;
  /** How many elements had been met by the last search. */
  met: number;
  known: Set<number>;
}

const searchOf = ownedState((_tab: ClientTab): { latest?: Search } => ({}));

export interface FrameCapture extends Omit<Captured, 'delta' | 'revision'> {
  root: Region;
}

type Found = 'in the top frame' | 'in frames' | undefined;

/** Tells the content scripts of listeners that they have not heard of, and says where there were any. The top frame is first. */
export async function findListeners(page: Page, captures: FrameCapture[]): Promise<Found> {
  const total = (key: 'size' | 'met') => captures.reduce((sum, captured) => sum + captured[key], 0);
  const [size, met] = [total('size'), total('met')];
  if (size > MAX_ELEMENTS || !isAttached(page.tab.id)) return undefined;
  const homes = captures.map(({ root }) => homeOf(root.id));
  const documentToken = homes[0]?.documentToken ?? '';
  const slot = searchOf(page.tab);
  if (slot.latest?.documentToken !== documentToken) slot.latest = { documentToken, met: 0, known: new Set() };
  const search = slot.latest;
  if (Math.abs(met - search.met) <= size * NEW_SHARE) return undefined;
  try {
    const found = await pointOut(
      page,
      search,
      homes.map(({ frameId }) => frameId),
    );
    search.met = met;
    return found;
  } catch {
    // A busy page does not answer in time. The next look tries again; until then their text is shown, and can be clicked.
    search.contextId = undefined;
    return undefined;
  }
}

async function pointOut(page: Page, search: Search, frameIds: number[]): Promise<Found> {
  const tabId = page.tab.id;
  const executionContextId = (search.contextId ??= await ownWorld(tabId));
  // Listeners are listed for the world that the object comes from.
  const { result } = await send(tabId, 'Runtime.evaluate', { expression: 'document' }, COMMAND);
  const { listeners } = await send(
    tabId,
    'DOMDebugger.getEventListeners',
    { objectId: result.objectId ?? '', depth: -1, pierce: true },
    COMMAND,
  );
  const nodes = listeners.flatMap(({ type, backendNodeId }) =>
    CLICKS.has(type) && backendNodeId && !search.known.has(backendNodeId) ? [backendNodeId] : [],
  );
  const fresh = [...new Set(nodes)].slice(0, MAX_NEW_LISTENERS);
  if (fresh.length === 0) return undefined;
  const resolved = await Promise.allSettled(
    fresh.map((backendNodeId) =>
      send(tabId, 'DOM.resolveNode', { backendNodeId, executionContextId, objectGroup: GROUP }, COMMAND),
    ),
  );
  const elements = resolved.flatMap((each) =>
    each.status === 'fulfilled' && each.value.object.objectId ? [{ objectId: each.value.object.objectId }] : [],
  );
  const functionDeclaration = `(types, ...nodes) => {
    for (const node of nodes) for (const type of types) node.dispatchEvent(new Event(type, { composed: true }));
    return nodes.some((node) => node.ownerDocument && node.ownerDocument !== document);
  }`;
  const asked = await Promise.allSettled(frameIds.map((frameId) => page.ask(frameId, 'expectListeners', {})));
  const types = asked.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  const { result: inFrames } = await send(
    tabId,
    'Runtime.callFunctionOn',
    { functionDeclaration, executionContextId, arguments: [{ value: types }, ...elements] },
    COMMAND,
  );
  if (resolved.some((each) => each.status === 'rejected' && hasCode(each.reason, 'timeout')) || types.length === 0)
    throw new PillionError('timeout', 'Not every listener was pointed out.');
  for (const node of fresh) search.known.add(node);
  send(tabId, 'Runtime.releaseObjectGroup', { objectGroup: GROUP }, COMMAND).catch(() => {});
  return inFrames.value ? 'in frames' : 'in the top frame';
}

/** A world in which the page's scripts cannot watch what is done. */
async function ownWorld(tabId: number): Promise<number> {
  const { frameTree } = await send(tabId, 'Page.getFrameTree', undefined, COMMAND);
  const world = await send(
    tabId,
    'Page.createIsolatedWorld',
    { frameId: frameTree.frame.id, worldName: GROUP },
    COMMAND,
  );
  return world.executionContextId;
}
