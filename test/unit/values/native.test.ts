import { expect, test } from 'vitest';
import { isAccepted } from '#shared/values/accept';
import { nativeValue } from '#shared/values/native';

test.each([
  ['number', '0.50', '0.50'],
  ['number', '$9,876.50', '9876.5'],
  ['number', '3,5', '3.5'],
  ['date', '17 Feb 2032', '2032-02-17'],
  ['date', '', ''],
  ['time', '7:05 pm', '19:05'],
  ['datetime-local', '2032-02-17 19:05:00', '2032-02-17T19:05'],
  ['month', 'February 2032', '2032-02'],
  ['week', '2032-w07', '2032-W07'],
  ['color', '#0AF', '#00aaff'],
])('a %s input takes %j as %j', (type, text, value) => {
  expect(nativeValue(type, text)).toBe(value);
});

test.each([
  ['number', 'a dozen', /a number/],
  ['number', '1,250', /a number/],
  ['range', '', /a number/],
  ['time', 'noonish', /HH:MM/],
  ['datetime-local', '2032-02-17', /THH:MM/],
  ['datetime-local', '2032-02-17T19:05+02:00', /time zone/],
  ['color', 'teal', /#rrggbb/],
])('a %s input refuses %j and names its form', (type, text, form) => {
  expect(() => nativeValue(type, text)).toThrow(form);
});

test('a file is accepted by its ending, its type or its family of types', () => {
  const photo = { name: 'Pier.JPG', type: 'image/jpeg' };
  expect(
    ['', '.jpg', 'image/*', '.pdf, image/jpeg', '*/*', 'nonsense'].every((accept) => isAccepted(photo, accept)),
  ).toBe(true);
  expect(['.pdf', 'image/png,video/*'].some((accept) => isAccepted(photo, accept))).toBe(false);
});
