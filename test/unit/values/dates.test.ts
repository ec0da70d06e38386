import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatDate, layoutFromExample, layoutFromHint } from '#shared/values/date-layouts';
import { isoDay, parseDate, parseIsoDate, showsDate } from '#shared/values/dates';
import { monthIn } from '#shared/values/months';
import { formatTime, timeIn } from '#shared/values/times';

const DAY = { year: 2032, month: 2, day: 7 };
const LOCALES = 'en-US en-GB de fr es pt it nl pl ru uk tr id vi ja ko zh ar-EG hi th'.split(' ');
const anyDate = fc.date({ min: new Date('1930-01-01'), max: new Date('2090-01-01'), noInvalidDate: true });
const dayOf = (date: Date) => ({ year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() });

describe('reading a date', () => {
  test.each(['2032-02-07', '7 February 2032', 'Feb 7th, 2032', '2032/2/7', '2032年2月7日', 'mar. 7 févr. 2032'])(
    '%j has one meaning',
    (text) => {
      expect(parseDate(text)).toMatchObject(DAY);
    },
  );

  test('an ambiguous date gets both readings back', () => {
    expect(() => parseDate('07/02/2032')).toThrow(/ambiguous.*2032-02-07 or 2032-07-02/);
    expect(isoDay(parseDate('27/02/2032'))).toBe('2032-02-27');
  });

  test.each(['2031-02-29', '2032-13-01', 'soon', ''])('%j is no date', (text) => {
    expect(() => parseDate(text)).toThrow(/YYYY-MM-DD/);
    expect(parseIsoDate(text)).toBeUndefined();
  });

  test('a date is known in the words of any language, and the next day is not taken for it', () => {
    fc.assert(
      fc.property(
        anyDate,
        fc.constantFrom(...LOCALES),
        fc.constantFrom('long', 'medium', 'full'),
        (date, locale, dateStyle) => {
          const text = date.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });
          expect(showsDate(text, dayOf(date)), text).toBe(true);
          expect(showsDate(text, dayOf(new Date(date.getTime() + 86_400_000))), text).toBe(false);
        },
      ),
      { seed: 1, numRuns: 400 },
    );
  });

  test.each(LOCALES)('a calendar heading in %s gives its month', (locale) => {
    const headings = Array.from({ length: 12 }, (_, month) =>
      new Date(2032, month, 15).toLocaleDateString(locale, { month: 'long', year: 'numeric' }),
    );
    expect(headings.map(monthIn)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  });
});

describe('writing a date as a field wants it', () => {
  test.each([
    ['MM/DD/YYYY', '02/07/2032'],
    ['TT.MM.JJJJ', '07.02.2032'],
    ['Né le (jj/mm/aaaa)', '07/02/2032'],
    ['dd-mm-jj', '07-02-32'],
    ['ДД.ММ.ГГГГ', '07.02.2032'],
    ['yyyy/mm/dd', '2032/02/07'],
    ['DD / MM / YYYY', '07 / 02 / 2032'],
  ])('from the hint %j', (hint, text) => {
    expect(formatDate(DAY, layoutFromHint(hint)!)).toBe(text);
  });

  test('from an example, unless that could be read in two ways', () => {
    expect(formatDate(DAY, layoutFromExample('11/25/2030')!)).toBe('02/07/2032');
    expect(layoutFromExample('11/05/2030')).toBeUndefined();
    expect(formatDate(DAY, layoutFromExample('11/05/2030', { year: 2030, month: 5, day: 11 })!)).toBe('07/02/2032');
  });
});

test('times are read and written on either clock', () => {
  expect(['12:30 AM', '12 pm', '7:05 p.m.', '24:10'].map(timeIn)).toEqual([
    { hour: 0, minute: 30 },
    { hour: 12, minute: 0 },
    { hour: 19, minute: 5 },
    undefined,
  ]);
  const time = { hour: 19, minute: 5 };
  expect(['hh:mm aa', 'HH:mm:ss', ''].map((example) => formatTime(time, example))).toEqual([
    '07:05 PM',
    '19:05:00',
    '19:05',
  ]);
});
