import type { Rect, Screen } from '#messages/read';
import type { Block } from '#shared/protocol/calls';
import { PillionError } from '#shared/protocol/errors';
import { mark, type NodeId } from '#shared/snapshot/marks';
import type { ArgsOf } from '#shared/tools/contract';
import type { screenshot } from '#shared/tools/reading';
import { isAttached } from '../browser/debugger';
import type { Page } from '../clients/page';
import { withOverlayHidden } from '../person/presence';
import { boxOf } from '../targets/geometry';
import { locate } from '../targets/locate';
import { headerOf } from '../view/header';
import type { Handler } from './handler';
import { saveBlob, toBase64 } from './save';
import { exposeBeyond, exposeViewport } from './screenshots/camera';
import { withCovers } from './screenshots/covers';
import { develop, printWithinLimit } from './screenshots/darkroom';
import { labelsIn } from './screenshots/labels';
import { encloses, onWholePixels, overlap } from './screenshots/rects';
import { withPage } from './with-page';

const LONGEST_SIDE = 1568;
/** The most that the browser will draw at once. */
const LONGEST_SAVED_SIDE = 16_000;
/** In CSS pixels. Even this much is a sliver once it has been scaled to fit. */
const LONGEST_AREA = 40_000;
const LEGIBLE_SCALE = 0.5;

export const screenshotHandler: Handler<typeof screenshot> = (args, call) =>
  withPage(call, { tab: args.tab, target: args.scope }, (page) => takePicture(page, args));

async function takePicture(
  page: Page,
  { scope, fullPage, labels, saveTo }: ArgsOf<typeof screenshot>,
): Promise<Block[]> {
  const { call, tab } = page;
  const node = scope ? (await locate(page, { target: scope, purpose: 'read' })).node : undefined;
  if (node) await page.ask(node, 'showForPicture', { node });
  const [frames, screen] = await Promise.all([page.frames(), page.ask(0, 'measureScreen', {})]);
  const notes: string[] = [];
  const wanted = node ? await elementArea(page, node, screen) : fullPage ? screen.document : undefined;
  const beyond = wanted && !encloses(screen.visible, wanted) ? reachable(page, wanted, notes) : undefined;
  if (fullPage && !node && screen.scroller) {
    notes.push(`the page scrolls inside [${mark(screen.scroller)} scroller: more]; scroll that to see the rest`);
  }

  // A small element is worth every device pixel; a whole screen is as legible at one pixel for each CSS pixel.
  const sharpest = node ? screen.pixelRatio : Math.min(1, screen.pixelRatio);
  const fitted = (rect: Rect, side: number, most: number) => Math.min(most, side / Math.max(rect.width, rect.height));
  const { picture: exposure, covers } = await withOverlayHidden(page, () =>
    withCovers(page, frames, () =>
      beyond
        ? exposeBeyond(page, screen, beyond, fitted(beyond, saveTo ? LONGEST_SAVED_SIDE : 2 * LONGEST_SIDE, sharpest))
        : exposeViewport(page, screen),
    ),
  );
  const area = (wanted && overlap(wanted, exposure.area)) ?? exposure.area;
  const { shown, others } = labels ? await labelsIn(page, frames, area) : { shown: [], others: 0 };
  const print = {
    exposure,
    area,
    covers,
    labels: shown.map(({ node: id, box }) => ({ ref: call.client.refFor(id), box })),
  };

  const { blob, scale, width, height } = await printWithinLimit(print, fitted(area, LONGEST_SIDE, sharpest));
  if (saveTo) {
    const type = /\.jpe?g$/i.test(saveTo) ? 'image/jpeg' : /\.webp$/i.test(saveTo) ? 'image/webp' : 'image/png';
    const unscaled = develop(print, exposure.bitmap.width / exposure.area.width);
    notes.push(await saveBlob(call, saveTo, await unscaled.convertToBlob({ type })));
  }
  exposure.bitmap.close();
  tab.screenshot = beyond
    ? { scale, x: area.x + screen.scrollX, y: area.y + screen.scrollY, page: true }
    : { scale, x: area.x, y: area.y };

  if (scale < LEGIBLE_SCALE && beyond)
    notes.push(`shrunk to ${Math.round(scale * 100)}%; for detail, scroll and picture the viewport`);
  if (covers.some((cover) => overlap(cover, area))) notes.push('grey boxes cover private values');
  if (labels) notes.push(shown.map(({ label }) => label).join(' ') || 'no controls to label');
  if (others > 0) notes.push(`${others} more controls have no label; use scope`);
  const header = await headerOf(page);
  const subject = node
    ? 'element'
    : beyond || (fullPage && wanted && encloses(area, wanted))
      ? 'full page'
      : 'viewport';
  const text = [...header.lines, `${subject}, ${width}×${height} px`, ...notes].join('\n');
  return [
    { type: 'text', text },
    { type: 'image', data: await toBase64(blob), mimeType: blob.type },
  ];
}

async function elementArea(page: Page, node: NodeId, screen: Screen): Promise<Rect> {
  const box = overlap(await boxOf(page, node), screen.document);
  if (box) return onWholePixels(box);
  throw new PillionError(
    'not_found',
    'That element takes up no room on the page. Scope to what holds it, or leave scope out.',
  );
}

/** As much of an area outside the viewport as can be pictured. */
function reachable(page: Page, area: Rect, notes: string[]): Rect | undefined {
  if (!isAttached(page.tab.id)) {
    notes.push('only what is in the viewport, since the browser refuses its debugger here; scroll to see the rest');
    return undefined;
  }
  const longest = Math.max(area.width, area.height);
  if (longest > LONGEST_AREA)
    notes.push(`only the first ${LONGEST_AREA} px of ${Math.round(longest)}; scroll to see the rest`);
  return { ...area, width: Math.min(area.width, LONGEST_AREA), height: Math.min(area.height, LONGEST_AREA) };
}
