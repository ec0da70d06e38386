import type { Protocol } from 'devtools-protocol';
import type { Point } from '#messages/act';
import { dragPath, HOLD_MS, nudged, shifted } from '#shared/input/drag';
import { onCdp, send } from '../../browser/debugger';
import { sendDrag, sendMouse } from '../../browser/real-input';
import { sleep } from '../../browser/time';
import type { Page } from '../../clients/page';
import { aim, waitForBar } from './aim';
import type { Spot } from './input';

/** Lists move their placeholder on a timer, and drop where it is. */
const LINGER_MS = 150;
const FRAME_MS = 16;

export async function dragReally(page: Page, source: Spot, stops: Spot[], ended: AbortSignal): Promise<void> {
  const { tab, call } = page;
  // Left to the browser, an HTML drag would start the system's own, which follows the real mouse.
  let data: Protocol.Input.DragData | undefined;
  let hasEntered = false;
  onCdp(tab.id, 'Input.dragIntercepted', (event) => (data = event.data), ended);
  const held = { button: 'left', buttons: 1, force: 0.5 } as const;

  async function move(point: Point): Promise<void> {
    call.signal.throwIfAborted();
    if (!data) return sendMouse(tab.id, { type: 'mouseMoved', ...point, ...held });
    await sendDrag(tab.id, { type: hasEntered ? 'dragOver' : 'dragEnter', ...point, data });
    hasEntered = true;
    await sleep(FRAME_MS);
  }

  async function pointOf({ node, point, offset }: Spot): Promise<Point> {
    return shifted((await aim(page, node, 'drop', point)).point, offset);
  }

  await waitForBar(page);
  const planned: Point[] = [];
  for (const stop of stops) planned.push(await pointOf(stop));
  const from = (await aim(page, source.node, 'hover', source.point)).point;
  let at = from;
  await send(tab.id, 'Input.setInterceptDrags', { enabled: true });
  try {
    await sendMouse(tab.id, { type: 'mouseMoved', ...from });
    await sendMouse(tab.id, { type: 'mousePressed', ...from, ...held, clickCount: 1 });
    await sleep(HOLD_MS, call.signal);
    for (let i = 0; i < 2; i++) await move((at = nudged(at, planned[0] ?? at)));
    for (const [index, stop] of stops.entries()) {
      // Picking up may have shifted the page, and a far target must be scrolled to.
      const to = await pointOf(stop).catch(() => planned[index] ?? at);
      for (const point of dragPath(at, to, index === stops.length - 1)) await move((at = point));
    }
    await sleep(LINGER_MS, call.signal);
    await move(at);
    if (data) await sendDrag(tab.id, { type: 'drop', ...at, data });
  } catch (error) {
    if (data) await sendDrag(tab.id, { type: 'dragCancel', ...at, data }).catch(() => {});
    at = from;
    throw error;
  } finally {
    await sendMouse(tab.id, { type: 'mouseReleased', ...at, button: 'left', buttons: 0, clickCount: 1 }).catch(
      () => {},
    );
    send(tab.id, 'Input.setInterceptDrags', { enabled: false }).catch(() => {});
  }
}
