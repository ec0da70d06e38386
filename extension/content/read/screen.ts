import type { ControlBox, Rect, Screen } from '#messages/read';
import { allControls } from '../dom/controls';
import { describe } from '../dom/describe';
import { inOnePass } from '../dom/pass';
import { nodeIdOf } from '../dom/registry';
import { standIn } from '../dom/roles';
import { deepElementFromPoint, flatClosest, flatContains, matchesCss, pageRoot } from '../dom/tree';

/** More than a picture has room to label. */
const MOST_LABELS = 400;

export function rectOf({ x, y, width, height }: DOMRect): Rect {
  return { x, y, width, height };
}

export function measureScreen(): Screen {
  const { scrollWidth, scrollHeight, clientWidth } = document.scrollingElement ?? pageRoot();
  const { offsetLeft = 0, offsetTop = 0, scale = 1 } = visualViewport ?? {};
  const startsRight = getComputedStyle(document.body ?? pageRoot()).direction === 'rtl';
  const scroller = scrollHeight <= innerHeight + 1 ? mainScroller() : undefined;
  return {
    visible: { x: offsetLeft, y: offsetTop, width: innerWidth / scale, height: innerHeight / scale },
    document: {
      x: -scrollX - (startsRight ? scrollWidth - clientWidth : 0),
      y: -scrollY,
      width: scrollWidth,
      height: Math.max(scrollHeight, innerHeight),
    },
    scrollX,
    scrollY,
    pixelRatio: devicePixelRatio * scale,
    deviceRatio: devicePixelRatio,
    scroller: scroller && nodeIdOf(scroller),
  };
}

function mainScroller(): Element | undefined {
  const middle = deepElementFromPoint(innerWidth / 2, innerHeight / 2);
  const scrolls = (element: Element) =>
    element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY);
  return middle ? flatClosest(middle, scrolls) : undefined;
}

/** Scrolls only if part of the element is out of view or under something, such as a sticky header. */
export function showForPicture(element: Element): void {
  const { left, top, right, bottom, height } = element.getBoundingClientRect();
  const middle = (left + right) / 2;
  const isClear = (y: number) => isHit(element, middle, y);
  if (window === window.top && left >= 0 && right <= innerWidth && isClear(top + 1) && isClear(bottom - 1)) return;
  element.scrollIntoView({ block: height > innerHeight ? 'start' : 'center', inline: 'nearest', behavior: 'instant' });
}

function isHit(element: Element, x: number, y: number): boolean {
  const hit = deepElementFromPoint(x, y);
  return !!hit && flatContains(element, hit);
}

export function controlBoxes(area: Rect): ControlBox[] {
  return inOnePass(() => {
    const boxes: ControlBox[] = [];
    for (const control of allControls()) {
      const drawn = standIn(control);
      // A link that wraps is labelled where it starts.
      const box = [...drawn.getClientRects()].find(({ width, height }) => width > 1 && height > 1);
      if (box && isOnShow(drawn, box, area))
        boxes.push({ node: nodeIdOf(control), label: describe(control), box: rectOf(box) });
      if (boxes.length === MOST_LABELS) break;
    }
    return boxes;
  });
}

function isOnShow(element: Element, box: DOMRect, area: Rect): boolean {
  const [left, right] = [Math.max(box.left, area.x), Math.min(box.right, area.x + area.width)];
  const [top, bottom] = [Math.max(box.top, area.y), Math.min(box.bottom, area.y + area.height)];
  if (left >= right || top >= bottom) return false;
  return [0.5, 0.1, 0.9].some((share) => {
    const [x, y] = [left + (right - left) * share, top + (bottom - top) * share];
    const hit = deepElementFromPoint(x, y);
    if (!hit) return !isScrolledAway(element, box);
    // A styled checkbox lies under its decoration, and a disabled button lets the pointer through to its parent.
    if (flatContains(element, hit) || (hit.parentElement === element.parentElement && hit.localName !== 'div'))
      return true;
    return flatContains(hit, element) && !isScrolledAway(element, box) && !matchesCss(hit, 'html, body');
  });
}

function isScrolledAway(element: Element, box: DOMRect): boolean {
  return !!flatClosest(element, (outer) => {
    if (matchesCss(outer, 'html, body') || getComputedStyle(outer).overflow === 'visible') return false;
    const { left, top, right, bottom } = outer.getBoundingClientRect();
    return box.right <= left || box.left >= right || box.bottom <= top || box.top >= bottom;
  });
}
