// Finding a point at which a pointer really reaches an element.
import type { Aim, AimIntent, Point } from '#messages/act';
import type { ErrorCode } from '#shared/protocol/errors';
import { describe } from '../dom/describe';
import { isDrawn, openModal } from '../dom/drawn';
import { labelsOf } from '../dom/labels';
import { nodeIdOf } from '../dom/registry';
import { declaredRole, isDisabled, standIn } from '../dom/roles';
import { visibleText } from '../dom/text';
import {
  deepElementFromPoint,
  flatClosest,
  flatContains,
  flatParent,
  isText,
  matchesCss,
  shadowRootOf,
} from '../dom/tree';
import { contentBox } from './frames';

/** Shares of a box's width and height, the middle first. */
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.06, 0.15],
  [0.94, 0.85],
] as const;
/** For rings, outlines and map areas, which take the pointer on a small part of their box. */
const GRID = Array.from(
  { length: 15 * 15 },
  (_, i) => [((i % 15) + 0.5) / 15, (Math.floor(i / 15) + 0.5) / 15] as const,
);
/** Where to bring the element, in turn, to get it out from under sticky bars. */
const ALIGNMENTS = ['center', 'end', 'start'] as const;
const DECORATION_SLACK_PX = 8;
/** A line of text takes the pointer this far above and below its letters. */
const LEADING_PX = 12;

export function submits(element: Element): boolean {
  return (
    (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) &&
    element.form !== null &&
    /submit|image/.test(element.type)
  );
}

/** What a pointer at this point reaches. The browser names the host for slotted text, but the event goes by its slot. */
export function hitAt({ x, y }: Point): Element | null {
  const hit = deepElementFromPoint(x, y);
  const isAtPoint = (text: Node) => {
    const range = document.createRange();
    range.selectNode(text);
    return [...range.getClientRects()].some(
      ({ left, right, top, bottom }) => x >= left && x <= right && y >= top - LEADING_PX && y <= bottom + LEADING_PX,
    );
  };
  const slotted = hit && shadowRootOf(hit) && [...hit.childNodes].filter(isText).find(isAtPoint);
  return slotted ? flatParent(slotted) : hit;
}

/** A drawn box or a value shown over the real field is part of that field. */
function isDecoration(hit: Element, element: Element): boolean {
  const wrapper = flatParent(element);
  if (!matchesCss(element, 'input, select, textarea') || !wrapper) return false;
  const widget = flatContains(wrapper, hit) ? wrapper : flatParent(wrapper);
  if (
    !widget ||
    !flatContains(widget, hit) ||
    widget.querySelectorAll('input:not([type=hidden]), select, textarea').length > 1
  )
    return false;
  return (
    hit.getBoundingClientRect().height <= 2 * element.getBoundingClientRect().height + DECORATION_SLACK_PX &&
    !flatClosest(hit, declaredRole)
  );
}

/** Whether a click on `hit` is a click on `element`, and not on a cover or on another control inside it. */
export function reaches(hit: Element | null, element: Element): boolean {
  if (!hit) return false;
  const holder = [element, ...labelsOf(element)].find((part) => flatContains(part, hit));
  if (holder) {
    const inner = flatClosest(hit, (at) => at === holder || declaredRole(at));
    return inner === holder || inner === element || isWrapperOf(holder, inner);
  }
  // Text that lets the pointer through is clicked by way of what holds it.
  if (getComputedStyle(element).pointerEvents === 'none' && !declaredRole(element))
    return flatContains(hit, element) && hit !== document.documentElement;
  return isDecoration(hit, element);
}

/** A custom element around a button, or a menu item around its link, is the same control. */
function isWrapperOf(outer: Element, inner: Element | undefined): boolean {
  if (!inner) return false;
  const text = visibleText(outer, 200);
  return (
    text === visibleText(inner, 200) ||
    (matchesCss(inner, 'input:is([type=checkbox], [type=radio])') && declaredRole(outer) !== undefined)
  );
}

/** An `<area>` has no box of its own: it lies on the image that uses its map. */
function imageOf(element: Element): Element | undefined {
  const name = element instanceof HTMLAreaElement ? element.closest('map')?.name : undefined;
  return name ? (document.querySelector(`img[usemap="#${CSS.escape(name)}"]`) ?? undefined) : undefined;
}

