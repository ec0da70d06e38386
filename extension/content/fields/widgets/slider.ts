// A number within a range: a native range, an ARIA slider or spin button, or the two ends of a range slider.
import { PillionError } from '#shared/protocol/errors';
import { foldText } from '#shared/text/fold';
import { parseNumber } from '#shared/values/native';
import type { Driver } from '../../act/driver';
import { matchesCss } from '../../dom/tree';
import { isTextBox } from '../../dom/field-kinds';
import { fieldsIn, isSettable, lineage } from '../elements';
import { assign, enter, keyInPage, leave, nextTask, soon } from '../events';
import { missingOption } from '../failures';
import { heldIf, type Widget } from '../widget';

const MOST_KEYS = 600;
/** Past this many keys it is quicker to click the track first. */
const MANY_KEYS = 100;

export const slider: Widget = {
  matches: (field, { values }) => thumbsOf(field, values?.length === 2).length > (isSettable(field) ? 0 : 1),
  read: (field) => thumbsOf(field, true).map(shownBy).join(', '),
  async write(job) {
    const values = job.wanted.values ?? [job.wanted.value ?? ''];
    const thumbs = () => thumbsOf(job.field, values.length > 1);
    if (values.length !== thumbs().length) {
      throw new PillionError(
        'bad_args',
        `This slider takes ${thumbs().length} values, lowest first. Nothing was changed.`,
      );
    }
    const goals = thumbs().map((thumb, index) => ({ thumb, goal: goalFor(thumb, values[index] ?? '') }));
    // One thumb cannot pass the other, so the one in the way moves first.
    const [low, high] = goals;
    const order =
      low && high && typeof low.goal === 'number' && low.goal >= valueOf(high.thumb) ? goals.toReversed() : goals;
    for (const { thumb, goal } of order) {
      await (typeof goal === 'number' ? move(thumb, goal, job.driver) : moveToLabel(thumb, goal, job.driver));
      leave(thumb);
    }
    return { judge: () => heldIf(thumbs().every((thumb, index) => isAt(thumb, goals[index]?.goal ?? ''))) };
  },
};

function isThumb(element: Element): boolean {
  return (
    matchesCss(element, 'input[type=range], [role=slider]') ||
    (matchesCss(element, '[role=spinbutton]') && !isTextBox(element))
  );
}

function thumbsOf(field: Element, withOtherEnd: boolean): Element[] {
  if (!isSettable(field)) return fieldsIn(field).every(isThumb) ? fieldsIn(field) : [];
  if (!isThumb(field)) return [];
  const pair =
    withOtherEnd &&
    lineage(field, 3)
      .map((outer) => fieldsIn(outer))
      .find((found) => found.length === 2 && found.every(isThumb));
  return pair || [field];
}

const valueOf = (thumb: Element) => Number(thumb instanceof HTMLInputElement ? thumb.value : thumb.ariaValueNow);
const shownBy = (thumb: Element) => thumb.ariaValueText ?? String(valueOf(thumb));
const isNear = (one: number, other: number) => Math.abs(one - other) < 1e-9 * Math.max(1, Math.abs(one));

function isAt(thumb: Element, goal: number | string): boolean {
  return typeof goal === 'number' ? isNear(valueOf(thumb), goal) : foldText(shownBy(thumb)) === foldText(goal);
}

function limitsOf(thumb: Element): [min: number, max: number] {
  if (thumb instanceof HTMLInputElement) return [Number(thumb.min || 0), Number(thumb.max || 100)];
  return [Number(thumb.ariaValueMin ?? -Infinity), Number(thumb.ariaValueMax ?? Infinity)];
}

function goalFor(thumb: Element, value: string): number | string {
  const goal = parseNumber(value);
  if (goal === undefined && thumb.ariaValueText) return value;
  if (goal === undefined) throw new PillionError('bad_args', 'This slider takes a number. Nothing was changed.');
  // The limits of one thumb of two may only be where the other stands now.
  const limits = thumbsOf(thumb, true).flatMap(limitsOf);
  const [min, max] = [Math.min(...limits), Math.max(...limits)];
  if (goal >= min && goal <= max) return goal;
  throw new PillionError('rejected', `The slider goes from ${min} to ${max}, and stays at ${valueOf(thumb)}.`);
}

