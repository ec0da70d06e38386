// A number within a range: a native range, an ARIA slider or spin button, or the two ends of a range slider.
import { PillionError } from '#shared/protocol/errors';
import { foldText } from '#shared/text/fold';
import { parseNumber } from '#shared/values/native';
import { isTextBox } from '../../dom/field-kinds';
import { matchesCss } from '../../dom/tree';
import { fieldsIn, isSettable, lineage } from '../elements';
import { leave } from '../events';
import { heldIf, type Widget } from '../widget';
import { isNear, limitsOf, moveThumb, moveToLabel, shownBy, valueOf } from './thumb';
import type { FieldDriver } from '../field-driver';

export const slider: Widget = {
  matches: (field, { values }) => thumbsOf(field, values?.length === 2).length > (isSettable(field) ? 0 : 1),
  read: (field) => thumbsOf(field, !isSettable(field)).map(shownBy).join(', '),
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
    const judge = () => heldIf(thumbs().every((thumb, index) => isAt(thumb, goals[index]?.goal ?? '')));
    // One thumb cannot pass the other, so the one in the way moves first.
    const [low, high] = goals;
    const order =
      low && high && typeof low.goal === 'number' && low.goal >= valueOf(high.thumb) ? goals.toReversed() : goals;
    const isBlocked = () => !high && typeof low?.goal === 'number' && hasOtherEndInTheWay(low.thumb, low.goal);
    const move = async (driver: FieldDriver) => {
      for (const { thumb, goal } of isBlocked() ? [] : order) {
        await (typeof goal === 'number' ? moveThumb(thumb, goal, driver) : moveToLabel(thumb, goal, driver));
        leave(thumb);
      }
    };
    await move(job.driver);
    const why = 'The slider cannot pass its other end. Set that too, in the same call.';
    return { judge, waiting: isBlocked() ? { why, retry: move } : undefined };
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

/** Two sliders near each other are the ends of one range if one limits the other, or if they run on one track. */
function otherEndOf(thumb: Element): Element | undefined {
  const other = thumbsOf(thumb, true).find((each) => each !== thumb);
  if (!other || matchesCss(thumb, '[role=spinbutton]')) return undefined;
  const [own, others] = [limitsOf(thumb), limitsOf(other)];
  const [one, two] = [thumb.getBoundingClientRect(), other.getBoundingClientRect()];
  const floats = (end: Element) => lineage(end, 2).some((part) => getComputedStyle(part).position === 'absolute');
  const isLimited = own.includes(valueOf(other)) && others.includes(valueOf(thumb)) && own.join() !== others.join();
  const shareTrack =
    Math.abs(one.top - two.top) < 2 &&
    floats(thumb) &&
    floats(other) &&
    lineage(thumb, 2).some(
      (outer) =>
        outer.contains(other) &&
        outer.clientHeight < 3 * Math.max(one.height, 20) &&
        outer.childElementCount > 1 &&
        !outer.querySelector('label'),
    );
  return isLimited || shareTrack ? other : undefined;
}

function hasOtherEndInTheWay(thumb: Element, goal: number): boolean {
  const other = otherEndOf(thumb);
  return !!other && (valueOf(thumb) - valueOf(other)) * (goal - valueOf(other)) < 0;
}

function isAt(thumb: Element, goal: number | string): boolean {
  return typeof goal === 'number' ? isNear(valueOf(thumb), goal) : foldText(shownBy(thumb)) === foldText(goal);
}

/** `3:10` is 190 to a slider that counts seconds, which it shows by saying 30 as "0 minutes 30 seconds". */
function secondsFor(thumb: Element, value: string): number | undefined {
  const secondsIn = (text: string) => (text.match(/\d+/g) ?? []).reduce((sum, part) => sum * 60 + Number(part), 0);
  const [now = ''] = shownBy(thumb).split(/ of | \/ /);
  const countsSeconds = /\d\D+\d|second/.test(now) && secondsIn(now) === Math.floor(valueOf(thumb));
  return countsSeconds && /^\d+(:\d\d){1,2}$/.test(value.trim()) ? secondsIn(value) : undefined;
}

function goalFor(thumb: Element, value: string): number | string {
  const goal = secondsFor(thumb, value) ?? parseNumber(value);
  if (goal === undefined && thumb.ariaValueText) return value;
  if (goal === undefined) throw new PillionError('bad_args', 'This slider takes a number. Nothing was changed.');
  // The limits of one thumb of two may only be where the other stands now.
  const limits = [thumb, otherEndOf(thumb) ?? thumb].flatMap(limitsOf);
  const [min, max] = [Math.min(...limits), Math.max(...limits)];
  if (goal >= min && goal <= max) return goal;
  throw new PillionError('rejected', `The slider goes from ${min} to ${max}, and stays at ${valueOf(thumb)}.`);
}