function boxesOf(element: Element): DOMRect[] {
  const own = [...element.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
  if (own.length > 0) return own;
  const contents = document.createRange();
  contents.selectNodeContents(element);
  return [...contents.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
}

/** Points on the part of the element that is in the viewport. */
function spotsOn(element: Element, spots: readonly (readonly [number, number])[] = SPOTS): Point[] {
  return boxesOf(element)
    .slice(0, 4)
    .flatMap((box) => {
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
      return width > 0 && height > 0 ? spots.map(([x, y]) => ({ x: left + width * x, y: top + height * y })) : [];
    });
}

function obstacle(code: ErrorCode, message: string, hoverFirst?: Element): Aim {
  return { obstacle: { code, message }, hoverFirst: hoverFirst && nodeIdOf(hoverFirst) };
}

function covered(element: Element, hit: Element): Aim {
  const modal = openModal();
  const inner = flatContains(element, hit) && flatClosest(hit, declaredRole);
  if (inner)
    return obstacle(
      'covered',
      `${describe(element)} is filled by ${describe(inner)}. Nothing was clicked; target that if it is meant.`,
    );
  const layer = flatClosest(hit, (at) => flatContains(flatParent(at) ?? at, element)) ?? hit;
  const cover = modal && !flatContains(modal, element) ? modal : layer;
  return obstacle(
    'covered',
    `${describe(element)} is covered by ${describe(cover)}. Nothing was clicked; close or move that first.`,
    flatParent(element) ?? undefined,
  );
}

/** The nearest thing around an element that a person can see and point at. */
export function hoverAnchorOf(element: Element): Element | undefined {
  const parent = flatParent(element);
  const anchor = parent && flatClosest(parent, (at) => isDrawn(at) && boxesOf(at).some(({ right }) => right > 0));
  return anchor && anchor !== document.body && anchor !== document.documentElement ? anchor : undefined;
}

export function aimAt(element: Element, intent: AimIntent, at?: Point): Aim {
  const isForClick = intent === 'click' || intent === 'check';
  if (isForClick && isDisabled(element)) {
    return obstacle('disabled', `${describe(element)} is disabled. Nothing was clicked; do first whatever enables it.`);
  }
  const isNativeList = element instanceof HTMLSelectElement && !element.multiple && element.size <= 1;
  const found = (point: Point, scrolled: boolean): Aim => ({
    point,
    scrolled,
    submits: submits(element),
    isNativeList,
  });
  if (at) return found(at, false);
  const surface = imageOf(element) ?? standIn(element);
  const isGood = (spot: Point) => {
    const hit = hitAt(spot);
    return isForClick ? reaches(hit, element) : hit && (flatContains(surface, hit) || reaches(hit, element));
  };
  const { top, bottom } = surface.getBoundingClientRect();
  // A sliver at the viewport's edge is a poor place for the pointer, and for the person watching.
  let point =
    (top >= 0 && bottom <= innerHeight) || bottom - top > innerHeight / 2 ? spotsOn(surface).find(isGood) : undefined;
  if (point) return found(point, false);
  for (const block of ALIGNMENTS) {
    surface.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    point = intent === 'drop' ? spotsOn(surface)[0] : spotsOn(surface).find(isGood);
    if (point) return found(point, true);
  }
  surface.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  point = spotsOn(surface, GRID).find(isGood);
  if (point) return found(point, true);
  const [spot] = spotsOn(surface);
  const hit = spot && hitAt(spot);
  if (hit && (!flatContains(hit, surface) || openModal())) return covered(element, hit);
  if (hit && isDrawn(surface))
    return obstacle(
      'disabled',
      `${describe(element)} does not take the pointer now. Nothing was clicked.`,
      hoverAnchorOf(surface),
    );
  return obstacle(
    'not_found',
    `${describe(element)} is not drawn now. Nothing was clicked; open whatever holds it first.`,
    hoverAnchorOf(surface),
  );
}

/** Carries a point from a child frame's viewport into this one, scrolling if it lies outside. */
export function aimThrough(owner: Element, inner: Point, intent: AimIntent): Aim {
  const outer = (): Point => {
    const { x, y, scale } = contentBox(owner);
    return { x: x + inner.x * scale, y: y + inner.y * scale };
  };
  const hitNow = () => hitAt(outer());
  const scrolled = hitNow() !== owner;
  if (scrolled) owner.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  if (scrolled && hitNow() !== owner) scrollBy({ top: outer().y - innerHeight / 2, behavior: 'instant' });
  const hit = hitNow();
  if (hit === owner || (hit && intent === 'drop')) return { point: outer(), scrolled, submits: false };
  return hit
    ? covered(owner, hit)
    : obstacle('not_found', `Its frame, ${describe(owner)}, is out of sight. Nothing was clicked.`);
}
