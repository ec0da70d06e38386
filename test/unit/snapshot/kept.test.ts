import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { changesBetween } from '#shared/snapshot/changes';
import { applyDelta, deltaBetween } from '#shared/snapshot/delta';
import { entriesOf, textOf } from '#shared/snapshot/entries';
import { renderControl } from '#shared/snapshot/notation';
import { Owner } from '../../../extension/background/clients/owner';
import { FORGOTTEN_AFTER_MS, memoryOf } from '../../../extension/background/view/memory';
import { anyBlocks, control, line, page, prose, RUNS, region } from './pages';

/** Two arrangements of the same blocks, some of them left out. */
const twoTrees = anyBlocks.chain((blocks) =>
  fc.tuple(fc.shuffledSubarray(blocks), fc.shuffledSubarray(blocks)).map((both) => {
    const root = region('page', []);
    const thinned = (block, index) =>
      'children' in block && index % 2 ? { ...block, children: block.children.slice(1) } : block;
    return both.map((children) => ({ ...root, children: children.map(thinned) }));
  }),
);

test('a difference, applied to the tree before, gives the tree after', () => {
  fc.assert(
    fc.property(twoTrees, ([before, after]) => {
      const sent = JSON.parse(JSON.stringify(deltaBetween(before, after)));
      expect(applyDelta(before, sent)).toEqual(after);
    }),
    RUNS,
  );
});

test('one changed line among thousands is all that is sent, and all that a diff tells', () => {
  const before = region('page', prose(5000));
  const after = { ...before, children: before.children.with(2500, line('Moored')) };
  const delta = deltaBetween(before, after);
  expect(JSON.stringify(delta).length).toBeLessThan(200);
  const changes = changesBetween(entriesOf(before), entriesOf(applyDelta(before, delta)));
  expect(changes?.map(({ entry, at }) => `${at} ${textOf(entry).slice(0, 16)}`)).toEqual([
    '2500 - Paragraph 2501',
    '2500 + Moored',
  ]);
});

test('a value keeps its spaces and tabs', () => {
  const field = control('textbox', 'Rules', { value: ' a  b\n\tc] ' });
  expect(renderControl(field, 'brief')).toContain('= " a  b⏎\tc\\] "');
});

test('after a long pause no view counts as seen, but an outcome still starts from the last one', () => {
  vi.useFakeTimers();
  const tab = new Owner() as never;
  const entries = page(line('Tide'));
  memoryOf(tab, 'doc').keepView('summary', { entries });
  memoryOf(tab, 'doc').noteSeen(entries, 'https://harbour.example/');
  vi.advanceTimersByTime(FORGOTTEN_AFTER_MS - 1);
  expect(memoryOf(tab, 'doc').viewOf('summary')).toBeDefined();
  vi.advanceTimersByTime(FORGOTTEN_AFTER_MS);
  expect(memoryOf(tab, 'doc').viewOf('summary')).toBeUndefined();
  expect(memoryOf(tab, 'doc').lastSeen).toBe(entries);
  vi.useRealTimers();
});
