// Notices the person in an agent's tab. Only presses count: every other trusted event (click, input, focus, submit)
// can also follow from something that the agent or the page did.
import { describe } from '../dom/describe';
import { takesText } from '../dom/field-kinds';
import { controlRole } from '../dom/roles';
import { deepActiveElement, flatClosest } from '../dom/tree';
import { isDescribedControl, noteInputAt } from '../guard/commit';
import { tellWorker } from '../worker';
import { pointedAt } from './picking';

const MAX_TOUCHED = 8;
const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Fn)$/;
const SCROLL_KEY = /^(Arrow\w+|Page\w+|Home|End| )$/;

const LOOKING_OR_EDITING_CHORD = /^([acfvxz+=0-]|Tab|Arrow\w+|Backspace)$/i;

const touched = new Map<Element, string>();

export function watchPerson(): void {
  addEventListener('pointerdown', onPress, { capture: true, passive: true });
  addEventListener('keydown', onPress, { capture: true, passive: true });
}

export function takeTouched(): string[] {
  const lines = [...touched].flatMap(([element, verb]) => (element.isConnected ? `${verb} ${describe(element)}` : []));
  touched.clear();
  return lines;
}

function onPress(event: PointerEvent | KeyboardEvent): void {
  if (!event.isTrusted || onlyLooks(event)) return;
  // The time of the press itself, however long a busy page took to get to it.
  const at = clockOrigin() + event.timeStamp;
  // The agent's own keys come here too, so the element is taken from the event, which costs no search.
  const target = event instanceof KeyboardEvent ? deepActiveElement() : event.composedPath()[0];
  const element = target instanceof Element ? target : undefined;
  if (element) noteInputAt(element);
  const noted = (who: 'person' | 'agent' | 'unwatched') => {
    if (who === 'unwatched') stopWatching();
    if (who !== 'person') return;
    if (event instanceof PointerEvent) remember(pointedAt(event), 'clicked');
    else remember(element, 'typed in');
  };
  tellWorker('pressed', { at, mayCommit: mayCommit(event, element) }).then(noted, stopWatching);
}

/** `performance.timeOrigin` drifts while a computer sleeps. Read twice, as a pause between the clocks lowers a reading. */
function clockOrigin(): number {
  return Math.max(Date.now() - performance.now(), Date.now() - performance.now());
}

/** Scrolling, and reaching for a shortcut, are part of watching. */
function onlyLooks(event: PointerEvent | KeyboardEvent): boolean {
  const { documentElement: root, body } = document;
  if (event instanceof PointerEvent) return event.target === root && event.clientX >= root.clientWidth;
  return MODIFIER.test(event.key) || (event.target === body && !body.isContentEditable && SCROLL_KEY.test(event.key));
}

/** Editing a field, or a click on plain text to focus the window, sends nothing. */
function mayCommit(event: PointerEvent | KeyboardEvent, element: Element | undefined): boolean {
  if (!element) return false;
  if (event instanceof KeyboardEvent) {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return !LOOKING_OR_EDITING_CHORD.test(key);
    return key === 'Enter' || (!takesText(element) && key !== 'Tab' && key !== 'Escape');
  }
  if (takesText(element)) return false;
  // A closed shadow root or a canvas hides what was hit.
  const isOpaque = element.localName.includes('-') || element.localName === 'canvas';
  return isOpaque || isDescribedControl(element) || flatClosest(element, controlRole) !== undefined;
}

function remember(element: Element | null | undefined, verb: string): void {
  if (!element || element === document.documentElement) return;
  if (element === document.body && !document.body.isContentEditable) return;
  touched.delete(element);
  touched.set(element, verb);
  const [oldest] = touched.keys();
  if (oldest && touched.size > MAX_TOUCHED) touched.delete(oldest);
}

function stopWatching(): void {
  removeEventListener('pointerdown', onPress, { capture: true });
  removeEventListener('keydown', onPress, { capture: true });
  touched.clear();
}
