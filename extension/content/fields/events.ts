// The cheap ways to change a field: in the page, with no trip to the worker.
import { hasCode } from '#shared/protocol/errors';
import { deepActiveElement } from '../dom/tree';
import { isTextBox } from '../dom/field-kinds';
import { REACTION_MS } from './widget';
import type { FieldDriver } from './field-driver';

const SPREADS = { bubbles: true, composed: true };
const KEY_CODES: Record<string, number> = {
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};
/** The browser's editing path takes quadratic time over many lines. */
const LONGEST_EDIT = 2000;
const MICROTASK_TURNS = 12;

export const IS_MAC = /Mac/.test(navigator.userAgent);

/** Enough for a framework to answer an event. Waiting for a task instead could cost a whole frame for each field. */
export async function flushMicrotasks(): Promise<void> {
  for (let turn = 0; turn < MICROTASK_TURNS; turn++) await Promise.resolve();
}

/** Lets a framework run its effects too. Unlike a timer, a message is prompt in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export function fire(element: Element, ...types: string[]): void {
  for (const type of types) element.dispatchEvent(new Event(type, SPREADS));
}

/** Whether `action` makes the browser send this event to the element. */
function causes(element: Element, type: string, action: () => void): boolean {
  let heard = false;
  const hear = () => {
    heard = true;
  };
  element.addEventListener(type, hear, true);
  action();
  element.removeEventListener(type, hear, true);
  return heard;
}

/** A page without the system's focus gets no focus events, so they are made up for it. */
export function enter(element: Element): void {
  // The active element of a frame gets no keys while another frame has the focus.
  if (window !== window.top && !document.hasFocus()) window.focus();
  if (!(element instanceof HTMLElement || element instanceof SVGElement) || deepActiveElement() === element) return;
  if (causes(element, 'focus', () => element.focus()) || deepActiveElement() !== element) return;
  element.dispatchEvent(new FocusEvent('focus', { composed: true }));
  element.dispatchEvent(new FocusEvent('focusin', SPREADS));
}

export function leave(element: Element | null = deepActiveElement()): void {
  if (!(element instanceof HTMLElement) || element === document.body || deepActiveElement() !== element) return;
  if (causes(element, 'blur', () => element.blur())) return;
  element.dispatchEvent(new FocusEvent('blur', { composed: true }));
  element.dispatchEvent(new FocusEvent('focusout', SPREADS));
}

/** Leaves an edited field, with exactly one `change`. */
export function commit(element: Element): void {
  if (!document.hasFocus()) {
    fire(element, 'change');
    leave(element);
  } else if (!causes(element, 'change', () => leave(element))) fire(element, 'change');
}

/** For a field that nobody types in, such as a date, a range or a select. */
export function assign(element: HTMLElement, change: () => void): void {
  enter(element);
  change();
  fire(element, 'input', 'change');
  leave(element);
}

/** Tells whether the page left the key alone. */
export function sendKey(element: Element, type: string, key: string): boolean {
  const keyCode =
    KEY_CODES[key] ?? (key.length === 1 ? (type === 'keypress' ? key : key.toUpperCase()).charCodeAt(0) : 0);
  return element.dispatchEvent(
    new KeyboardEvent(type, { ...SPREADS, cancelable: true, key, code: key, keyCode, which: keyCode }),
  );
}

/** Replaces the text of a text box or an editable element in one edit, and keeps the focus there. */
export function putText(element: Element, text: string): void {
  enter(element);
  sendKey(element, 'keydown', 'Unidentified');
  if (isTextBox(element)) element.select();
  else getSelection()?.selectAllChildren(element);
  const canEdit = deepActiveElement() === element && text.length <= LONGEST_EDIT;
  const edit = () => canEdit && document.execCommand(text ? 'insertText' : 'delete', false, text);
  if (!causes(element, 'input', edit) && isTextBox(element) && element.value !== text) {
    // From the content script's world this bypasses React's record of the value, so React sees a change.
    element.value = element.maxLength < 0 ? text : text.slice(0, element.maxLength);
    element.dispatchEvent(new InputEvent('input', { ...SPREADS, inputType: 'insertText', data: text }));
  }
  sendKey(element, 'keyup', 'Unidentified');
}

/** A real click, or an in-page one where a part of the same widget lies over the element. */
export async function clickForReal(driver: FieldDriver, element: Element): Promise<void> {
  try {
    await driver.click(element);
  } catch (error) {
    if (!hasCode(error, 'covered', 'not_found')) throw error;
    driver.clickInPage(element);
  }
}

/** Clicks in the page, and then for real if that does not make `done` true. */
export function clickUntil(driver: FieldDriver, element: Element, done: () => boolean): Promise<boolean> {
  const ways = [() => driver.clickInPage(element), () => element.isConnected && clickForReal(driver, element)];
  return driver.tryInTurn(ways, () => soon(driver, done));
}

/** Whether `done` comes true within `ms`. Costs no trip to the worker if it does at once. */
export async function soon(driver: FieldDriver, done: () => boolean, ms = REACTION_MS): Promise<boolean> {
  await nextTask();
  return done() || (await driver.until(done, ms)) === true;
}

/** Enter to confirm an entry, with the submit that a page's script may make of it cancelled. */
export function confirmByEnter(driver: FieldDriver, element: Element): void {
  const cancel = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('submit', cancel, true);
  try {
    driver.keyInPage(element, 'Enter');
  } finally {
    removeEventListener('submit', cancel, true);
  }
}
