// What must not be seen in a picture: sensitive fields, secrets, and frames of sites that are not allowed.
import type { Rect } from '#messages/read';
import { notifyFrame } from '../browser/notify-frame';
import type { Frame, Page } from '../clients/page';
import { boxOf, frameOffset } from '../targets/geometry';
import { moved } from './rects';

/** Takes a picture, and gives the boxes to paint over: where they were both before it and after. */
export async function withCovers<Picture>(
  page: Page,
  frames: Frame[],
  take: () => Promise<Picture>,
): Promise<{ picture: Picture; covers: Rect[] }> {
  const collect = async (method: 'hideSensitive' | 'showSensitive') =>
    (await Promise.all(frames.map((frame) => coversIn(page, frame, method)))).flat();
  try {
    const before = await collect('hideSensitive');
    const picture = await take();
    return { picture, covers: [...before, ...(await collect('showSensitive'))] };
  } catch (error) {
    // The call may have been cancelled, and `page.ask` with it.
    for (const { frameId } of frames.filter(({ blocked }) => !blocked)) {
      void notifyFrame({ tabId: page.tab.id, frameId }, 'showSensitive', {});
    }
    throw error;
  }
}

async function coversIn(page: Page, frame: Frame, method: 'hideSensitive' | 'showSensitive'): Promise<Rect[]> {
  const { frameId, owner, blocked } = frame;
  const ownBox = async () =>
    owner
      ? boxOf(page, owner).then(
          (box) => [box],
          () => [],
        )
      : [];
  if (blocked) return ownBox();
  try {
    const boxes = await page.ask(frameId, method, {});
    if (boxes.length === 0 || frameId === 0) return boxes;
    const { x, y } = await frameOffset(page, frameId);
    return boxes.map((box) => moved(box, x, y));
  } catch (error) {
    if (frameId === 0 || page.call.signal.aborted) throw error;
    // Nothing is known of what this frame shows.
    return ownBox();
  }
}
