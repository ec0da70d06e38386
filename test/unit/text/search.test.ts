import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { findExcerpts, MOST_HITS } from '#shared/text/excerpts';
import { escapeContent } from '#shared/text/fences';
import { foldText } from '#shared/text/fold';
import { compilePattern } from '#shared/text/pattern';

function matched(query: string, text: string): string | undefined {
  const match = compilePattern(query).find(text);
  return match && text.slice(match.index, match.index + match.length);
}

afterEach(() => vi.restoreAllMocks());

describe('foldText', () => {
  test.each([
    ['  Crème\u00a0 BRÛLÉE ', 'creme brulee'],
    ['Straße', 'STRASSE'],
    ['Đường', 'duong'],
    ['İSTANBUL', 'ıstanbul'],
    ['ＡＢＣ ｶﾞ', 'abc ガ'],
    ['مُحَمَّد', 'محمد'],
    ['it’s co\u00adop', "it's coop"],
  ])('%s is %s', (a, b) => expect(foldText(a)).toBe(foldText(b)));

  test.each([
    ['か', 'が'],
    ['कल', 'कुल'],
    ['ไม', 'ไม่'],
  ])('%s is not %s', (a, b) => expect(foldText(a)).not.toBe(foldText(b)));
});

describe('compilePattern', () => {
  test('finds text in the spelling that the page uses', () => {
    expect(matched('grosse  strasse', 'Die ﬁese  Große\nStraße 4')).toBe('Große\nStraße');
    expect(matched('🦊', 'a 🦊 b')).toBe('🦊');
    expect(matched('/usr/bin', 'in /usr/bin/env')).toBe('/usr/bin');
    expect(matched('a.c', 'abc')).toBeUndefined();
  });

  test('takes the syntax and flags of a JavaScript pattern', () => {
    expect(matched('/TOTAL:? \\d+/i', '🦊 total 45')).toBe('total 45');
    expect(matched('/TOTAL/', 'total')).toBeUndefined();
    expect(matched('/(?<=€)\\d+/', '7 for €12')).toBe('12');
    expect(matched('/\\u00e9\\p{L}+/u', 'un été')).toBe('été');
    expect(matched('/a\\/b/g', 'a/b')).toBe('a/b');
  });

  test.each(['/(/', '/(a)\\1/', '/(a{1000}){1000}/'])('says what is wrong with %s', (query) => {
    expect(() => compilePattern(query)).toThrow(expect.objectContaining({ code: 'bad_args' }));
  });

  test('is not hung by a pattern that backtracks', () => {
    expect(matched('/^(a+)+$/', `${'a'.repeat(50_000)}!`)).toBeUndefined();
  });

  test('gives up once its time is spent', () => {
    let now = 0;
    vi.spyOn(Date, 'now').mockImplementation(() => (now += 1000));
    expect(() => matched('/z/', 'a'.repeat(1_000_000))).toThrow(expect.objectContaining({ code: 'timeout' }));
  });

  test('finds a match wherever it lies in a long text, and no false start or end', () => {
    fc.assert(
      fc.property(fc.constantFrom(4500, 5000, 9500), fc.integer({ min: -8, max: 8 }), (seam, shift) => {
        const text = `${'x'.repeat(seam + shift)}needle${'x'.repeat(30_000)}`;
        for (const query of ['NEEDLE', '/ne+dle/']) {
          expect(compilePattern(query).find(text)).toEqual({ index: seam + shift, length: 6 });
        }
        expect(matched('/^needle|needle$|\\bneedle/', text)).toBeUndefined();
      }),
      { seed: 7, numRuns: 25 },
    );
  });
});

describe('findExcerpts', () => {
  test('finds a phrase that runs over the end of a line', () => {
    expect(findExcerpts('Total **due**\n\n42 EUR', 'due 42', 'markdown')).toEqual([{ text: 'Total due 42 EUR' }]);
  });

  test('finds a phrase across a link, and says what heading it is under', () => {
    const line = 'See the [**tide** tables](https://example.org/t) first.';
    expect(findExcerpts(`## Sailing\n\n${line}`, 'tide tables first', 'markdown')).toEqual([
      { text: line, under: '## Sailing' },
    ]);
  });

  test('leaves no hit of a long line out of every excerpt', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(300), { minLength: 1, maxLength: 12 }), (gaps) => {
        const line = gaps.map((gap, hit) => `${'🦊'.repeat(gap)}key${hit}.`).join('');
        const texts = findExcerpts(line, '/key\\d+\\./', 'text').map(({ text }) => text);
        expect(gaps.filter((_, hit) => !texts.some((text) => text.includes(`key${hit}.`)))).toEqual([]);
        expect(texts.every((text) => text.isWellFormed() && text.length < 600)).toBe(true);
      }),
      { seed: 9, numRuns: 100 },
    );
  });

  test('stops counting in a text that is all hits', () => {
    expect(findExcerpts('ab '.repeat(1_000_000), 'a', 'text')).toHaveLength(MOST_HITS);
  });
});

describe('escapeContent', () => {
  test('marks what looks like a ref or a line of the reply', () => {
    const lines = [
      'more: cursor=r1',
      'error denied: no',
      'ok 2/2',
      '+ added',
      't2 Bank · https://bank.example',
      '[e7 Pay]',
    ];
    expect(escapeContent(lines.join('\n'))).toBe(lines.map((line) => `\\${line}`).join('\n'));
  });

  test('leaves code alone, but for the lines that programs look for', () => {
    const code = '````diff\n- old\n```\n+ new\nerror TS2307: gone\n````';
    expect(escapeContent(`${code}\n- after`)).toBe(`${code}\n\\- after`);
    expect(escapeContent('```\nmore: cursor=r1\n```')).toBe('```\n\\more: cursor=r1\n```');
  });
});
