// Elements with no role that a person can operate all the same. The signs are weak, so each has its limits.
import { flatChildren, flatParent, isElement } from './tree';

/** More text or parts than this make a container that delegates its clicks. */
const MAX_HANDLER_TEXT = 200;
const MAX_PARTS = 150;
const MAX_PORT_PX = 32;
const NEVER_CLICKABLE = new Set([
  'html',
  'body',
  'main',
  'form',
  'table',
  'tbody',
  'ul',
  'ol',
  'dialog',
  'iframe',
  'slot',
]);
const HANDLER_ATTRIBUTES = ['onclick', 'onmousedown', 'ondblclick'];

const listening = new WeakSet<Element>();

const LISTENER_FOUND = `found-${crypto.getRandomValues(new Uint32Array(2)).join('')}`;

function noteListener(event: Event): void {
  const [target] = event.composedPath();
  if (target instanceof Element) listening.add(target);
}

/** A content script cannot see listeners. The worker can, and points each out with an event that no page knows of. */
export function expectListeners(): string {
  addEventListener(LISTENER_FOUND, noteListener, true);
  return LISTENER_FOUND;
}

function hasHandler(element: Element): boolean {
  if (listening.has(element)) return true;
  if (!element.hasAttributes()) return false;
  if (HANDLER_ATTRIBUTES.some((name) => element.hasAttribute(name))) return true;
  // A web component's role may be set where a content script cannot read it, but it has to take the focus.
  return element.getAttribute('tabindex') === '0' && element.localName.includes('-') && !element.hasAttribute('role');
}

/** Its handler serves the many things in it, however short a list of them is just now. */
function delegates(element: Element): boolean {
  if (element.textContent.trim().length > MAX_HANDLER_TEXT) return true;
  return element.querySelector('li + li, tr + tr')?.checkVisibility() ?? false;
}

export function cursorOf(element: Element | null): string {
  return element ? getComputedStyle(element).cursor : 'auto';
}

/** Where a wire starts or ends on a node of a diagram. Unlike other parts of a control, it is operated by itself. */
export function portRole(element: Element, cursor = cursorOf(element), outerCursor?: string): 'port' | undefined {
  if (cursor !== 'crosshair' || cursor === (outerCursor ?? cursorOf(flatParent(element)))) return undefined;
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && Math.max(width, height) <= MAX_PORT_PX ? 'port' : undefined;
}

/** A cursor is inherited, so only the outermost element that has it counts. */
export function weakRole(
  element: Element,
  isControl: (part: Element) => boolean,
  cursor = cursorOf(element),
  outerCursor?: string,
): 'clickable' | 'draggable' | undefined {
  const pointsHere =
    /^(?:pointer|grab|move)$/.test(cursor) && cursor !== (outerCursor ?? cursorOf(flatParent(element)));
  const drags = (pointsHere && cursor !== 'pointer') || element.getAttribute('draggable') === 'true';
  if (!pointsHere && !drags && !hasHandler(element)) {
    return cursor === 'pointer' && leadsCard(element, isControl) ? 'clickable' : undefined;
  }
  if (NEVER_CLICKABLE.has(element.localName)) return undefined;
  if (element instanceof HTMLLabelElement && element.control) return undefined;
  if (!pointsHere && !drags && delegates(element)) return undefined;
  const ownsClicks = (part: Element) => !pointsHere && !drags && (hasHandler(part) || cursorOf(part) !== cursor);
  if (holds(element, (part) => isControl(part) || part.localName === 'label' || ownsClicks(part))) return undefined;
  return drags ? 'draggable' : 'clickable';
}

/** The first text of a clickable card with buttons in it stands for the card: a click on its middle might hit one. */
function leadsCard(element: Element, isControl: (part: Element) => boolean): boolean {
  if (!element.textContent.trim() || holds(element, isControl)) return false;
  let card = element;
  for (let above = card.parentElement; above && cursorOf(above) === 'pointer'; above = above.parentElement) {
    for (let before = card.previousSibling; before; before = before.previousSibling) {
      if (before.nodeType !== Node.COMMENT_NODE && before.textContent?.trim()) return false;
    }
    if (isControl(above) || NEVER_CLICKABLE.has(above.localName) || (card === element && !holds(above, isControl)))
      return false;
    card = above;
  }
  return (
    card !== element && !card.closest('label') && !card.querySelector('a[href], input, select, label, [role=combobox]')
  );
}

function holds(element: Element, test: (part: Element) => boolean): boolean {
  const parts = flatChildren(element).filter(isElement);
  for (const part of parts) {
    if (parts.length > MAX_PARTS || (test(part) && part.checkVisibility())) return true;
    for (const child of flatChildren(part)) if (isElement(child)) parts.push(child);
  }
  return false;
}