/** Presses a key, for real if the page ignores it otherwise. Gives how far the thumb moved. */
async function step(thumb: Element, key: string, driver: Driver): Promise<number> {
  const before = valueOf(thumb);
  const hasMoved = () => valueOf(thumb) !== before;
  enter(thumb);
  const isNative = thumb instanceof HTMLInputElement;
  if (!keyInPage(thumb, key) && isNative) await driver.press(key);
  else if (!(await soon(driver, hasMoved, 150)) && matchesCss(thumb, ':focus')) await driver.press(key);
  await soon(driver, hasMoved, 150);
  return valueOf(thumb) - before;
}

async function move(thumb: Element, goal: number, driver: Driver): Promise<void> {
  if (isAt(thumb, goal)) return;
  if (thumb instanceof HTMLInputElement) {
    assign(thumb, () => {
      thumb.value = String(goal);
    });
    await nextTask();
    if (isAt(thumb, goal)) return;
  }
  const left = () => goal - valueOf(thumb);
  let keys = matchesCss(thumb, '[role=spinbutton], [aria-orientation=vertical]')
    ? ['ArrowDown', 'ArrowUp']
    : ['ArrowLeft', 'ArrowRight'];
  const towards = () => keys[left() > 0 ? 1 : 0] ?? '';

  const direction = Math.sign(left());
  const first = await step(thumb, towards(), driver);
  if (Math.sign(first) === -direction) keys = keys.toReversed();
  const size = Math.abs(first);
  if (size === 0 || Math.abs(left()) / size > MANY_KEYS) await clickTrack(thumb, goal, driver);

  for (let count = 0; size > 0 && count < MOST_KEYS && !isAt(thumb, goal); count++) {
    const before = Math.abs(left());
    // Stops at the end of the track, and where the goal lies between two steps.
    if ((await step(thumb, towards(), driver)) === 0 || Math.abs(left()) >= before) break;
  }
}

async function clickTrack(thumb: Element, goal: number, driver: Driver): Promise<void> {
  const [min, max] = limitsOf(thumb);
  const isUpright = thumb.ariaOrientation === 'vertical';
  const track = lineage(thumb, 4).find((outer) => {
    const { width, height } = outer.getBoundingClientRect();
    return isUpright ? height > 3 * width : width > Math.max(3 * height, 60) && height > 0;
  });
  if (!track || !Number.isFinite(max - min) || thumbsOf(thumb, true).length > 1) return;

  // A track may have margins that its box does not show, so the aim is corrected by each miss.
  let aim = goal;
  for (let attempt = 0; attempt < 3 && !isAt(thumb, goal); attempt++) {
    track.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    const { x, y, width, height } = track.getBoundingClientRect();
    const part = Math.min(Math.max((aim - min) / (max - min), 0.001), 0.999);
    const along = matchesCss(track, ':dir(rtl)') ? 1 - part : part;
    const before = valueOf(thumb);
    await driver.click(track, {
      at: isUpright ? { x: x + width / 2, y: y + height * (1 - part) } : { x: x + width * along, y: y + height / 2 },
    });
    if (!(await soon(driver, () => valueOf(thumb) !== before, 150))) return;
    aim += goal - valueOf(thumb);
  }
}

/** For a slider whose stops have names, such as `Medium`. */
async function moveToLabel(thumb: Element, label: string, driver: Driver): Promise<void> {
  const start = valueOf(thumb);
  const seen = new Set([shownBy(thumb)]);
  for (const key of ['ArrowRight', 'ArrowLeft']) {
    for (let count = 0; count < MANY_KEYS && !isAt(thumb, label) && (await step(thumb, key, driver)) !== 0; count++) {
      seen.add(shownBy(thumb));
    }
  }
  if (isAt(thumb, label)) return;
  await move(thumb, start, driver);
  throw missingOption(label, seen);
}
