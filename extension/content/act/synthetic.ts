// Pointer input made in the page, for when real input is refused or would raise the window. Pages can tell it by
// `isTrusted`, and it does not set `:hover`.
import type { Click, Point } from '#messages/act';
import type { Modifier } from '#shared/input/keys';
import { deepActiveElement, deepElementFromPoint, flatClosest, flatContains, flatParent } from '../dom/tree';

const PLAIN_CLICK: Click = { button: 'left', count: 1, modifiers: [] };
const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';

let hovered: WeakRef<Element> | undefined;

export function modifierKeys(modifiers: Modifier[]): EventModifierInit {
  return {
    altKey: modifiers.includes('Alt'),
    ctrlKey: modifiers.includes('Control'),
    metaKey: modifiers.includes('Meta'),
    shiftKey: modifiers.includes('Shift'),
  };
}

export function centreOf(element: Element): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

export function mouseInit({ x, y }: Point, more?: PointerEventInit): PointerEventInit {
  const pointer = { pointerId: 1, pointerType: 'mouse', isPrimary: true, pressure: more?.buttons ? 0.5 : 0 };
  return {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    ...pointer,
    ...more,
  };
}

/** A pointer event and its mouse twin. Gives false when the page cancelled either. */
export function firePointer(target: Element, phase: string, init: PointerEventInit): boolean {
  const allowed = target.dispatchEvent(new PointerEvent(`pointer${phase}`, init));
  if (!allowed && phase === 'down') return false;
  return target.dispatchEvent(new MouseEvent(`mouse${phase}`, init)) && allowed;
}

export function hoverInPage(element: Element, at = centreOf(element)): void {
  const before = hovered?.deref();
  hovered = new WeakRef(element);
  const cross = (from: Element, other: Element | undefined, [bubbling, each]: [string, string]) => {
    firePointer(from, bubbling, mouseInit(at, { relatedTarget: other }));
    for (let up: Element | null = from; up && !(other && flatContains(up, other)); up = flatParent(up)) {
      firePointer(up, each, mouseInit(at, { bubbles: false, cancelable: false, composed: false }));
    }
  };
  if (before !== element) {
    if (before?.isConnected) cross(before, element, ['out', 'leave']);
    cross(element, before, ['over', 'enter']);
  }
  firePointer(element, 'move', mouseInit(at));
}

function moveFocus(target: Element): void {
  const next = flatClosest(target, FOCUSABLE);
  const active = deepActiveElement();
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  else if (active instanceof HTMLElement) active.blur();
}

/** The part of the element that is at the point, which is what a real pointer would reach. */
export function partAt(element: Element, { x, y }: Point): Element {
  const hit = deepElementFromPoint(x, y);
  return hit && flatContains(element, hit) ? hit : element;
}

export function clickInPage(
  element: Element,
  at = centreOf(element),
  click = PLAIN_CLICK,
  alreadyPressed = false,
): void {
  const isLeft = click.button === 'left';
  if (!alreadyPressed) hoverInPage(element, at);
  for (let detail = 1; detail <= click.count; detail++) {
    const init = mouseInit(at, { ...modifierKeys(click.modifiers), button: isLeft ? 0 : 2, detail });
    const down = { ...init, buttons: isLeft ? 1 : 2, pressure: 0.5 };
    if ((detail > 1 || !alreadyPressed) && firePointer(element, 'down', down)) moveFocus(element);
    firePointer(element, 'up', init);
    element.dispatchEvent(new PointerEvent(isLeft ? 'click' : 'contextmenu', init));
    if (detail === 2) element.dispatchEvent(new MouseEvent('dblclick', init));
  }
}
