import type { Direction } from '#messages/act';
import { PillionError } from '#shared/protocol/errors';
import { describe } from '../dom/describe';
import { isDrawn, openModal } from '../dom/drawn';
import { allRoots, deepElementFromPoint, flatClosest, pageRoot } from '../dom/tree';

/** A step keeps a strip of the last view in sight. */
const PAGE_SHARE = 0.85;
/** A page that moves less than this has its content in a scroller of its own. */
const TOKEN_TRAVEL_PX = 40;

interface Axis {
  offset: 'scrollTop' | 'scrollLeft';
  size: 'clientHeight' | 'clientWidth';
  extent: 'scrollHeight' | 'scrollWidth';
  overflow: 'overflowY' | 'overflowX';
  edge: 'top' | 'left';
}

const VERTICAL: Axis = {
  offset: 'scrollTop',
  size: 'clientHeight',
  extent: 'scrollHeight',
  overflow: 'overflowY',
  edge: 'top',
};
const HORIZONTAL: Axis = {
  offset: 'scrollLeft',
  size: 'clientWidth',
  extent: 'scrollWidth',
  overflow: 'overflowX',
  edge: 'left',
};

function pageScroller(): Element {
  return document.scrollingElement ?? pageRoot();
}

function travelOf(element: Element, axis: Axis): number {
  return element[axis.extent] - element[axis.size];
}

function scrolls(element: Element, axis: Axis): boolean {
  if (travelOf(element, axis) <= 1 || element === pageScroller()) return false;
  const isPassedToViewport =
    element === document.body && getComputedStyle(document.documentElement).overflow === 'visible';
  return !isPassedToViewport && /auto|scroll/.test(getComputedStyle(element)[axis.overflow]);
}

function largestScrollerIn(top: Element, axis: Axis): Element | undefined {
  const area = (element: Element) => element.clientWidth * element.clientHeight;
  const roots = top === document.documentElement ? allRoots() : [top, ...(top.shadowRoot ? [top.shadowRoot] : [])];
  const scrollers = roots
    .flatMap((root) => [...root.querySelectorAll('*')])
    .filter((element) => scrolls(element, axis));
  return scrollers.sort((a, b) => area(b) - area(a))[0];
}

function scrollerAt(element: Element, axis: Axis): Element | undefined {
  if (scrolls(element, axis)) return element;
  return largestScrollerIn(element, axis) ?? flatClosest(element, (at) => scrolls(at, axis));
}

function mainScroller(axis: Axis): Element | undefined {
  const modal = openModal();
  const inModal = modal && scrollerAt(modal, axis);
  if (inModal || travelOf(pageScroller(), axis) > TOKEN_TRAVEL_PX) return inModal;
  const middle = deepElementFromPoint(innerWidth / 2, innerHeight / 2);
  const central = middle && flatClosest(middle, (at) => scrolls(at, axis) && at.clientHeight > innerHeight / 2);
  return central ?? largestScrollerIn(pageRoot(), axis);
}

/** Says where the scroller now stands, or gives nothing when there is none. */
export function scroll(element: Element | undefined, direction: Direction | undefined): string | undefined {
  if (!direction) {
    if (element && !element.checkVisibility() && !isDrawn(element))
      throw new PillionError('not_found', `${describe(element)} is not drawn now. Open whatever holds it first.`);
    element?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    return 'scrolled into view';
  }
  const axis = direction === 'left' || direction === 'right' ? HORIZONTAL : VERTICAL;
  const scroller = (element ? scrollerAt(element, axis) : mainScroller(axis)) ?? pageScroller();
  if (travelOf(scroller, axis) <= 1) return undefined;
  const before = scroller[axis.offset];
  const distance =
    direction === 'top' || direction === 'bottom' ? scroller[axis.extent] : scroller[axis.size] * PAGE_SHARE;
  scroller.scrollBy({ [axis.edge]: /up|top|left/.test(direction) ? -distance : distance, behavior: 'instant' });
  if (scroller[axis.offset] === before)
    return `did not scroll: already at the ${{ up: 'top', down: 'bottom' }[direction as string] ?? direction}`;
  return `scrolled to ${Math.round((100 * Math.abs(scroller[axis.offset])) / travelOf(scroller, axis))}%`;
}
