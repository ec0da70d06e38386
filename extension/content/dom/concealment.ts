// The ways in which CSS keeps a rendered box, or its text, from being seen.
import { rgbaOf } from './paint';

/** `transparent`: in its place, and hover may bring it out. `away`: off the page, or shrunk for screen readers. */
export type Faintness = 'transparent' | 'away' | undefined;

export const FAR_PX = -500;
export const MIN_OPACITY = 0.05;
const MIN_FONT_PX = 3;
const EMPTY_SHAPE = /^(?:inset\((?:[5-9]\d|100)%|(?:circle|ellipse)\(0(?:px|%)|polygon\((?:0(?:px|%),? ?)+\))/;

/** What is fading in counts as there already. */
export function settledOpacity(element: Element, style: CSSStyleDeclaration): number {
  const { opacity } = style;
  if (opacity === '1') return 1;
  return Number(opacity) < MIN_OPACITY && isFadingIn(element, style) ? 1 : Number(opacity);
}

function isFilteredOut({ filter }: CSSStyleDeclaration): boolean {
  return filter !== 'none' && Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1) < MIN_OPACITY;
}

export function faintness(element: Element, style: CSSStyleDeclaration, position: string, inline: boolean): Faintness {
  if (position !== 'static' && isPositionedAway(element, style, position)) return 'away';
  if (inline) return undefined;
  if (EMPTY_SHAPE.test(style.clipPath) || isFarLeft(style.marginLeft)) return 'away';
  if (style.transform !== 'none' && isTransformedAway(element)) return 'away';
  return isFilteredOut(style) ? 'transparent' : undefined;
}

function isFarLeft(offset: string): boolean {
  return offset.startsWith('-') && Number.parseFloat(offset) < -2 * innerWidth;
}

export function isAnimating(element: Element): boolean {
  return element.getAnimations().some(({ playState }) => playState === 'running');
}

/** Under way, or waiting below the fold to be scrolled to. */
function isFadingIn(element: Element, style: CSSStyleDeclaration): boolean {
  if (isAnimating(element)) return true;
  const waits = style.position !== 'absolute' && style.transitionDuration !== '0s' && style.transform !== 'none';
  return waits && element.getBoundingClientRect().top > innerHeight;
}

function isPositionedAway(element: Element, style: CSSStyleDeclaration, position: string): boolean {
  if (position === 'sticky') return false;
  if (position === 'relative') return isFarLeft(style.left);
  if (/^rect\((?:[01]px,? ?){4}\)/.test(style.clip)) return true;
  const box = element.getBoundingClientRect();
  if (position === 'fixed') {
    const beside = box.right < (box.width > 0 ? 1 : 0) || (box.width > 0 && box.left >= innerWidth);
    // A stack of toasts is an empty box on the very edge, with its children in view.
    return (beside || box.bottom < 0 || (box.height > 0 && box.top >= innerHeight)) && !isAnimating(element);
  }
  const beforeStart = style.direction === 'rtl' ? box.left + scrollX > innerWidth : box.right + scrollX < 0;
  if (!beforeStart && box.bottom + scrollY >= 0) return false;
  // What has been scrolled past is before the start too, but not by its own offsets.
  return [style.left, style.top, style.right, style.marginLeft].some((offset) => Number.parseFloat(offset) <= -100);
}

function isTransformedAway(element: Element): boolean {
  if (!(element instanceof HTMLElement) || element.offsetWidth === 0 || element.offsetHeight === 0) return false;
  const { width, height, right } = element.getBoundingClientRect();
  // A sheet or a diagram that is zoomed out is small, and still there.
  const isSpeck = width === 0 || height === 0 || (height < 1 && height < element.offsetHeight / 20);
  const shiftedOut = right + scrollX <= 0 && new DOMMatrix(getComputedStyle(element).transform).e <= -width;
  return (isSpeck || shiftedOut) && !isAnimating(element);
}

/** Too small, pushed out of its box, or in clear ink. `ink` is the colour that fills its letters. */
export function concealsText(style: CSSStyleDeclaration, ink = style.webkitTextFillColor): boolean {
  if (Number.parseFloat(style.fontSize) < MIN_FONT_PX || Number.parseFloat(style.textIndent) < FAR_PX) return true;
  if ((rgbaOf(ink)?.[3] ?? 1) >= MIN_OPACITY) return false;
  return !style.backgroundClip.includes('text') && style.textShadow === 'none' && !paintsThrough(style);
}

/** Large text with no colour is a headline that an ancestor's gradient or an outline fills in. */
function paintsThrough(style: CSSStyleDeclaration): boolean {
  return Number.parseFloat(style.fontSize) >= 24 || style.webkitTextStrokeWidth !== '0px';
}

/** A walk leaves these two styles unread on inline elements, which seldom have them, until their text is asked for. */
export function isInlineConcealed(element: Element, style: CSSStyleDeclaration): boolean {
  return element.hasAttribute('style') && (EMPTY_SHAPE.test(style.clipPath) || isFilteredOut(style));
}
