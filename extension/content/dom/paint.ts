// Text that is laid out in plain view and still cannot be seen: it has the colour of its background, or lies under a
// blank box. Each check starts with a cheap test that nearly all text fails, and where in doubt the text is shown.
import type { Sight } from './visibility';

type Rgba = [red: number, green: number, blue: number, alpha: number];

/** Channels that differ by less than this look the same. */
const SAME_CHANNEL = 10;
const MAX_NEIGHBOURS = 300;
const MAX_SIBLINGS = 6;
const MEDIA = new Set(['img', 'svg', 'video', 'canvas', 'picture', 'iframe', 'object', 'embed']);
const CLEAR = 'rgba(0, 0, 0, 0)';

const parsed = new Map<string, Rgba | undefined>();

export function rgbaOf(color: string): Rgba | undefined {
  if (parsed.has(color)) return parsed.get(color);
  const [red = 0, green = 0, blue = 0, alpha = 1] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  const rgba: Rgba | undefined = color.startsWith('rgb') ? [red, green, blue, alpha] : undefined;
  if (parsed.size < 1000) parsed.set(color, rgba);
  return rgba;
}

/** The nearest box with a background colour, or the root. */
function backdropOf(sight: Sight): NonNullable<Sight['backdrop']> {
  const path: Sight[] = [];
  let at = sight;
  while (!at.backdrop) {
    const color = at.style.backgroundColor;
    if (color !== CLEAR || !at.parent) at.backdrop = { color: color === CLEAR ? pageColor(at) : color, sight: at };
    else {
      path.push(at);
      at = at.parent;
    }
  }
  for (const step of path) step.backdrop = at.backdrop;
  return at.backdrop;
}

/** Under a frame lies its parent page, whose colour is not known here. */
function pageColor({ style }: Sight): string {
  return window === window.top && !style.colorScheme.includes('dark') ? 'rgb(255, 255, 255)' : CLEAR;
}

export function blendsIn(sight: Sight, ink: string): boolean {
  const { color, sight: base } = backdropOf(sight);
  const [text, ground] = [rgbaOf(ink), rgbaOf(color)];
  if (!text || ground?.[3] !== 1) return false;
  if ([0, 1, 2].some((channel) => Math.abs((text[channel] ?? 0) - (ground[channel] ?? 0)) > SAME_CHANNEL)) return false;
  return sight.element instanceof HTMLElement && !isPaintedBetween(sight, base);
}

function overlap(one: DOMRect, other: DOMRect): boolean {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

function encloses(outer: DOMRect, inner: DOMRect): boolean {
  const slack = 1;
  return (
    outer.left - slack <= inner.left &&
    inner.right <= outer.right + slack &&
    outer.top - slack <= inner.top &&
    inner.bottom <= outer.bottom + slack
  );
}

function textBox(element: Element): DOMRect {
  const range = new Range();
  range.selectNodeContents(element);
  const box = range.getBoundingClientRect();
  return box.width > 0 ? box : element.getBoundingClientRect();
}

function isDecorated(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    style.backgroundImage !== 'none' ||
    style.borderImageSource !== 'none' ||
    style.boxShadow.includes('inset') ||
    ['::before', '::after'].some((pseudo) => {
      const { content, backgroundColor, backgroundImage, position } = getComputedStyle(element, pseudo);
      return content !== 'none' && (backgroundColor !== CLEAR || backgroundImage !== 'none' || position === 'absolute');
    })
  );
}

/** White text on a white page is mostly drawn over a picture, or over a box that is no ancestor of it. */
function isPaintedBetween(sight: Sight, base: Sight): boolean {
  const { textShadow, webkitTextStrokeWidth } = sight.style;
  if (textShadow !== 'none' || webkitTextStrokeWidth !== '0px') return true;
  const box = textBox(sight.element);
  const isPage = base.element === document.documentElement || base.element === document.body;
  if (!isPage && !encloses(base.element.getBoundingClientRect(), box)) return true;
  for (let at: Sight | undefined = sight; at; at = at.parent) {
    const { element, style } = at;
    if (isDecorated(element, style)) return true;
    if (at === base) return false;
    if (style.mixBlendMode !== 'normal' || style.filter !== 'none' || style.backdropFilter !== 'none') return true;
    if (neighbourPaints(element, box)) return true;
  }
  return false;
}

