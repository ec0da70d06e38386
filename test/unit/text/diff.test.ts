import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mark } from '#shared/snapshot/marks';
import { diffLines, type LineChange, renderDiff } from '#shared/text/diff';

function apply(before: string[], changes: LineChange[]): string[] {
  const after = [];
  let next = 0;
  for (const { kind, at, text } of changes) {
    after.push(...before.slice(next, at));
    if (kind !== '-') after.push(text);
    next = kind === '+' ? at : at + 1;
  }
  return [...after, ...before.slice(next)];
}

const rendered = (before: string[], after: string[]) => renderDiff(diffLines(before, after) ?? []);
const rows = (count: number, name: string) => Array.from({ length: count }, (_, row) => `${name} ${row}`);

test('a diff applied to the old view gives the new one', () => {
  const word = fc.constantFrom('oak', 'ash', 'elm', '7', '12', '', `[${mark('a')} Go]`, `[${mark('b')} Stop]`);
  const view = fc.array(
    fc.array(word, { maxLength: 3 }).map((words) => words.join(' ')),
    { maxLength: 40, size: 'max' },
  );
  fc.assert(
    fc.property(view, view, (before, after) => {
      expect(apply(before, diffLines(before, after)!)).toEqual(after);
      expect(diffLines(before, before)).toEqual([]);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('a line has changed when it keeps its control or most of its words', () => {
  const box = (flags: string) => `[${mark('n')} checkbox${flags}: Gift wrap]`;
  expect(rendered([box('')], ['Saved', box(' checked')])).toBe(`+ Saved\n~ ${box(' checked')}`);
  expect(rendered(['3 items in the basket'], ['4 items in the basket'])).toBe('~ 4 items in the basket');
  expect(rendered(['合计 3 件商品'], ['合计 4 件商品'])).toBe('~ 合计 4 件商品');
  expect(rendered(['Uploading'], ['All done'])).toBe('- Uploading\n+ All done');
});

test('a line with another control is a new line, whatever its words', () => {
  const row = (node: string) => `Invoice [${mark(node)} button: Delete]`;
  expect(diffLines([row('a')], [row('b')])?.map(({ kind }) => kind)).toEqual(['-', '+']);
});

test('thousands of new lines in a long view still give a diff', () => {
  const before = rows(50_000, 'old');
  expect(diffLines(before, [...rows(3000, 'first'), ...before, ...rows(3000, 'last')])).toHaveLength(6000);
});

test('a long view in another order gives none', () => {
  expect(diffLines(rows(20_000, 'row'), rows(20_000, 'row').reverse())).toBeUndefined();
});
