import { parseDirection } from '#shared/input/steps';
import { pointing } from '../input/choose';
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
  // Maps, canvases and editors scroll themselves, on the wheel.
  const px = /up|top|left/.test(direction ?? '') ? -WHEEL_PX : WHEEL_PX;
  const delta = direction === 'left' || direction === 'right' ? { x: px, y: 0 } : { x: 0, y: px };
  const hasTurned = !note && located && (await acting(page, where, () => pointing(page).wheel(located, delta)));
  if (hasTurned) return { note: 'no scroller is there, so the wheel was turned over it' };
  return { note: note ?? 'did not scroll: the whole page is in view' };
};
