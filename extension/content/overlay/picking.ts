// Lets the person answer a question by clicking an element.
import { describe } from '../dom/describe';
import { controlRole, standIn } from '../dom/roles';
import { deepActiveElement, deepElementFromPoint, flatClosest } from '../dom/tree';
import { tellWorker } from '../worker';
import { clearOverlay, pointAt } from './cursor';

const SWALLOWED = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'dblclick', 'auxclick'] as const;

let picking = false;

const labelledBy = (element: Element) => (element instanceof HTMLLabelElement ? element.control : null);

/** The control under the pointer or of the label there, or else the element there. */
export function pointedAt({ clientX, clientY }: MouseEvent): Element | undefined {
  const hit = deepElementFromPoint(clientX, clientY);
  if (!hit) return undefined;
  const control = flatClosest(hit, (element) => labelledBy(element) ?? controlRole(element));
  return control ? (labelledBy(control) ?? control) : hit;
}

export async function pickUntilAnswered(): Promise<void> {
  if (picking) return;
  picking = true;
  const over = new AbortController();
  const options = { capture: true, signal: over.signal };
  addEventListener('pointerover', preview, options);
  for (const type of SWALLOWED) addEventListener(type, swallow, options);
  // A worker that has gone counts as a no, so the page is never left deaf to clicks.
  while (await tellWorker('stillPicking', {}).catch(() => false));
  over.abort();
  picking = false;
  clearOverlay();
}

function preview(event: PointerEvent): void {
  const element = pointedAt(event);
  if (element) pointAt(standIn(element), 'Click to point at this');
}

function swallow(event: MouseEvent): void {
  if (!event.isTrusted) return;
  event.stopImmediatePropagation();
  // Cancelling this one would hide the mousedown, whose default (focus, an opened list) has to be cancelled.
  if (event.type !== 'pointerdown') event.preventDefault();
  // A disabled control gets no click, and a key press gives nothing else.
  const byKey = event.type === 'click' && event.detail === 0;
  if (event.type !== 'pointerup' && !byKey) return;
  const element = byKey ? deepActiveElement() : pointedAt(event);
  if (element) tellWorker('picked', { label: describe(element) }).catch(() => {});
}
