import { PillionError } from '../protocol/errors';
import { amountsIn } from './compare';
import { daysMeant, isoDay, parseDate, yearIn } from './dates';
import { twoDigits } from './digits';
import { monthIn } from './months';
import { isoTime, timeIn } from './times';

type Converter = { form: string; convert(text: string): string | undefined };

const NUMBER: Converter = { form: 'a number such as 1234.5', convert: (text) => parseNumber(text)?.toString() };

const CONVERTERS: Record<string, Converter> = {
  number: { ...NUMBER, convert: (text) => (/^-?\d+(\.\d+)?$/.test(text) ? text : NUMBER.convert(text)) },
  range: NUMBER,
  date: { form: 'YYYY-MM-DD', convert: (text) => isoDay(parseDate(text)) },
  time: {
    form: 'HH:MM',
    convert(text) {
      const time = timeIn(text);
      return time && isoTime(time);
    },
  },
  'datetime-local': {
    form: 'YYYY-MM-DDTHH:MM, without a time zone',
    convert(text) {
      if (/:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/.test(text)) return undefined;
      const { time, ...day } = parseDate(text);
      return time && `${isoDay(day)}T${isoTime({ ...time, second: time.second || undefined })}`;
    },
  },
  month: {
    form: 'YYYY-MM',
    convert(text) {
      const [year, month] = [yearIn(text), monthIn(text)];
      return year && month && daysMeant(text).length < 2 ? `${year}-${twoDigits(month)}` : undefined;
    },
  },
  week: {
    form: 'YYYY-Www, such as 2031-W09',
    convert: (text) => /^\d{4}-W(0[1-9]|[1-4]\d|5[0-3])$/.exec(text.toUpperCase())?.[0],
  },
  color: {
    form: '#rrggbb',
    convert(text) {
      const hex = /^#?([\da-f]{6}|[\da-f]{3})$/.exec(text.toLowerCase())?.[1];
      return hex && `#${hex.length === 3 ? hex.replace(/./g, '$&$&') : hex}`;
    },
  },
};

/** A number as people write it, unless it could be two. */
export function parseNumber(text: string): number | undefined {
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim())) return Number(text);
  const [amount, other] = amountsIn(text);
  return other === undefined ? amount : undefined;
}

export function hasStrictValue(inputType: string): boolean {
  return Object.hasOwn(CONVERTERS, inputType);
}

/** `text` in the one form that an input of this type takes. The browser would silently drop any other. */
export function nativeValue(inputType: string, text: string): string {
  const converter = CONVERTERS[inputType];
  const canBeEmpty = inputType !== 'range' && inputType !== 'color';
  if (!converter || (text === '' && canBeEmpty)) return text;
  const value = converter.convert(text.trim());
  if (value === undefined)
    throw new PillionError('bad_args', `This field takes ${converter.form}. Nothing was changed.`);
  return value;
}
