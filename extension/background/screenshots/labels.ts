import type { ControlBox, Rect } from '#messages/read';
import { estimateTokens } from '#shared/text/tokens';
import type { Frame, Page } from '../clients/page';
import { boxOf, frameOffset } from '../targets/geometry';
import type { Tag } from './image';
import { moved, overlap } from './rects';

const LIST_TOKENS = 1400;

/** The controls on show in `area`, as many as the reply has room to list. */
export async function labelsIn(page: Page, frames: Frame[], area: Rect): Promise<{ tags: Tag[]; lines: string[] }> {
  const found = frames.filter(({ blocked }) => !blocked).map((frame) => controlsIn(page, frame, area).catch(() => []));
  const controls = (await Promise.all(found)).flat();
  let tokens = 0;
  const shown = controls.filter(({ label }) => (tokens += estimateTokens(`${label} `)) <= LIST_TOKENS);
  const lines = [shown.map(({ label }) => label).join(' ') || 'no controls to label'];
  if (shown.length < controls.length)
    lines.push(`at least ${controls.length - shown.length} more controls have no label; use scope`);
  return { tags: shown.map(({ node, box }) => ({ ref: page.call.client.refFor(node), box })), lines };
}

async function controlsIn(page: Page, { frameId, owner }: Frame, area: Rect): Promise<ControlBox[]> {
  if (frameId === 0) return page.ask(0, 'controlBoxes', { area });
  const onShow = owner && overlap(area, await boxOf(page, owner));
  if (!onShow) return [];
  const { x, y } = await frameOffset(page, frameId);
  const controls = await page.ask(frameId, 'controlBoxes', { area: moved(onShow, -x, -y) });
  return controls.map((control) => ({ ...control, box: moved(control.box, x, y) }));
}
