// Moves one thumb of a slider, in as few gestures as it can: a page may save at the end of each.
import type { Point } from '#messages/act';
import { PillionError } from '#shared/protocol/errors';
import { foldText } from '#shared/text/fold';
import { centreOf, firePointer, mouseInit } from '../../act/synthetic';
import { matchesCss } from '../../dom/tree';
import { hasSize, isShowing, lineage } from '../elements';
import { assign, enter, nextTask, sendKey, soon } from '../events';
import { missingOption } from '../failures';
import { type FieldDriver, hasFocus } from '../field-driver';

const MOST_KEYS = 600;
/** More stops than this are not named ones, and passing them all would drag the page through every value. */
const MOST_STOPS = 40;
const MOST_DRAG_MOVES = 12;
const KEY_MS = 150;

export const valueOf = (thumb: Element) => Number(thumb instanceof HTMLInputElement ? thumb.value : thumb.ariaValueNow);
export const shownBy = (thumb: Element) => thumb.ariaValueText ?? String(valueOf(thumb));
export const isNear = (one: number, other: number) => Math.abs(one - other) < 1e-9 * Math.max(1, Math.abs(one));

export function limitsOf(thumb: Element): [min: number, max: number] {
  if (thumb instanceof HTMLInputElement) return [Number(thumb.min || 0), Number(thumb.max || 100)];
  return [Number(thumb.ariaValueMin ?? -Infinity), Number(thumb.ariaValueMax ?? Infinity)];
}

/** Presses keys as if each were held down, with one release at the end. */
class ThumbKeys {
  readonly #thumb: Element;
  readonly #driver: FieldDriver;
  #needsRealKeys: boolean | undefined;
  #held: string | undefined;

  constructor(thumb: Element, driver: FieldDriver) {
    this.#thumb = thumb;
    this.#driver = driver;
  }

