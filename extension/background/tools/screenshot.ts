import type { Block } from '#shared/protocol/calls';
import type { ArgsOf } from '#shared/tools/contract';
import type { screenshot } from '#shared/tools/reading';
import type { Page } from '../clients/page';
import { withOverlayHidden } from '../person/presence';
import { locate } from '../targets/locate';
import { headerOf } from '../view/header';
import type { Handler } from './handler';
import { saveBlob, toBase64 } from './save';
import { captureBeyond, captureViewport } from '../screenshots/capture';
import { withCovers } from '../screenshots/covers';
import { encodeForFile, encodeWithinLimit } from '../screenshots/image';
import { chooseArea, largestScaleFor, scaleToFit } from '../screenshots/framing';
import { labelsIn } from '../screenshots/labels';
import { overlap } from '../screenshots/rects';
import { withPage } from './with-page';

const LONGEST_SIDE = 1568;
/** The most that the browser will draw at once. */
const LONGEST_SAVED_SIDE = 16_000;
const LEGIBLE_SCALE = 0.5;

export const screenshotHandler: Handler<typeof screenshot> = (args, call) =>
  withPage(call, { tab: args.tab, target: args.scope }, (page) => takePicture(page, args));

async function takePicture(page: Page, args: ArgsOf<typeof screenshot>): Promise<Block[]> {
  const { call, tab } = page;
  const node = args.scope ? (await locate(page, { target: args.scope, purpose: 'read' })).node : undefined;
  const frames = await page.frames();
  const {
    subject,
    screen,
    area: wanted,
    beyond,
    sharpest,
    notes,
  } = await chooseArea(page, node, args.fullPage ?? false);

  const side = args.saveTo ? LONGEST_SAVED_SIDE : 2 * LONGEST_SIDE;
  const take = () =>
    beyond ? captureBeyond(page, screen, beyond, scaleToFit(beyond, side, sharpest)) : captureViewport(page, screen);
  const { picture: capture, covers } = await withOverlayHidden(page, () => withCovers(page, frames, take));
  const area = (wanted && overlap(wanted, capture.area)) ?? capture.area;
  const labels = args.labels ? await labelsIn(page, frames, area) : undefined;
  const picture = { capture, area, covers, labels: labels?.tags ?? [] };

  const { blob, scale, width, height } = await encodeWithinLimit(
    picture,
    Math.min(scaleToFit(area, LONGEST_SIDE, sharpest), largestScaleFor(call.client.name, area)),
  );
  if (args.saveTo) notes.push(await saveBlob(call, args.saveTo, await encodeForFile(picture, args.saveTo)));
  capture.bitmap.close();
  tab.screenshot = beyond
    ? { scale, x: area.x + screen.scrollX, y: area.y + screen.scrollY, page: true }
    : { scale, x: area.x, y: area.y };

  if (beyond && scale < LEGIBLE_SCALE)
    notes.push(`shrunk to ${Math.round(scale * 100)}%; for detail, scroll and picture the viewport`);
  if (covers.some((cover) => overlap(cover, area))) notes.push('grey boxes cover private values');
  const { lines } = await headerOf(page);
  return [
    {
      type: 'text',
      text: [...lines, `${subject}, ${width}×${height} px`, ...notes, ...(labels?.lines ?? [])].join('\n'),
    },
    { type: 'image', data: await toBase64(blob), mimeType: blob.type },
  ];
}
