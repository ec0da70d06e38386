import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type ErrorCode, PillionError } from '#shared/protocol/errors';
import type { StepResult } from '#shared/protocol/results';
import { explainFailure } from '#shared/render/steps';
import { estimateTokens } from '#shared/text/tokens';
import type { Step } from '#shared/tools/acting';
import { type Performer, Sequence } from '../../../extension/background/steps/sequence';

/** A step, and what the page makes of it. `fails` strikes after its input, unless it has none. */
interface Scripted extends Step {
  fails?: ErrorCode;
  hasNoInput?: boolean;
  writes?: boolean;
  isLostLater?: boolean;
  isHeldLater?: boolean;
}

const set = (more: Partial<Scripted> = {}): Scripted => ({ action: 'set', target: 'Town', ...more });
const click = (more: Partial<Scripted> = {}): Scripted => ({ action: 'click', target: 'Send', ...more });

async function run(steps: Scripted[], { tool = 'act' as 'act' | 'fill', done = 0, inRuns = false } = {}) {
  const results = steps.map(
    ({ action }, index): StepResult => ({ action, status: index < done ? 'done' : 'not_run', reachedPage: false }),
  );
  const log: (string | number)[] = [];
  const unchecked: number[] = [];
  let [inputs, writes, isHeld] = [0, 0, false];
  const performer: Performer = {
    async perform(first, progress) {
      for (let index = first; ; progress.begin(++index)) {
        const step = steps[index] as Scripted;
        log.push(index);
        if (!step.hasNoInput) inputs++;
        if (step.writes) writes++;
        if (step.fails) throw new PillionError(step.fails, 'No.');
        if (step.isLostLater) unchecked.push(index);
        isHeld ||= step.isHeldLater === true;
        if (!inRuns || step.action !== 'set' || steps[index + 1]?.action !== 'set') return;
      }
    },
    settle: async (pace) => void log.push(pace),
    async finishGuard() {
      if (!isHeld) return false;
      isHeld = false;
      throw new PillionError('held', 'Kept back.');
    },
    recheck: async () =>
      unchecked.splice(0).map((index) => ({ index, failure: { code: 'rejected', message: 'Lost.' } })),
    inputs: () => inputs,
    writes: () => writes,
  };
  await new Sequence(steps, results, performer, tool === 'fill').run();
  const statuses = results.map(({ status, failure }) => failure?.code ?? status);
  return { log, results, statuses, explained: explainFailure({ tool, steps, results, canResume: false }) };
}

test('fields are read back once the page has settled, before anything is clicked', async () => {
  expect((await run([set(), set(), click()])).log).toEqual([0, 'field', 1, 'call', 2, 'call']);
});

test('a value that the page drops keeps the click after it from being made', async () => {
  expect((await run([set({ isLostLater: true }), set(), click()])).statuses).toEqual(['rejected', 'done', 'not_run']);
});

test('a fill goes on past a field that fails, but does not submit', async () => {
  const { statuses, explained } = await run([set({ fails: 'not_found' }), set({ target: 'Street' }), click()], {
    tool: 'fill',
  });
  expect(statuses).toEqual(['not_found', 'done', 'not_run']);
  expect(explained?.tally).toBe('set 1/2: Street · submit not clicked');
});

test('a fill stops at a dialog', async () => {
  expect((await run([set({ fails: 'dialog_open' }), set()], { tool: 'fill' })).statuses).toEqual([
    'dialog_open',
    'not_run',
  ]);
});

test('a step whose input reached the page is not counted as not done', async () => {
  const { explained } = await run([set({ fails: 'rejected' }), click()]);
  expect(explained?.tally).toMatch(/^ran 1\/2: step 1 reached the page/);
});

test('a step that has sent a write is never to be resumed from, whatever its error', async () => {
  const { explained } = await run([set({ fails: 'rejected', writes: true })]);
  expect(explained?.tally).toMatch(/check before repeating/);
  expect(explained?.tally).not.toMatch(/resume/);
});

test("an earlier step's write is not laid on a step that did nothing", async () => {
  const { explained } = await run([click({ writes: true }), click({ fails: 'not_found', hasNoInput: true })]);
  expect(explained?.tally).toBe('done 1/2 · resume from step 2');
});

test('a late hold is laid on the last step that acted, not on the wait after it', async () => {
  const { statuses } = await run([click(), { action: 'wait', hasNoInput: true, isHeldLater: true }]);
  expect(statuses).toEqual(['held', 'done']);
});

test('a resumed batch repeats no step that was done', async () => {
  expect((await run([click(), click(), click()], { done: 2 })).log).toEqual([2, 'call']);
});

test('a huge failed fill is explained in a few lines', async () => {
  const fields = Array.from({ length: 3000 }, (_, i) =>
    set({ target: `Item ${i}`, fails: i % 2 ? 'not_found' : undefined }),
  );
  const { explained } = await run(fields, { tool: 'fill' });
  expect(explained?.tally).toMatch(/^set 1500\/3000/);
  expect(estimateTokens(`${explained?.failure.message} ${explained?.tally}`)).toBeLessThan(300);
});

test('every step runs at most once and in order, and running fields together changes no result', async () => {
  const step = fc.record({
    action: fc.constantFrom<Step['action']>('set', 'set', 'click', 'wait'),
    fails: fc.option(fc.constantFrom<ErrorCode>('not_found', 'rejected', 'held', 'timeout'), {
      nil: undefined,
      freq: 2,
    }),
    writes: fc.boolean(),
    isLostLater: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 7 }), fc.constantFrom('act', 'fill'), async (steps, tool) => {
      const [apart, together] = [await run(steps, { tool }), await run(steps, { tool, inRuns: true })];
      const ran = apart.log.filter((entry) => typeof entry === 'number');
      expect(ran).toEqual(ran.map((_, index) => index));
      expect(apart.statuses.filter((status) => status !== 'not_run')).toHaveLength(ran.length);
      expect(together.results).toEqual(apart.results);
    }),
    { seed: 11, numRuns: 400 },
  );
});