  /** The keys for less and for more. */
  get arrows(): [string, string] {
    const isUpright = matchesCss(this.#thumb, '[role=spinbutton], [aria-orientation=vertical]');
    return isUpright ? ['ArrowDown', 'ArrowUp'] : ['ArrowLeft', 'ArrowRight'];
  }

  /** Gives how far the thumb moved. */
  async press(key: string): Promise<number> {
    const [thumb, before] = [this.#thumb, valueOf(this.#thumb)];
    const hasMoved = () => soon(this.#driver, () => valueOf(thumb) !== before, KEY_MS);
    enter(thumb);
    if (this.#needsRealKeys !== true) {
      sendKey(thumb, 'keydown', key);
      if (await hasMoved()) [this.#needsRealKeys, this.#held] = [false, key];
    }
    if (this.#needsRealKeys !== false && hasFocus(thumb)) {
      await this.#driver.keysTo(thumb).press(key);
      if (await hasMoved()) this.#needsRealKeys = true;
    }
    return valueOf(thumb) - before;
  }

  release(): void {
    if (this.#held) sendKey(this.#thumb, 'keyup', this.#held);
  }
}

export async function moveThumb(thumb: Element, goal: number, driver: FieldDriver): Promise<void> {
  const isThere = () => isNear(valueOf(thumb), goal);
  if (isThere()) return;
  await (thumb instanceof HTMLInputElement ? assignNative(thumb, goal, driver) : drag(thumb, goal, driver));
  // Keys finish what a pointer is too coarse for.
  if (!isThere() && (await moveByKeys(thumb, goal, driver)) === 'ignored') await clickTrack(thumb, goal, driver);
}

/** Some pages act only when the pointer or the key is let go. */
async function assignNative(thumb: HTMLInputElement, goal: number, driver: FieldDriver): Promise<void> {
  const since = Date.now();
  // An input that is not seen lies in a slider that is drawn for it, and that would follow the pointer.
  const isSeen =
    isShowing(thumb) && getComputedStyle(thumb).clip === 'auto' && thumb.clientWidth > 2 * thumb.clientHeight;
  if (isSeen) firePointer(thumb, 'down', mouseInit(centreOf(thumb), { buttons: 1 }));
  assign(thumb, () => {
    thumb.value = String(goal);
  });
  await nextTask();
  if (isSeen) firePointer(thumb, 'up', mouseInit(centreOf(thumb)));
  await nextTask();
  if (!(await driver.hasEffect(since))) sendKey(thumb, 'keyup', 'ArrowRight');
}

function trackOf(thumb: Element): Element | undefined {
  return lineage(thumb, 4).find((outer) => {
    const { width, height } = outer.getBoundingClientRect();
    return thumb.ariaOrientation === 'vertical' ? height > 3 * width : width > Math.max(3 * height, 60) && height > 0;
  });
}

/** One gesture, steered by what the slider says while it is held. */
async function drag(thumb: Element, goal: number, driver: FieldDriver): Promise<void> {
  const [min, max] = limitsOf(thumb);
  const track = trackOf(thumb);
  if (
    !track ||
    track === thumb ||
    !hasSize(thumb) ||
    !Number.isFinite(max - min) ||
    !matchesCss(thumb, '[role=slider]')
  )
    return;
  const isUpright = thumb.ariaOrientation === 'vertical';
  const start = centreOf(thumb);
  const pointAt = (shift: number): Point =>
    isUpright ? { ...start, y: start.y - shift } : { ...start, x: start.x + shift };
  const { width, height } = track.getBoundingClientRect();
  const first = valueOf(thumb);
  let pixelsPerUnit =
    ((isUpright ? height : width) / (max - min)) * (matchesCss(track, ':dir(rtl)') && !isUpright ? -1 : 1);
  let best = { shift: 0, miss: Math.abs(goal - first) };
  const moveTo = async (shift: number) => {
    const before = valueOf(thumb);
    firePointer(thumb, 'move', mouseInit(pointAt(shift), { buttons: 1 }));
    return soon(driver, () => valueOf(thumb) !== before, 80);
  };

  firePointer(thumb, 'down', mouseInit(start, { buttons: 1 }));
  await driver.settle();
  let shift = 0;
  for (let count = 0; count < MOST_DRAG_MOVES && !isNear(valueOf(thumb), goal); count++) {
    const step = (goal - valueOf(thumb)) * pixelsPerUnit;
    shift += step;
    if (!(await moveTo(shift))) break;
    const miss = Math.abs(goal - valueOf(thumb));
    if (miss < best.miss) best = { shift, miss };
    if (count === 0 && !limitsOf(thumb).includes(valueOf(thumb))) pixelsPerUnit = shift / (valueOf(thumb) - first);
    if (count > 0 && Math.abs(step) < 1) break;
  }
  if (shift !== best.shift) await moveTo(best.shift);
  firePointer(thumb, 'up', mouseInit(pointAt(best.shift)));
  await driver.settle();
}

async function moveByKeys(thumb: Element, goal: number, driver: FieldDriver): Promise<'moved' | 'ignored'> {
  const keys = new ThumbKeys(thumb, driver);
  const left = () => goal - valueOf(thumb);
  const towards = ([less, more]: string[]) => (left() > 0 ? more : less) ?? '';
  const direction = Math.sign(left());
  const first = await keys.press(towards(keys.arrows));
  if (first === 0) return 'ignored';
  const arrows = Math.sign(first) === direction ? keys.arrows : keys.arrows.toReversed();
  const size = Math.abs(first);

  // Stops at the end of the track, and where the goal lies between two steps.
  const repeat = async (pair: string[], isFar: (stride: number) => boolean) => {
    for (let count = 0, stride = 0; count < MOST_KEYS && !isNear(valueOf(thumb), goal) && isFar(stride); count++) {
      const before = Math.abs(left());
      stride = Math.abs(await keys.press(towards(pair)));
      if (stride === 0 || Math.abs(left()) >= before) break;
    }
  };
  const [min, max] = limitsOf(thumb);
  if (Math.abs(left()) > size && (goal === min || goal === max)) await keys.press(goal === min ? 'Home' : 'End');
  await repeat(['PageDown', 'PageUp'], (stride) => Math.abs(left()) > (stride ? stride / 2 : 10 * size));
  if (Math.abs(left()) / size > MOST_KEYS) await clickTrack(thumb, goal, driver);
  await repeat(arrows, () => true);
  keys.release();
  return 'moved';
}

async function clickTrack(thumb: Element, goal: number, driver: FieldDriver): Promise<void> {
  const [min, max] = limitsOf(thumb);
  const track = trackOf(thumb);
  // A click between two thumbs moves the nearer, which may be the other.
  if (!track || !Number.isFinite(max - min) || track.querySelectorAll('[role=slider], input').length > 1) return;

  // A track may have margins that its box does not show, so the aim is corrected by each miss.
  let aim = goal;
  for (let attempt = 0; attempt < 3 && !isNear(valueOf(thumb), goal); attempt++) {
    track.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    const { x, y, width, height } = track.getBoundingClientRect();
    const part = Math.min(Math.max((aim - min) / (max - min), 0.001), 0.999);
    const along = matchesCss(track, ':dir(rtl)') ? 1 - part : part;
    const before = valueOf(thumb);
    const isUpright = thumb.ariaOrientation === 'vertical';
    await driver.click(track, {
      at: isUpright ? { x: x + width / 2, y: y + height * (1 - part) } : { x: x + width * along, y: y + height / 2 },
    });
    if (!(await soon(driver, () => valueOf(thumb) !== before, KEY_MS))) return;
    aim += goal - valueOf(thumb);
  }
}

/** For a slider whose stops have names, such as `Medium`. */
export async function moveToLabel(thumb: Element, label: string, driver: FieldDriver): Promise<void> {
  const isThere = () => foldText(shownBy(thumb)) === foldText(label);
  const [[min, max], start] = [limitsOf(thumb), valueOf(thumb)];
  const step = Number(thumb.getAttribute('step')) || 1;
  if (!isThere() && /\d/.test(shownBy(thumb)) && (max - min) / step > MOST_STOPS) {
    const range = Number.isFinite(max - min) ? ` from ${min} to ${max}` : '';
    throw new PillionError('bad_args', `This slider takes a number${range}, and is at ${start}. Nothing was changed.`);
  }
  const keys = new ThumbKeys(thumb, driver);
  const seen = new Set([shownBy(thumb)]);
  for (const key of start === max ? keys.arrows : keys.arrows.toReversed()) {
    for (let count = 0; count < MOST_STOPS && !isThere() && (await keys.press(key)) !== 0; count++)
      seen.add(shownBy(thumb));
  }
  if (isThere()) return keys.release();
  await moveByKeys(thumb, start, driver);
  throw missingOption(label, seen);
}
