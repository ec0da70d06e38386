import { expect, test } from 'vitest';
import { parseChord, splitChords } from '#shared/input/keys';
import { act, fill } from '#shared/tools/acting';
import { parseArgs } from '#shared/tools/parse';
import { navigate } from '#shared/tools/reading';

const text = (length: number) => 'a'.repeat(length);
const many = (length: number, item: object) => Array.from({ length }, () => item);

test.each([
  ['a value', fill, 2_000_000, (size: number) => ({ fields: [{ target: 'Memo', value: text(size) }] })],
  ['typed text', act, 5000, (size: number) => ({ steps: [{ action: 'type', value: text(size) }] })],
  ['a target', act, 10_000, (size: number) => ({ steps: [{ action: 'click', target: text(size) }] })],
  ['an address', navigate, 100_000, (size: number) => ({ url: text(size) })],
  ['steps', act, 1000, (size: number) => ({ steps: many(size, { action: 'dismiss' }) })],
  ['fields', fill, 5000, (size: number) => ({ fields: many(size, { target: 'Memo', value: '' }) })],
] as const)('%s may be as large as its limit, and no larger', (_, tool, limit, argsOf) => {
  expect(() => parseArgs(tool, argsOf(limit))).not.toThrow();
  expect(() => parseArgs(tool, argsOf(limit + 1))).toThrow(
    `the limit is ${limit.toLocaleString('en')}. Nothing was done.`,
  );
});

test('values that are too large only together are refused', () => {
  expect(() => parseArgs(fill, { fields: many(4, { target: 'Memo', value: text(2_000_000) }) })).toThrow(
    /The call has/,
  );
});

test.each([
  ['Home Shift+End', ['Home', 'Shift+End']],
  ['Control + Shift + k  Enter', ['Control+Shift+k', 'Enter']],
  ['Mod++ a + b', ['Mod++', 'a', '+', 'b']],
  [' ', [' ']],
])('%j is the keys %j', (keys, chords) => {
  expect(splitChords(keys)).toEqual(chords);
});

test('Mod and ControlOrMeta are Control where the browser is not on a Mac', () => {
  expect([parseChord('Mod+a'), parseChord('ControlOrMeta+a')]).toEqual([
    parseChord('Control+a'),
    parseChord('Control+a'),
  ]);
});
