import { PillionError } from '#shared/protocol/errors';
import { parseBoolean } from '#shared/values/booleans';
import { standIn } from '../../dom/roles';
import { matchesCss } from '../../dom/tree';
import { CHECKABLE, hintsOf, isSettable } from '../elements';
import { clickForReal, clickUntil, enter, flushMicrotasks, leave, soon } from '../events';
import { heldIf, oneValue, type Widget } from '../widget';
import type { FieldDriver } from '../field-driver';

const STATE_ATTRIBUTES = ['aria-checked', 'aria-pressed', 'aria-selected', 'data-state'];
const ON_CLASS = /(^|[\s_-])(checked|selected|active|on)(\s|$)/;

/** A checkbox, a switch, a pressed button or one radio button. */
export const toggle: Widget = {
  matches: (field) => matchesCss(field, `${CHECKABLE}, [role=option]`) || looksLikeToggle(field),
  read: (field) => String(stateOf(field)),
  async write(job) {
    const on = parseBoolean(oneValue(job.wanted));
    if (on === undefined) throw new PillionError('bad_args', 'This field takes true or false. Nothing was changed.');
    if (!on && stateOf(job.field) === true && isRadio(job.field)) {
      throw new PillionError(
        'rejected',
        'A radio button goes off only when another is chosen. Set the group to that one.',
      );
    }
    await turn(() => job.field, on, job.driver);
    return { judge: () => heldIf(stateOf(job.field) === on) };
  },
};

/** For one that has no role. A "toggle" that opens something is none. */
export function looksLikeToggle(element: Element): boolean {
  const opens = matchesCss(element, '[aria-expanded]') || /dropdown|menu|select(?!ed)/i.test(hintsOf(element));
  return !isSettable(element) && !opens && /switch|toggle|checkbox/i.test(hintsOf(element));
}

export function isRadio(element: Element): boolean {
  return matchesCss(element, 'input[type=radio], [role=radio], [role=menuitemradio]');
}

export function stateOf(element: Element): boolean | 'mixed' {
  if (element instanceof HTMLInputElement) return element.indeterminate ? 'mixed' : element.checked;
  const state = STATE_ATTRIBUTES.map((name) => element.getAttribute(name)).find((value) => value !== null);
  if (state === undefined)
    return element.querySelector('input:checked') !== null || ON_CLASS.test(element.getAttribute('class') ?? '');
  return state === 'mixed' ? state : ['true', 'checked', 'on', 'active'].includes(state);
}

/** Sets the state; never merely flips it. */
export async function turn(current: () => Element, on: boolean, driver: FieldDriver): Promise<void> {
  // From `mixed`, the first click may go either way.
  if (stateOf(current()) === 'mixed') await flip(current, driver);
  if (stateOf(current()) !== on) await flip(current, driver);
}

async function flip(current: () => Element, driver: FieldDriver): Promise<void> {
  const element = current();
  const before = stateOf(element);
  const hasFlipped = () => stateOf(current()) !== before;
  if (element instanceof HTMLInputElement) {
    const byScript = () => {
      enter(element);
      element.click();
    };
    await driver.tryInTurn([byScript, () => clickForReal(driver, standIn(element))], async () => {
      await flushMicrotasks();
      return hasFlipped() || soon(driver, hasFlipped);
    });
  } else await clickUntil(driver, element, hasFlipped);
  leave(element);
}
