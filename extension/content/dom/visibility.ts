// Whether a person can see an element, worked out from the top down so that a walk pays for each ancestor once.
import { type Faintness, faintness, isAnimating, MIN_OPACITY, settledOpacity } from './concealment';
import { perPass } from './pass';
import { flatParent, matchesCss, shadowRootOf } from './tree';

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What an `overflow: hidden` ancestor lets through. */
interface Clip extends Box {
  by: Element;
}

export interface Sight {
  element: Element;
  parent: Sight | undefined;
  style: CSSStyleDeclaration;
  display: string;
  position: string;
  /** `fixed` or `absolute`. */
  floats: boolean;
  /** `visibility` allows it. A child may differ from its parent. */
  visible: boolean;
  faint: Faintness;
  /** The ancestor that cuts all of it off. */
  clippedBy: Element | undefined;
  scrolls: boolean;
  /** Its own opacity times that of its ancestors. */
  opacity: number;
  /** These three are filled in when text in it is first asked about. */
  concealsText: boolean | undefined;
  backdrop: { color: string; sight: Sight } | undefined;
  covers: { element: Element; holder: Sight }[] | undefined;
  clip: Clip | undefined;
  /** An absolute box escapes the clips between it and its positioned ancestor. */
  absoluteClip: Clip | undefined;
}

/** Boxes up to this size are the usual way to keep text for screen readers alone. */
const SPECK_PX = 2;
const NEVER_DRAWN = new Set(['script', 'style', 'template', 'noscript', 'head', 'title', 'desc', 'defs', 'symbol']);

/** Nothing when neither the element nor anything in it is rendered. */
export function sightWithin(element: Element, parent: Sight | undefined): Sight | undefined {
  if (NEVER_DRAWN.has(element.localName)) return undefined;
  const style = getComputedStyle(element);
  const display = style.display;
  if (display === 'none' || display === '') return undefined;
  const position = style.position;
  const floats = position === 'absolute' || position === 'fixed';
  const escapes = position === 'fixed' || (floats && matchesCss(element, ':popover-open, :modal'));
  const clip = escapes ? undefined : floats ? parent?.absoluteClip : parent?.clip;
  const sight: Sight = {
    element,
    parent,
    style,
    display,
    position,
    floats,
    visible: style.visibility === 'visible',
    faint: escapes && parent?.faint === 'away' && isOnScreen(element) ? undefined : parent?.faint,
    clippedBy: clip && !floats ? parent?.clippedBy : undefined,
    scrolls: false,
    opacity: parent?.opacity ?? 1,
    concealsText: undefined,
    backdrop: undefined,
    covers: undefined,
    clip,
    absoluteClip: parent?.absoluteClip,
  };
  if (display === 'contents') return sight;
  const inline = display === 'inline';
  const opacity = settledOpacity(element, style);
  sight.opacity *= opacity;
  const isClear = opacity < 1 && sight.opacity < MIN_OPACITY;
  const faint = isClear ? 'transparent' : faintness(element, style, position, inline || display.startsWith('table-'));
  // A closed menu or dialog is often left in place, see-through and deaf to the pointer.
  if (faint === 'transparent' && element.firstElementChild && style.pointerEvents === 'none') return undefined;
  if (display === 'block' && style.contentVisibility === 'hidden') return undefined;
  sight.faint ??= faint;
  if (clip && !sight.clippedBy && !inline && isCutOff(element.getBoundingClientRect(), clip)) sight.clippedBy = clip.by;
  if (!inline && display !== 'table-row') applyOverflow(element, sight);
  if (position !== 'static') sight.absoluteClip = sight.clip;
  return sight;
}

/** A fixed panel stays in view when what holds it is parked off the page, though not when that is clipped away. */
function isOnScreen(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const root = element.getRootNode() as Document | ShadowRoot;
  return root.elementsFromPoint(x + width / 2, y + height / 2).includes(element);
}

function isCutOff(box: DOMRect, clip: Box): boolean {
  if (clip.right - clip.left < 1 || clip.bottom - clip.top < 1) return true;
  if (box.width === 0 || box.height === 0) return false;
  return box.right <= clip.left || box.left >= clip.right || box.bottom <= clip.top || box.top >= clip.bottom;
}

function applyOverflow(element: Element, sight: Sight): void {
  const y = sight.style.overflowY;
  if (y === 'visible' || element === document.documentElement) return;
  if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return;
  const x = sight.style.overflowX;
  const box = element.getBoundingClientRect();
  const shut = (x !== 'visible' && box.width < 1) || (y !== 'visible' && box.height < 1);
  if (shut && isAnimating(element)) return;
  if (!shut && box.width <= SPECK_PX && box.height <= SPECK_PX) {
    sight.faint = 'away';
    return;
  }
  const wider = element.scrollWidth > element.clientWidth + SPECK_PX;
  const taller = element.scrollHeight > element.clientHeight + SPECK_PX;
  const [scrollsX, scrollsY] = [wider && /auto|scroll/.test(x), taller && /auto|scroll/.test(y)];
  if (shut) {
    sight.clip = { by: element, left: 0, top: 0, right: 0, bottom: 0 };
    sight.clippedBy ??= element;
  } else if (scrollsX || scrollsY) {
    sight.scrolls = true;
    if (!sight.clippedBy) sight.clip = undefined;
  } else if ((wider || taller || element.childElementCount > 1) && !sight.clippedBy) {
    const [cutsX, cutsY] = [x !== 'visible', y !== 'visible'];
    sight.clip = {
      by: element,
      left: cutsX ? box.left : -Infinity,
      right: cutsX ? box.right : Infinity,
      top: cutsY ? box.top : -Infinity,
      bottom: cutsY ? box.bottom : Infinity,
    };
    // Checking every descendant is needed only where something sticks out.
    if (!wider && !taller && !startsBefore(element, box)) sight.clip = undefined;
  }
}

/** A carousel on its last slide overflows towards the start, which `scrollWidth` does not count. */
function startsBefore(element: Element, box: DOMRect): boolean {
  const first = element.firstElementChild?.getBoundingClientRect();
  return !!first && first.width > 0 && first.left < box.left - SPECK_PX;
}

/** A closed `<details>` hides children whose own style looks drawn. */
export function showsChild(parent: Element, child: Node): boolean {
  return parent.localName !== 'details' || parent.hasAttribute('open') || /^summary$/i.test(child.nodeName);
}

const knownSights = perPass((_page: Document) => new Map<Element, Sight | undefined>());

export function sightOf(element: Element): Sight | undefined {
  if (!element.isConnected) return undefined;
  const known = knownSights(document);
  const path: Element[] = [];
  let above: Element | null = element;
  for (; above && !known.has(above); above = flatParent(above)) path.push(above);
  let sight = above ? known.get(above) : undefined;
  for (const step of path.reverse()) {
    const shown = !above || (sight && showsChild(above, step) && !isUnslotted(above, step));
    sight = shown ? sightWithin(step, sight) : undefined;
    known.set(step, sight);
    above = step;
  }
  return sight;
}

function isUnslotted(parent: Element, child: Element): boolean {
  return child.parentNode === parent && shadowRootOf(parent) !== null;
}

export function unclipped(sight: Sight): Sight {
  return { ...sight, clip: undefined, absoluteClip: undefined, clippedBy: undefined };
}

export function isSeen(sight: Sight | undefined): sight is Sight {
  return !!sight && sight.visible && !sight.faint && !sight.clippedBy;
}

export function isInline(sight: Sight): boolean {
  return sight.display === 'contents' || sight.display.startsWith('inline') || sight.display.startsWith('ruby');
}
