import { PillionError } from '../protocol/errors';
import { twoDigits, westernDigits } from './digits';
import { monthIn, monthsNamed } from './months';
import { type Time, timeIn, withoutTime } from './times';

export interface Day {
  year: number;
  month: number;
  day: number;
}

export interface Moment extends Day {
  time?: Time;
}

const ISO = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?$/;
const BUDDHIST_ERA = 543;
/** A year of two digits is read as one between 1950 and 2049. */
const CENTURY_TURN = 50;

export function isoDay({ year, month, day }: Day): string {
  return `${String(year).padStart(4, '0')}-${twoDigits(month)}-${twoDigits(day)}`;
}

export function parseIsoDate(text: string): Moment | undefined {
  const [day] = ISO.test(text.trim()) ? daysMeant(text) : [];
  return day && { ...day, time: timeIn(text) };
}

/** The first year of four digits in `text`. */
export function yearIn(text: string): number | undefined {
  const [digits] = /(?<!\d)[12]\d{3}(?!\d)/.exec(westernDigits(text)) ?? [];
  return digits ? fullYear(digits) : undefined;
}

/** Every day that `text` could mean. `03/04/2031` gives two. */
export function daysMeant(text: string): Day[] {
  const date = withoutTime(text);
  const numbers = date.match(/\d+/g) ?? [];
  const [first = '', second = '', third = ''] = numbers;
  const readings: [year: string, month: string | number | undefined, day: string][] = [];

  if (numbers.length === 2) {
    // A short weekday can look like a month (`mar.`), and stands before it.
    const month = monthsNamed(date).at(-1)?.month;
    readings.push(first.length === 4 ? [first, month, second] : [second, month, first]);
  } else if (numbers.length === 3 && first.length === 4) {
    readings.push([first, second, third]);
  } else if (numbers.length === 3) {
    readings.push([third, second, first]);
    if (!/tháng/i.test(date)) readings.push([third, first, second]);
  }

  const days = readings
    .filter(([year]) => year.length === 2 || year.length === 4)
    .map(([year, month, day]) => ({ year: fullYear(year), month: Number(month), day: Number(day) }))
    .filter(exists);
  return [...new Map(days.map((day) => [isoDay(day), day])).values()];
}

/** The date that `text` gives, however it is written. Throws unless there is exactly one. */
export function parseDate(text: string): Moment {
  const [day, other] = daysMeant(text);
  if (!day) throw new PillionError('bad_args', 'That is no date. Give it as YYYY-MM-DD. Nothing was changed.');
  if (other) {
    throw new PillionError(
      'bad_args',
      `That date is ambiguous: give it as ${isoDay(day)} or ${isoDay(other)}. Nothing was changed.`,
    );
  }
  return { ...day, time: timeIn(text) };
}

/** Whether `text` is a way of writing `wanted`. It may leave out the century, or the year if it names the month. */
export function showsDate(text: string, wanted: Moment): boolean {
  const time = timeIn(text);
  if (wanted.time && (time?.hour !== wanted.time.hour || time.minute !== wanted.time.minute)) return false;

  const numbers = withoutTime(text).match(/\d+/g) ?? [];
  if (numbers.length === 1) {
    const isCompact = numbers[0] === isoDay(wanted).replaceAll('-', '');
    return isCompact || (Number(numbers[0]) === wanted.day && monthIn(text) === wanted.month);
  }
  const span = numbers.some((number) => number.length === 4) ? 10_000 : 100;
  return daysMeant(text).some(
    ({ year, month, day }) => year % span === wanted.year % span && month === wanted.month && day === wanted.day,
  );
}

function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length === 2) return year + (year < CENTURY_TURN ? 2000 : 1900);
  return year > 2400 && year < 2700 ? year - BUDDHIST_ERA : year;
}

function exists({ year, month, day }: Day): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}
