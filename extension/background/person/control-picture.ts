// A picture of what a commit would press, with enough of the page around it to be recognised.
import type { Rect } from '#messages/read';
import type { NodeId } from '#shared/snapshot/marks';
import { within } from '../browser/time';
import type { Page } from '../clients/page';
import { captureViewport } from '../screenshots/capture';
import { withCovers } from '../screenshots/covers';
import { encodeWithinLimit } from '../screenshots/image';
import { grown, overlap } from '../screenshots/rects';
import { boxOf } from '../targets/geometry';
import { withOverlayHidden } from './presence';

/** In CSS pixels: what the question's window has room for. */
const SIZE = { width: 440, height: 130 };
const MARGIN = 16;
const PATIENCE_MS = 4000;

function areaAround(box: Rect, viewport: Rect): Rect | undefined {
  const span = (start: number, length: number, least: number, from: number, room: number) => {
    const size = Math.min(Math.max(least, length + 2 * MARGIN), room);
    return [Math.max(from, Math.min(start + (length - size) / 2, from + room - size)), size] as const;
  };
  const [x, width] = span(box.x, box.width, SIZE.width, viewport.x, viewport.width);
  const [y, height] = span(box.y, box.height, SIZE.height, viewport.y, viewport.height);
  return overlap(box, viewport) && { x, y, width, height };
}

async function take(page: Page, node: NodeId): Promise<string | undefined> {
  await page.ask(node, 'showForPicture', { node });
  const [frames, screen] = await Promise.all([page.frames(), page.ask(0, 'measureScreen', {})]);
  const { picture: capture, covers } = await withOverlayHidden(page, () =>
    withCovers(page, frames, () => captureViewport(page, screen)),
  );
  try {
    const box = await boxOf(page, node);
    const area = areaAround(box, capture.area);
    if (!area) return undefined;
    const picture = { capture, area, covers, labels: [], marked: grown(box, 4) };
    const { blob } = await encodeWithinLimit(picture, Math.min(screen.pixelRatio, (2 * SIZE.width) / area.width));
    return await new Promise((resolve) => {
      const reader = new FileReader();
      reader.onloadend = () => resolve(typeof reader.result === 'string' ? reader.result : undefined);
      reader.readAsDataURL(blob);
    });
  } finally {
    capture.bitmap.close();
  }
}

/** A data URL. The question goes without one when the page cannot be pictured, or the control has gone. */
export function pictureOf(page: Page, node: NodeId): Promise<string | undefined> {
  return within(
    take(page, node).catch(() => undefined),
    PATIENCE_MS,
    page.call.signal,
  );
}
