import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween, condense } from '#shared/snapshot/changes';
import { type Entry, textOf } from '#shared/snapshot/entries';
import { anyBlocks, control, heading, line, page, prose, RUNS, times, withRefs } from './pages';

const told = (before: Entry[], after: Entry[]) => withRefs(condense(changesBetween(before, after) ?? []).map(textOf));

test('the changes, applied to the old lines, give the new ones', () => {
  fc.assert(
    fc.property(anyBlocks, anyBlocks, fc.infiniteStream(fc.boolean()), (blocks, others, coin) => {
      const some = () => [...others, ...blocks].filter(() => coin.next().value);
      const [before, after] = [page(...some()), page(...some())];
      const changes = changesBetween(before, after) ?? [];
      const gone = new Set(changes.filter(({ moved }) => !moved).map(({ was }) => was));
      const come = changes
        .filter(({ entry, moved }) => entry.sign !== '-' && !moved)
        .map(({ entry }) => ({ ...entry, sign: undefined }));
      expect([...before.filter((entry) => !gone.has(entry)), ...come].map(textOf).sort()).toEqual(
        after.map(textOf).sort(),
      );
    }),
    RUNS,
  );
});

test('new text in the same element is one change', () => {
  const status = line('Saving');
  expect(told(page(status), page({ ...status, parts: ['Done'] }))).toBe('~ Done');
});

test('a card that moves to another column is told once, with its new place', () => {
  const [todo, doing, done] = [heading('To do', 2), heading('Doing', 2), heading('Done', 2)];
  const card = [line('Paint the hull'), line('Due in May')];
  expect(told(page(todo, ...card, doing, done), page(todo, doing, ...card, done))).toBe(
    '~ Paint the hull (moved: now after "Doing", before "Done")',
  );
});

test('much that went is told in one line, without refs', () => {
  expect(told(page(line(control('button', 'Close')), ...prose(20)), page())).toBe(
    '- button: Close (and 20 more lines)',
  );
});

test('of a long line, only the control that changed is told', () => {
  const days = times(9, (n) => control('button', `Day ${n}`));
  const week = line(days);
  const picked = { ...week, parts: days.map((day) => (day.name === 'Day 4' ? { ...day, flags: ['pressed'] } : day)) };
  expect(told(page(week), page(picked))).toBe('~ … [e1 button pressed: Day 4] …');
});

test('a change past the shown part of a long value is a change', () => {
  const notes = control('textbox', 'Notes', { value: `${'a'.repeat(400)}b` });
  expect(told(page(line(notes)), page(line({ ...notes, value: `${'a'.repeat(400)}c` })))).toMatch(
    /^~ \[e1 textbox: Notes/,
  );
});

test('the items that a new one renumbers have not changed', () => {
  const list = (...texts: string[]) =>
    page(...texts.map((text, index) => line(text, { kind: 'item', number: String(index + 1) })));
  expect(told(list('Hoist', 'Steer'), list('Cast off', 'Hoist', 'Steer'))).toBe('+ * 1. Cast off');
});
