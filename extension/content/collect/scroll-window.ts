// The window through which a list is seen, measured along the list from its first row.
import { isStackedUpwards } from '../dom/children';
import { pageScroller, scrollerAround, travelOf } from '../dom/scrollers';
import { flatParent } from '../dom/tree';
import { sightOf } from '../dom/visibility';

export interface Extent {
  start: number;
  end: number;
}

/** A list that changes all the time is read after this many frames all the same. */
const MAX_FRAMES = 12;
const FRAME_MS = 100;

export class ScrollWindow {
  readonly scroller: Element;
  /** A chat starts at the bottom, and its scroll position counts down from zero. */
  readonly #sign: 1 | -1;

  constructor(row: Element) {
    this.scroller = scrollerAround(row, 'y') ?? pageScroller();
    const sight = sightOf(this.scroller);
    this.#sign = sight && isStackedUpwards(sight) ? -1 : 1;
  }

  get isReversed(): boolean {
    return this.#sign < 0;
  }

  get position(): number {
    return this.scroller.scrollTop * this.#sign;
  }

  get size(): number {
    return this.scroller.clientHeight;
  }

  extentOf(row: Element): Extent {
    const box = row.getBoundingClientRect();
    const own =
      this.scroller === pageScroller() ? { top: 0, bottom: this.size } : this.scroller.getBoundingClientRect();
    const start = this.position + (this.isReversed ? own.bottom - box.bottom : box.top - own.top);
    return { start, end: start + box.height };
  }

  /** How far the list goes on past its last drawn row with nothing in it, as a virtual list does for rows to come. */
  roomAfter(last: Element): number {
    const { end } = this.extentOf(last);
    const holder = flatParent(last);
    let room = 0;
    for (let at = holder, level = 0; at && level < 4 && at !== document.body; at = flatParent(at), level++) {
      if (hasTextAfter(at)) break;
      if (at === this.scroller) return at.scrollHeight - end;
      const hasSpacer = at === holder && at.lastElementChild !== last && !at.lastElementChild?.textContent.trim();
      if (hasSpacer || /height|padding/.test(at.getAttribute('style') ?? ''))
        room = Math.max(room, this.extentOf(at).end - end);
    }
    return room;

    function hasTextAfter(outer: Element): boolean {
      return (
        outer !== holder &&
        !!outer.lastElementChild &&
        !outer.lastElementChild.contains(last) &&
        !!outer.lastElementChild.textContent.trim()
      );
    }
  }

  /** Tells whether it moved. */
  moveTo(position: number): boolean {
    const before = this.position;
    this.scroller.scrollTo({ top: position * this.#sign, behavior: 'instant' });
    return Math.abs(this.position - before) >= 1;
  }

  /** The mark that loads more may lie in a scroller further out. Tells whether any moved. */
  moveOuterToEnd(): boolean {
    const outer = this.scroller === pageScroller() ? undefined : scrollerAround(this.scroller, 'y');
    if (!outer || travelOf(outer, 'y') - outer.scrollTop < 2) return false;
    const before = outer.scrollTop;
    outer.scrollTo({ top: outer.scrollHeight, behavior: 'instant' });
    return outer.scrollTop > before;
  }
}

function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, FRAME_MS);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** Waits until a list has drawn what a scroll brought into view: for a frame in which nothing in it changes. */
export async function redrawn(scroller: Element): Promise<void> {
  if (document.hidden) {
    // A hidden tab has no frames, and so no scroll events.
    (scroller === pageScroller() ? document : scroller).dispatchEvent(new Event('scroll', { bubbles: true }));
    return;
  }
  let changes = 0;
  const observer = new MutationObserver(() => changes++);
  observer.observe(scroller, { childList: true, characterData: true, subtree: true });
  // The scroll event comes with the first frame, and the list may draw in the second.
  await nextFrame();
  for (
    let frames = 1, before = -1;
    (changes !== before || (changes === 0 && frames < 3)) && frames < MAX_FRAMES;
    frames++
  ) {
    before = changes;
    await nextFrame();
  }
  observer.disconnect();
}
