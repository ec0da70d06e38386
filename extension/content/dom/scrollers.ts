// The element that has to be scrolled to bring more of a list into view.
import { flatClosest, pageRoot } from './tree';

export type Axis = 'x' | 'y';

/** Less than this is rounding, or a shadow that sticks out. */
const MIN_TRAVEL_PX = 4;

export function pageScroller(): Element {
  return document.scrollingElement ?? pageRoot();
}

export function travelOf(element: Element, axis: Axis): number {
  return axis === 'x' ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
}

function scrolls(element: Element, axis: Axis): boolean {
  const travel = travelOf(element, axis);
  if (travel < MIN_TRAVEL_PX || element === pageScroller() || element === document.documentElement) return false;
  if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return false;
  const overflow = getComputedStyle(element)[axis === 'x' ? 'overflowX' : 'overflowY'];
  // A list that draws its own scrollbar hides its overflow, and still follows its scroll position.
  const size = axis === 'x' ? element.clientWidth : element.clientHeight;
  return overflow === 'hidden' ? size > 100 && travel > size / 4 : overflow === 'auto' || overflow === 'scroll';
}

/** The nearest scroller around the element, the page included. */
export function scrollerAround(element: Element, axis: Axis): Element | undefined {
  const page = pageScroller();
  const inner = flatClosest(element, (at) => at !== element && scrolls(at, axis));
  return inner ?? (travelOf(page, axis) >= MIN_TRAVEL_PX ? page : undefined);
}
