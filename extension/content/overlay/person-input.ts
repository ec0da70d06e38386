// Notices the person in an agent's tab. Only presses count: every other trusted event (click, input, focus, submit)
// can also follow from something that the agent or the page did.
import { describe } from '../dom/describe';
import { deepActiveElement } from '../dom/tree';
import { tellWorker } from '../worker';
import { pointedAt } from './picking';

const MAX_TOUCHED = 8;
const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Fn)$/;
const SCROLL_KEY = /^(Arrow\w+|Page\w+|Home|End| )$/;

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
  const typedIn = event instanceof KeyboardEvent ? deepActiveElement() : undefined;
  const noted = (who: 'person' | 'agent' | 'unwatched') => {
    if (who === 'unwatched') stopWatching();
    if (who !== 'person') return;
    if (event instanceof PointerEvent) remember(pointedAt(event), 'clicked');
    else remember(typedIn, 'typed in');
  };
  tellWorker('pressed', { at }).then(noted, stopWatching);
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
