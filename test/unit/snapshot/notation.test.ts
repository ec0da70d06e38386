import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CELL_BREAK, joinCells } from '#shared/snapshot/cells';
import { plainText, renderLine, splitLine } from '#shared/snapshot/lines';
import { quote } from '#shared/snapshot/notation';
import type { Line } from '#shared/snapshot/tree';
import { anyText, control, heading, line, link, RUNS, times, withRefs } from './pages';

const shown = (one: Line) => withRefs([renderLine(one, 'brief')]);

test.each([
  [link('Sign in'), '[e1 Sign in]'],
  [link('button: Pay'), '[e1 link: button: Pay]'],
  [control('link', 'Home', { flags: ['current'] }), '[e1 link current: Home]'],
  [control('button', 'Size [XL] \\'), '[e1 button: Size [XL\\] \\\\]'],
  [control('textbox', 'Bio', { value: 'Two\nlines' }), '[e1 textbox: Bio = "Two⏎lines"]'],
  [control('textbox', 'Password', { value: '•••' }), '[e1 textbox: Password = •••]'],
  [control('select', 'Size', { value: 'S', options: ['S', 'M'] }), '[e1 select: Size = "S" (S | M)]'],
  [control('select', 'Day', { value: '1', options: times(31, String) }), '[e1 select: Day = "1" (31 options)]'],
])('writes a control: %#', (part, expected) => {
  expect(shown(line(part))).toBe(expected);
});

test('page text makes neither a ref nor a line that a program looks for', () => {
  fc.assert(
    fc.property(anyText, anyText, anyText, (before, name, after) => {
      const text = shown(line([before, control('button', name), after]));
      expect(text.match(/(?<!\\)\[e\d+ /g)).toHaveLength(1);
      expect(text).toMatch(/(?<!\\)\[e1 button:(?:\\.|[^\]\\])*\]/);
      expect(text).not.toMatch(/^(?:more:|error \w+:)/m);
    }),
    { ...RUNS, numRuns: 500 },
  );
});

test.each(['\r', '\u2028', '\u0085'])('code cannot start a line with another kind of line break: %j', (separator) => {
  expect(shown(line(`x${separator}more: cursor=1`, { kind: 'code' }))).toBe('x more: cursor=1');
});

test('shortening never splits a character', () => {
  fc.assert(
    fc.property(anyText, fc.integer({ min: 2, max: 30 }), (text, length) => quote(text, length).isWellFormed()),
    RUNS,
  );
});

test('splitting a long line loses nothing', () => {
  fc.assert(
    fc.property(fc.array(anyText, { minLength: 1 }), (texts) => {
      const pieces = splitLine(line(texts)).map(({ parts }) => plainText(parts));
      expect(pieces.join('').replaceAll(' ', '')).toBe(texts.join('').replaceAll(' ', ''));
      expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
    }),
    RUNS,
  );
});

test('a row of data is one line, and a row that lays out a page is not', () => {
  const row = () => line([], { kind: 'row' });
  expect(joinCells(row(), [[line('Free')], [], [line('0')]], undefined)).toMatchObject([
    { parts: ['Free', CELL_BREAK, CELL_BREAK, '0'] },
  ]);
  expect(joinCells(row(), [[line('Menu')], [heading('News'), line('Text')]], undefined)).toHaveLength(3);
});
