// The only way from an adapter to the page's input. It keeps two promises for all of them: keys reach nothing but the
// element that they are meant for, and no other way is tried once one has had an effect.
import { PillionError } from '#shared/protocol/errors';
import type { Driver } from '../act/driver';
import { deepActiveElement, flatContains } from '../dom/tree';

type Keys = Pick<Driver, 'press' | 'typeText' | 'insertText'>;

/** One way to do something. It gives `false` if it does not apply, and so did nothing. */
export type Way = () => unknown;

export interface FieldDriver extends Omit<Driver, keyof Keys> {
  /** Real keys, for as long as the focus is in `element`. */
  keysTo(element: Element): Keys;
  /** Takes one way after another until `isDone`, or until one has made the page send something. */
  tryInTurn(ways: Iterable<Way>, isDone: () => boolean | Promise<boolean>): Promise<boolean>;
}

const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput'];

export function hasFocus(element: Element): boolean {
  const focused = deepActiveElement();
  return focused !== null && flatContains(element, focused);
}

function focusLost(): PillionError {
  return new PillionError('rejected', 'The page took the focus from the field, so no more keys were sent. Look at it.');
}

/** The page may move the focus between two keys, so those that stray are stopped before it hears them. */
async function confined(element: Element, send: () => Promise<void>): Promise<void> {
  if (!hasFocus(element)) throw focusLost();
  let hasStrayed = false;
  let hasArrived = false;
  const stopStray = (event: Event) => {
    // What follows from a key that went down in the element belongs to that key.
    if (event.type === 'keydown' || !hasArrived) hasArrived = hasFocus(element);
    if (hasArrived) return;
    hasStrayed = true;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const ended = new AbortController();
  for (const type of KEY_EVENTS) addEventListener(type, stopStray, { capture: true, signal: ended.signal });
  await send().finally(() => ended.abort());
  if (hasStrayed) throw focusLost();
}

export function fieldDriver(driver: Driver): FieldDriver {
  return {
    ...driver,
    keysTo: (element) => ({
      press: (chord) => confined(element, () => driver.press(chord)),
      typeText: (text) => confined(element, () => driver.typeText(text)),
      insertText: (text) => confined(element, () => driver.insertText(text)),
    }),
    async tryInTurn(ways, isDone) {
      let triedAt: number | undefined;
      for (const way of ways) {
        if (triedAt !== undefined) {
          // The page may be asking its server first, or be about to.
          await driver.settle();
          if (await isDone()) return true;
          if (await driver.hasEffect(triedAt)) return false;
        }
        const startedAt = Date.now();
        triedAt = (await way()) === false ? undefined : startedAt;
        if (triedAt !== undefined && (await isDone())) return true;
      }
      return false;
    },
  };
}