function neighbourPaints(element: Element, box: DOMRect): boolean {
  const pending = [...(element.parentNode?.children ?? [])].filter((other) => other !== element);
  let budget = MAX_NEIGHBOURS;
  for (const other of pending) {
    const own = other.getBoundingClientRect();
    const isUnder = overlap(own, box);
    // A box of no size may hold positioned children.
    if (!isUnder && own.width > 0 && own.height > 0) continue;
    if (--budget < 0) return true;
    const style = getComputedStyle(other);
    if (style.display === 'none') continue;
    if (isUnder && (MEDIA.has(other.localName) || style.backgroundColor !== CLEAR || isDecorated(other, style)))
      return true;
    pending.push(...(other.shadowRoot ?? other).children);
  }
  return false;
}

function isSolid(style: CSSStyleDeclaration): boolean {
  return (
    rgbaOf(style.backgroundColor)?.[3] === 1 &&
    style.opacity === '1' &&
    style.visibility === 'visible' &&
    style.mixBlendMode === 'normal' &&
    style.clipPath === 'none' &&
    style.maskImage === 'none'
  );
}

const levelOf = (style: CSSStyleDeclaration) => Number.parseInt(style.zIndex, 10) || 0;
const NO_COVERS: NonNullable<Sight['covers']> = [];

/** The empty, solid, positioned boxes among the last children of an element and of its ancestors. A menu has text. */
function coversIn(sight: Sight): NonNullable<Sight['covers']> {
  const path: Sight[] = [];
  let at: Sight | undefined = sight;
  for (; at && !at.covers; at = at.parent) path.push(at);
  let covers = at?.covers ?? NO_COVERS;
  for (const step of path.reverse()) {
    let child = step.element.lastElementChild;
    for (let left = MAX_SIBLINGS; child && left > 0; left--, child = child.previousElementSibling) {
      if (child.localName !== 'div' || child.firstChild) continue;
      const style = getComputedStyle(child);
      if (style.position === 'absolute' && isSolid(style)) covers = [...covers, { element: child, holder: step }];
    }
    step.covers = covers;
  }
  return covers;
}

function liesUnder(sight: Sight, cover: Element, holder: Sight | undefined): boolean {
  if (!encloses(cover.getBoundingClientRect(), textBox(sight.element))) return false;
  const level = levelOf(getComputedStyle(cover));
  const comesLater = (sight.element.compareDocumentPosition(cover) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  for (let at: Sight | undefined = sight; at && at !== holder; at = at.parent) {
    if (levelOf(at.style) > (comesLater ? level : level - 1) || at.position === 'fixed') return false;
  }
  return level >= 0;
}

/** A negative `z-index` puts a box behind the backgrounds of its ancestors, up to one that stacks its content itself. */
function liesBehindAncestor(sight: Sight): boolean {
  for (let at = sight.parent; at && at.element !== document.body; at = at.parent) {
    const { zIndex, opacity, transform, filter, isolation, contain, willChange, containerType } = at.style;
    const plain = [zIndex, opacity, transform, filter, isolation, contain, willChange, containerType].join();
    if (plain !== 'auto,1,none,none,auto,none,auto,normal' || /fixed|sticky/.test(at.position)) return false;
    if (isSolid(at.style)) return encloses(at.element.getBoundingClientRect(), textBox(sight.element));
  }
  return false;
}

export function isCovered(sight: Sight): boolean {
  if (coversIn(sight).some(({ element, holder }) => liesUnder(sight, element, holder))) return true;
  if (sight.position !== 'absolute') return false;
  if (levelOf(sight.style) < 0 && liesBehindAncestor(sight)) return true;
  const next = sight.element.nextElementSibling;
  const style = next && getComputedStyle(next);
  return !!next && style?.position === 'relative' && isSolid(style) && liesUnder(sight, next, sight.parent);
}

/** What an element's surroundings paint under and over its text, to tell whether that has changed. */
export function paintAround(sight: Sight): string {
  const covers = coversIn(sight).map(({ element }) => JSON.stringify(element.getBoundingClientRect()));
  return [backdropOf(sight).color, ...covers].join();
}
