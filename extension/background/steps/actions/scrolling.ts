import { parseDirection } from '#shared/input/steps';
import { sendMouse } from '../../browser/real-input';
import { hasRealInput } from '../input-mode';
import { aim } from '../pointer';
import { acting } from '../watch';
import { type Action, find } from './action';

const WHEEL_PX = 500;

export const scroll: Action = async (page, step) => {
  const direction = step.value === undefined ? undefined : parseDirection(step.value);
  const located = step.target === undefined ? undefined : await find(page, step, 'read');
  const frame =
    located && direction
      ? (await page.frames()).find(({ owner, blocked }) => owner === located.node && !blocked)
      : undefined;
  const node = frame ? undefined : located?.node;
  const where = node ?? frame?.frameId ?? 0;
  const note = await acting(page, where, () => page.ask(where, 'scroll', { node, direction }));
  if (note || !located || !(await hasRealInput(page)))
    return { note: note ?? 'did not scroll: the whole page is in view' };
  // Maps, canvases and editors scroll themselves, on the wheel.
  const { point } = await aim(page, located.node, 'hover', located.point);
  const delta = /up|top|left/.test(direction ?? '') ? -WHEEL_PX : WHEEL_PX;
  const deltas =
    direction === 'left' || direction === 'right' ? { deltaX: delta, deltaY: 0 } : { deltaX: 0, deltaY: delta };
  await acting(page, where, () => sendMouse(page.tab.id, { type: 'mouseWheel', ...point, ...deltas }));
  return { note: 'no scroller is there, so the wheel was turned over it' };
};
