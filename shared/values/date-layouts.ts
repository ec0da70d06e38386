// How a text field wants its date written, as far as its placeholder or its present value tells.
import { type Day, daysMeant } from './dates';
import { twoDigits } from './digits';
import { withoutTime } from './times';

type DatePart = keyof Day;

export interface DateLayout {
  order: DatePart[];
  separator: string;
  shortYear: boolean;
}

const THREE_PARTS =
  /(?<![\p{L}\d])(([a-zа-яå])\2{0,3})( ?[-/. ] ?)(([a-zа-яå])\5?)\3(([a-zа-яå])\7{0,3})(?![\p{L}\d])/iu;

/** The initials of day, month and year in many languages. `j`, `a` and `g` differ, so whole orders are listed. */
const ORDERS: [RegExp, DatePart[]][] = [
  [/^[dtjgpд][maмkb][yajrvåtгр]$/, ['day', 'month', 'year']],
  [/^[mм][dtjд][yajг]$/, ['month', 'day', 'year']],
  [/^[yajråг][mм][dtjд]$/, ['year', 'month', 'day']],
];

/** From a hint such as `MM/DD/YYYY`, `TT.MM.JJJJ` or `Born (jj/mm/aaaa)`. */
export function layoutFromHint(hint: string): DateLayout | undefined {
  const [, first = '', , separator = '', second = '', , third = ''] = THREE_PARTS.exec(hint) ?? [];
  const parts = [first, second, third];
  const initials = parts.map((part) => part.charAt(0).toLowerCase()).join('');
  const order = ORDERS.find(([pattern]) => pattern.test(initials))?.[1];
  return order && { order, separator, shortYear: parts[order.indexOf('year')]?.length === 2 };
}

/** From a date in numbers that can be read in only one way, or that is `known` to stand for a certain day. */
export function layoutFromExample(example: string, known?: Day): DateLayout | undefined {
  const [, first, separator = '', second, third] = /^\s*(\d+)([-/.] ?)(\d+)\2(\d+)\b/.exec(withoutTime(example)) ?? [];
  const meant = known ? [known] : daysMeant(example);
  const [day] = meant;
  if (!day || meant.length > 1 || day.day === day.month) return undefined;
  const numbers = [first, second, third];
  const fits = (part: DatePart, index: number) => Number(numbers[index]) % 100 === day[part] % 100;
  const order = ORDERS.map(([, parts]) => parts).find(
    (parts) => parts.every(fits) && (parts[0] === 'year') === (first?.length === 4),
  );
  return order && { order, separator, shortYear: numbers[order.indexOf('year')]?.length === 2 };
}

export function formatDate(date: Day, { order, separator, shortYear }: DateLayout): string {
  return order
    .map((part) => (part === 'year' && !shortYear ? String(date.year) : twoDigits(date[part] % 100)))
    .join(separator);
}
