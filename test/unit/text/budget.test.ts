import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mark } from '#shared/snapshot/marks';
import { fitContent } from '#shared/text/fences';
import { fitBudget } from '#shared/text/paging';
import { estimateTokens } from '#shared/text/tokens';
import { notation, realTokens, SAMPLES } from './samples';

const SEEDED = { seed: 3, numRuns: 80 };
const CONTROL = /\[\cA[^\cB]*\cB(?:\\.|[^\]\\])*\]/g;

function pagesOf(text: string, maxTokens: number, fit = fitBudget): string[] {
  const pages = [];
  for (let rest = text; rest; ) {
    const page = fit(rest, maxTokens);
    pages.push(page.shown);
    rest = page.rest;
    if (pages.length > text.length) throw new Error('paging makes no progress');
  }
  return pages;
}

describe('estimateTokens', () => {
  test.each(Object.entries(SAMPLES))('is within 2 in 100 for %s', (_, text) => {
    expect(Math.abs(estimateTokens(text) / realTokens(text) - 1)).toBeLessThan(0.02);
  });

  test('counts a mark as a ref, however long its id', () => {
    const links = `[${mark('1234567890:12:k3j9x2a:4711')} Home] `.repeat(50);
    expect(estimateTokens(links)).toBe(realTokens(links));
  });

  test('extrapolates for text far past any budget', () => {
    const line = 'Seven swans swam by the mill. ';
    expect(estimateTokens(line.repeat(170_000)) / (realTokens(line.repeat(1000)) * 170)).toBeCloseTo(1, 2);
  });
});

describe('fitBudget', () => {
  test.each(Object.entries(SAMPLES))('fills its budget and no more with %s', (_, text) => {
    const tokens = realTokens(fitBudget(text.repeat(3), 300).shown);
    expect(tokens).toBeGreaterThan(240);
    expect(tokens).toBeLessThanOrEqual(306);
  });

  test('loses and repeats nothing, and cuts no control or character', () => {
    fc.assert(
      fc.property(notation, fc.integer({ min: 1, max: 300 }), (text, maxTokens) => {
        const pages = pagesOf(text, maxTokens);
        const rejoined = pages.reduce(
          (all, page, at) => (at === 0 ? page : page[0] === '…' ? all + page.slice(1) : `${all}\n${page}`),
          '',
        );
        expect(rejoined.trimEnd()).toBe(text.trimEnd());
        expect(pages.flatMap((page) => page.match(CONTROL) ?? [])).toEqual(text.match(CONTROL) ?? []);
        expect(pages.every((page) => page.isWellFormed())).toBe(true);
        expect(pages.filter((page) => /(?<!\\)\[e1 /.test(page))).toEqual([]);
      }),
      SEEDED,
    );
  });

  test('keeps every page within its budget', () => {
    fc.assert(
      fc.property(notation, fc.integer({ min: 60, max: 500 }), (text, maxTokens) => {
        for (const page of pagesOf(text, maxTokens)) expect(realTokens(page)).toBeLessThanOrEqual(maxTokens * 1.05);
      }),
      SEEDED,
    );
  });

  test('cuts at a line break when that wastes little, and else between words', () => {
    expect(fitBudget('one two three\nfour five six', 5)).toEqual({ shown: 'one two three', rest: 'four five six' });
    expect(fitBudget('one two unpronounceable', 4)).toEqual({ shown: 'one two ', rest: '…unpronounceable' });
  });
});

describe('fitContent', () => {
  test('closes a fence at the end of a page, and opens it again on the next', () => {
    const code = Array.from({ length: 60 }, (_, line) => (line % 9 ? `call(${line});` : '```'));
    const pages = pagesOf(`\`\`\`\`js\n${code.join('\n')}\n\`\`\`\``, 50, fitContent).map((page) => page.split('\n'));
    expect(pages.length).toBeGreaterThan(3);
    for (const lines of pages) expect([lines[0], lines.at(-1)]).toEqual(['````js', '````']);
    expect(pages.flatMap((lines) => lines.slice(1, -1))).toEqual(code);
  });

  test('comes to an end on any budget', () => {
    for (let maxTokens = 1; maxTokens < 12; maxTokens++) {
      const pages = pagesOf(`\`\`\`js\n${'🦊 z\n'.repeat(20)}\`\`\``, maxTokens, fitContent);
      expect(pages.join('').match(/🦊/g)).toHaveLength(20);
    }
  });
});
