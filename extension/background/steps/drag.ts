import type { Protocol } from 'devtools-protocol';
import type { Point } from '#messages/act';
import { dragPath, HOLD_MS, nudged } from '#shared/input/drag';
import { PillionError } from '#shared/protocol/errors';
import { homeOf } from '#shared/snapshot/marks';
import { onCdp, send } from '../browser/debugger';
import { sendDrag, sendMouse } from '../browser/real-input';
import { scoped, sleep } from '../browser/time';
import type { Page } from '../clients/page';
import type { Located } from '../targets/locate';
import { hasRealButtons } from './input-mode';
import { aim, waitForBar } from './pointer';

/** Lists move their placeholder on a timer, and drop where it is. */
const LINGER_MS = 150;
const FRAME_MS = 16;

async function dragReally(page: Page, source: Located, destination: Located, ended: AbortSignal): Promise<void> {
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

  await waitForBar(page);
  const planned = (await aim(page, destination.node, 'drop', destination.point)).point;
  const from = (await aim(page, source.node, 'hover', source.point)).point;
  let at = from;
  await send(tab.id, 'Input.setInterceptDrags', { enabled: true });
  try {
    await sendMouse(tab.id, { type: 'mouseMoved', ...from });
    await sendMouse(tab.id, { type: 'mousePressed', ...from, ...held, clickCount: 1 });
    await sleep(HOLD_MS, call.signal);
    for (let i = 0; i < 2; i++) await move((at = nudged(at, planned)));
    // Picking up may have shifted the page, and a far target must be scrolled to.
    const to = await aim(page, destination.node, 'drop', destination.point).then(
      ({ point }) => point,
      () => planned,
    );
    for (const point of dragPath(at, to)) await move((at = point));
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

export async function drag(page: Page, source: Located, named: Located): Promise<void> {
  const isInOneFrame = homeOf(source.node).frameId === homeOf(named.node).frameId;
  const destination =
    isInOneFrame && !named.point
      ? { ...named, node: await page.ask(source.node, 'dropZone', { node: source.node, to: named.node }) }
      : named;
  if (await hasRealButtons(page)) return scoped((ended) => dragReally(page, source, destination, ended));
  if (!isInOneFrame) {
    throw new PillionError(
      'unsupported',
      'A drag between frames needs real input, which is not available in this tab now. The person can drag it.',
    );
  }
  const { local } = await aim(page, source.node, 'hover', source.point);
  await page.ask(source.node, 'dragInPage', {
    node: source.node,
    at: local,
    to: destination.node,
    toAt: destination.point,
  });
}
