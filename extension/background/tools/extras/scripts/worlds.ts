// Finds where an agent's script is to run: always in a page's own world, never in the extension's.
import { PillionError } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import type { Page } from '../../../clients/page';
import { framesJoined, sendTo, topWorld, type World, worldsOf } from '../../../network/sessions';

export const OBJECT_GROUP = 'pillion-script';

export interface Place {
  world: World;
  /** The element that the script is given, in that world. */
  objectId?: string;
}

function found(world: World | undefined): World {
  if (world) return world;
  throw new PillionError('unsupported', 'Script cannot run there: the frame forbids it, or is still loading.');
}

export async function topPlace({ tab }: Page): Promise<Place> {
  return { world: found(await topWorld(tab.id)) };
}

/**
 * The debugger and the extension name frames and elements differently. So the content script sets the element aside
 * under a nonce, and the debugger asks each of the extension's worlds for it.
 */
export async function placeOf(page: Page, where: NodeId | number): Promise<Place> {
  const { id: tabId } = page.tab;
  await topWorld(tabId);
  await framesJoined(tabId);
  const nonce = crypto.randomUUID();
  await page.ask(where, 'lendNode', { nonce, node: typeof where === 'string' ? where : undefined });
  const borrow = async (own: World) => {
    const expression = `globalThis[Symbol.for('${nonce}')]?.()`;
    const { result } = await sendTo(own, 'Runtime.evaluate', {
      expression,
      contextId: own.id,
      objectGroup: OBJECT_GROUP,
    });
    if (!result.objectId) throw new Error('Not in this frame');
    return { own, objectId: result.objectId };
  };
  const ownWorlds = worldsOf(tabId).filter(({ origin, isPage }) => !isPage && origin === location.origin);
  const lent = await Promise.any(ownWorlds.map(borrow)).catch(() => undefined);
  const world = found(
    worldsOf(tabId).findLast(
      ({ isPage, frameId, sessionId }) => isPage && frameId === lent?.own.frameId && sessionId === lent.own.sessionId,
    ),
  );
  if (typeof where === 'number') return { world };
  const { backendNodeId } = (await sendTo(world, 'DOM.describeNode', { objectId: lent?.objectId })).node;
  const resolving = { backendNodeId, executionContextId: world.id, objectGroup: OBJECT_GROUP };
  return { world, objectId: (await sendTo(world, 'DOM.resolveNode', resolving)).object.objectId };
}
