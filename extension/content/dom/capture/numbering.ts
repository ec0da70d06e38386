// The numbers that the browser draws before the items of an ordered list.
import { perPass } from '../pass';
import type { Sight } from '../visibility';

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const MAX_ROMAN = 3999;

const ordinalsIn = perPass((list: HTMLOListElement) => {
  const items = [...list.children].filter((child) => getComputedStyle(child).display === 'list-item');
  const step = list.reversed ? -1 : 1;
  let next = list.reversed && !list.hasAttribute('start') ? items.length : list.start;
  const ordinals = new Map<Element, number>();
  for (const item of items) {
    const ordinal = item instanceof HTMLLIElement && item.hasAttribute('value') ? item.value : next;
    ordinals.set(item, ordinal);
    next = ordinal + step;
  }
  return ordinals;
});

function roman(number: number): string {
  const [letters, worth] = ROMAN.find(([, value]) => value <= number) ?? [];
  return worth ? letters + roman(number - worth) : '';
}

function alphabetic(number: number): string {
  return number < 1 ? '' : alphabetic(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26));
}

export function numberOf(item: Element, { style }: Sight): string | undefined {
  const list = item.parentElement;
  if (!(list instanceof HTMLOListElement)) return undefined;
  const type = style.listStyleType;
  const ordinal = /^(?:none|disc|circle|square|")/.test(type) ? undefined : ordinalsIn(list).get(item);
  if (ordinal === undefined) return undefined;
  const letters =
    (type.endsWith('-roman') && ordinal <= MAX_ROMAN && roman(ordinal)) ||
    (/-(?:alpha|latin)$/.test(type) && alphabetic(ordinal));
  return letters ? (type.startsWith('upper') ? letters.toUpperCase() : letters) : String(ordinal);
}
