// Elements with no role that a person can operate all the same. The signs are weak, so each has its limits.
import { perPass } from './pass';
import { flatChildren, flatParent, isElement, matchesCss } from './tree';

/** More text or parts than this make a container that delegates its clicks. */
const MAX_HANDLER_TEXT = 200;
const MAX_PARTS = 150;
const MAX_HANDLE_PX = 48;
/** These take the focus in turn too, and are shown as what they are. */
const STRUCTURE =
  'tr, td, th, section, h1, h2, h3, h4, [role=row], [role=cell], [role=gridcell], [role=columnheader], [role=rowheader], [role=tabpanel], [role=group], [role=region]';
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
  if (!element.hasAttribute('tabindex')) return false;
  if (isRovingStop(element) || isSliderHandle(element)) return true;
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

/** A list moves one tab stop among its rows, and leaves `tabindex="-1"` on the others. */
function isRovingStop(element: Element): boolean {
  const list = element.parentElement;
  if (!list || !element.hasAttribute('tabindex') || matchesCss(element, STRUCTURE)) return false;
  const beside = element.nextElementSibling ?? element.previousElementSibling;
  return beside?.localName === element.localName && beside.hasAttribute('tabindex') && hasRovingFocus(list);
}

const hasRovingFocus = perPass((list: Element): boolean => {
  const stops = [...list.children].map((child) => child.getAttribute('tabindex'));
  const count = (value: string) => stops.filter((stop) => stop === value).length;
  // Until a row has had the focus, the list itself may hold the tab stop.
  return count('-1') > 0 && (count('0') === 1 || (count('0') === 0 && list.getAttribute('tabindex') === '0'));
});

/** A small box that takes the focus, placed on a long, thin track. */
export function isSliderHandle(element: Element): boolean {
  if (element.getAttribute('tabindex') !== '0' || !element.parentElement || element.textContent.trim()) return false;
  if (getComputedStyle(element).position !== 'absolute') return false;
  const [own, track] = [element.getBoundingClientRect(), element.parentElement.getBoundingClientRect()];
  const [long, thin] = [Math.max(track.width, track.height), Math.min(track.width, track.height)];
  return own.width > 0 && Math.max(own.width, own.height, thin) <= MAX_HANDLE_PX && long > 3 * thin;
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
  if (!drags && holdsSeparateTargets(element)) return undefined;
  return drags ? 'draggable' : 'clickable';
}

function listens(part: Element): boolean {
  return listening.has(part) || part.hasAttribute('onclick');
}

function areaOf(element: Element): number {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

/** Two buttons side by side, or an icon in a row, each do something else than a click beside them does. */
function holdsSeparateTargets(element: Element): boolean {
  // A ripple effect listens on a layer that lies over the whole button.
  return !!element.firstElementChild && holds(element, (part) => listens(part) && areaOf(part) < 0.6 * areaOf(element));
}

/** The first text of a clickable card with buttons in it stands for the card: a click on its middle might hit one. */
function leadsCard(element: Element, isControl: (part: Element) => boolean): boolean {
  if (!element.textContent.trim() || holds(element, (part) => isControl(part) || listens(part))) return false;
  let card = element;
  for (let above = card.parentElement; above && cursorOf(above) === 'pointer'; above = above.parentElement) {
    for (let before = card.previousSibling; before; before = before.previousSibling) {
      if (before.nodeType !== Node.COMMENT_NODE && before.textContent?.trim()) return false;
    }
    if (isControl(above) || NEVER_CLICKABLE.has(above.localName)) return false;
    if (card === element && !holds(above, isControl) && !holdsSeparateTargets(above)) return false;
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
