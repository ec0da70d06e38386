import type { Box, Point } from '#messages/act';
import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import type { Page } from '../clients/page';

/** The iframe elements around a frame, innermost first. Refuses a frame that is gone or that site rules block. */
export async function ownersOf(page: Page, frameId: number): Promise<NodeId[]> {
  if (frameId === 0) return [];
  const frames = await page.frames();
  const owners: NodeId[] = [];
  for (let id = frameId; id !== 0; ) {
    const frame = frames.find((each) => each.frameId === id);
    if (!frame?.owner)
      throw new PillionError('stale_ref', 'That was in a frame that has gone. Take a snapshot for new refs.');
    if (frame.blocked) throw new PillionError('not_allowed', frame.blocked);
    owners.push(frame.owner);
    id = homeOf(frame.owner).frameId;
  }
  return owners;
}

/** What to add to a point in a frame's viewport to get it in the top one. */
export async function frameOffset(page: Page, frameId: number): Promise<Point> {
  const owners = await ownersOf(page, frameId);
  const boxes = await Promise.all(owners.map((node) => page.ask(node, 'measure', { node, content: true })));
  return boxes.reduce<Point>((sum, { x, y }) => ({ x: sum.x + x, y: sum.y + y }), { x: 0, y: 0 });
}

/** In the top viewport. */
export async function boxOf(page: Page, node: NodeId): Promise<Box> {
  const [box, offset] = await Promise.all([
    page.ask(node, 'measure', { node }),
    frameOffset(page, homeOf(node).frameId),
  ]);
  return { ...box, x: box.x + offset.x, y: box.y + offset.y };
}
