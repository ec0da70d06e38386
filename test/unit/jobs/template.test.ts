import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsOf, fillSteps, literalsOf } from '#shared/jobs/template';
import { parseTarget } from '#shared/targets/parse';

const fill = (step, row) => fillSteps([step], cellsOf(Object.keys(row), Object.values(row)))[0]?.step;
const tricky = fc.oneof(
  fc.constantFrom('e12', '[e3 Save]', 'css=button', 'xy=1,2', 'button: Pay', 'text=a', '{{Other}}', '$&', '../a?b#c'),
  fc.string({ minLength: 1, unit: 'grapheme' }).filter((text) => /[^\s.]/.test(text)),
);

test('a cell in a target is only ever text', () => {
  fc.assert(
    fc.property(tricky, (cell) => {
      const step = fill({ action: 'click', target: '{{A}}', in: 'row: {{A}}' }, { A: cell, Other: 'x' });
      expect(parseTarget(step.target)).toEqual({ kind: 'text', text: cell.trim() });
      expect(parseTarget(step.in)).toEqual({ kind: 'text', role: 'row', text: cell.trim() });
    }),
    { seed: 1 },
  );
});

test('a cell in an address stays inside its part of it', () => {
  fc.assert(
    fc.property(tricky, (cell) => {
      const url = new URL(
        fill({ action: 'navigate', value: 'https://a.test/p/{{A}}/edit?q={{A}}' }, { A: cell }).value,
      );
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'p', cell.trim(), 'edit']);
      expect([...url.searchParams]).toEqual([['q', cell.trim()]]);
    }),
    { seed: 1 },
  );
});

test('a cell can be a whole address, but no move', () => {
  const step = { action: 'navigate', value: '{{url}}' };
  expect(fill(step, { URL: 'https://a.test/?x=1' }).value).toBe('https://a.test/?x=1');
  expect(() => fill(step, { url: 'reload' })).toThrow(/not a whole address/);
});

test('a cell cannot climb out of a path, widen a selector or press Enter', () => {
  expect(() => fill({ action: 'navigate', value: '/a/{{id}}/delete' }, { id: '..' })).toThrow(/names no page/);
  expect(fill({ action: 'click', target: 'css=#row-{{id}}' }, { id: '7,a' }).target).toBe('css=#row-7\\2c a');
  expect(() => fill({ action: 'type', value: '{{note}}' }, { note: 'a\nb' })).toThrow(/line break/);
});

test('an empty cell skips its set, and fails a step that aims by it', () => {
  expect(fill({ action: 'set', target: 'Town', value: '{{ town }}' }, { Town: ' ' })).toBeUndefined();
  expect(fill({ action: 'set', target: 'Tags', values: ['{{a}}', '{{b}}'] }, { a: '', b: 'x' }).values).toEqual(['x']);
  expect(fill({ action: 'set', target: 'Town', value: '' }, {}).value).toBe('');
  expect(() => fill({ action: 'click', target: 'Delete', in: '{{id}}' }, { id: '' })).toThrow(/id is empty/);
});

test("a secret's name counts in a step, and not in a cell", () => {
  const steps = ['{{secret:PIN}}', '{{A}}', '{{B}}{{C}}'].map((value) => ({ action: 'set', target: 'x', value }));
  const cells = cellsOf(['A', 'B', 'C'], ['{{secret:KEY}}', '{{sec', 'ret:KEY2}}']);
  expect(literalsOf(steps, cells)).toEqual(['{{secret:KEY}}', '{{secret:KEY2}}']);
  const mixed = [{ action: 'set', target: 'x', value: '{{secret:PIN}} {{A}}' }];
  expect(literalsOf(mixed, cells)).toEqual(['{{secret:PIN}} {{secret:KEY}}']);
});
