import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseTarget } from '#shared/targets/parse';
import { compareCell, compareText } from '#shared/values/compare';
import { renderMarkdown } from '#shared/values/markdown';
import { pathOf } from '#shared/values/options';
import { findPassages, narrowed, spliced } from '#shared/values/passages';
import { dialCodeIn, withDialCode } from '#shared/values/phones';
import { parseTabbed } from '#shared/values/tabbed';

describe('passages', () => {
  test('are found whatever the editor has made of spaces and quotes', () => {
    const text = 'The miller’s\u00a0wheel\nturns';
    expect(findPassages(text, "miller's wheel turns")).toEqual([{ start: 4, end: text.length }]);
  });

  test('that match exactly hide those that only look alike', () => {
    expect(findPassages('a  b, a b', 'a b')).toEqual([{ start: 6, end: 9 }]);
  });

  test('that overlap are counted', () => {
    expect(findPassages('1000', '00')).toHaveLength(2);
  });

  test('lose the words that stay the same, but never half a word', () => {
    const text = 'Bring two flat stones';
    expect(narrowed(text, { start: 0, end: text.length }, text, 'Bring two flint stones')).toEqual({
      start: 10,
      end: 14,
      value: 'flint',
    });
  });

  test('give the same text, narrowed or not', () => {
    const words = fc.string({ unit: fc.constantFrom('ab', 'b', ' ', '.', '\n', '李', '👩‍🌾', 'é') });
    const property = fc.property(words, words, words, words, (before, find, after, value) => {
      const text = before + find + after;
      const least = narrowed(text, { start: before.length, end: before.length + find.length }, find, value);
      expect(spliced(text, least, least.value)).toBe(before + value + after);
    });
    fc.assert(property, { seed: 14 });
  });
});

describe('Markdown', () => {
  test('gives HTML, its text and its kinds of formatting', () => {
    expect(renderMarkdown('# Oats\n\nSoak **well** &\nlong\n\n- one\n- two')).toEqual({
      html: '<h1>Oats</h1><p>Soak <strong>well</strong> &amp; long</p><ul><li>one</li><li>two</li></ul>',
      text: 'Oats\nSoak well & long\n\none\ntwo',
      formats: ['heading', 'bold', 'list'],
    });
  });

  test.each([
    '<img src=x onerror=go()>',
    'a <script>go()</script>',
    '<kbd><img src=x onerror=go()></kbd>',
    '[a](javascript:go())',
    '[a](<java\tscript:go()>)',
  ])('lets nothing run: %j', (markdown) => {
    expect(renderMarkdown(markdown).html).not.toMatch(/<(?!\/?p>)/);
  });
});

describe('phone numbers', () => {
  test.each([
    ['+47 ', '91234567', '+4791234567'],
    ['+47 ', '47123456', '+4747123456'],
    ['+47 ', '4791234567', '+4791234567'],
    ['+44', '07400 123456', '+447400123456'],
    ['+39', '06 1234567', '+39061234567'],
    ['+1 (___) ___-____', '1 303 555 0147', '+13035550147'],
    ['+351', '0046 70 123 45 67', '+46701234567'],
    ['+351', '+46 70 123 45 67', '+46 70 123 45 67'],
  ])('in a field that shows %j, %j is %j', (shown, given, meant) => {
    expect(withDialCode(given, dialCodeIn(shown) ?? '')).toBe(meant);
  });

  test('whose first digits became a country are lost', () => {
    expect(compareText('91234567', '+91 23456 7')).toBe('lost');
    expect(compareText('4791234567', '+47 912 34 567')).toBe('reformatted');
  });
});

describe('cells', () => {
  test.each([
    ['12.456', '12.46', '3', 'reformatted'],
    ['12.456', '12.46', '12.46', 'lost'],
    ['=A1*2', '84', '', 'reformatted'],
    ['=A1*', '#ERROR', '', 'lost'],
    ['true', '✓', '', 'reformatted'],
    ['Rye', 'rye', 'rye', 'lost'],
    ['7', '70', '7', 'lost'],
  ])('%j shown as %j, in place of %j, is %s', (wanted, shown, before, likeness) => {
    expect(compareCell(wanted, shown, before)).toBe(likeness);
  });

  test('are named by a row and a column', () => {
    expect(parseTarget('cell=A | B | Total')).toEqual({ kind: 'cell', row: 'A | B', column: 'Total' });
    expect(() => parseTarget('cell=Total')).toThrow(/ROW \| COLUMN/);
  });

  test('are read from tabs and newlines as a spreadsheet writes them', () => {
    expect(parseTabbed('a\t\t"b"\n"two\nlines"\t5" nail\n')).toEqual([
      ['a', '', '"b"'],
      ['two\nlines', '5" nail'],
    ]);
  });
});

test('a path is cut only at a slash with spaces around it', () => {
  expect(pathOf('Zones / Europe/Oslo')).toEqual(['Zones', 'Europe/Oslo']);
});
