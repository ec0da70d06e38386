import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isUnsafeToFetch } from '#shared/policy/addresses';
import { judgeClick } from '#shared/policy/clicks';
import { operationOf } from '#shared/policy/operations';
import { judgeWrite } from '#shared/policy/requests';
import { LEVELS, rulingOf, strongestOf } from '#shared/policy/signals';
import { treatmentOf } from '#shared/policy/treatment';
import { button, POST, place, write } from './facts';

const RUNS = { seed: 12, numRuns: 300 };

/** Words that, by themselves, speak for harmlessness. */
const calm = fc.constantFrom(
  ...'pagination pager search filter sort news blog help docs cookie calendar picker preview auth code login analytics track draft cart'.split(
    ' ',
  ),
);
const calmWords = fc.array(calm, { maxLength: 3 });
const level = fc.constantFrom(...LEVELS);

test('the order of the rules decides nothing', () => {
  const rules = fc.array(fc.record({ level, holds: fc.boolean() }), { maxLength: 8 });
  const shuffled = rules.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  fc.assert(
    fc.property(shuffled, (orders) => {
      const [one, other] = orders.map((order) =>
        rulingOf(
          strongestOf(
            order.map((rule) => ({ ...rule, applies: () => rule.holds })),
            {},
          ),
        ),
      );
      expect(one).toEqual(other);
      if (orders[0].some((rule) => rule.holds && rule.level === 'commits')) expect(one?.kind).toBe('commit');
    }),
    RUNS,
  );
});

test('no class name and no surroundings make a submit that deletes or pays harmless', () => {
  const grave = fc.constantFrom(
    button('Delete'),
    button('Pay now'),
    button('', { hint: 'fa trash' }),
    button('', { submits: { ...POST, url: 'https://shop.example/items/7/delete' } }),
  );
  fc.assert(
    fc.property(grave, calmWords, calmWords, fc.boolean(), (control, own, around, hasCalendar) => {
      const hint = [control.hint, ...own].join(' ');
      const surroundings = place({ hint: around.join(' '), title: around.join(' '), hasCalendar });
      expect(judgeClick({ submits: POST, ...control, hint, place: surroundings }).kind).toBe('commit');
    }),
    RUNS,
  );
});

test('no word earlier in its path makes a link that deletes a record harmless', () => {
  fc.assert(
    fc.property(calmWords, fc.constantFrom('Delete', 'Tidy', 'View'), (words, label) => {
      const href = `https://shop.example/${[...words, 'items', 12, 'delete'].join('/')}`;
      expect([judgeClick(button(label, { role: 'link', href })).kind, isUnsafeToFetch({ url: href, label })]).toEqual([
        'commit',
        true,
      ]);
    }),
    RUNS,
  );
});

test('no step, earlier word or query-like field makes a request that deletes or pays harmless', () => {
  const grave = fc.constantFrom('DELETE users/7', 'POST users/7/delete', 'POST invoices/7/pay', 'PUT posts/7/publish');
  const body = fc.constantFrom(
    '',
    '{"page":2}',
    '{"theme":"dark"}',
    '{"status":"draft"}',
    'action=heartbeat',
    '{"event":"click"}',
  );
  fc.assert(
    fc.property(grave, calmWords, body, level, (line, words, fields, stepLevel) => {
      const [method, path] = line.split(' ');
      const request = write(`${method} /${[...words, path].join('/')} ${fields}`);
      expect(judgeWrite(request, { signal: { level: stepLevel } }).kind).toBe('commit');
    }),
    RUNS,
  );
});

test('a signed link acts when its label gives an order', () => {
  const link = (label: string) =>
    judgeClick(button(label, { role: 'link', href: 'https://shop.example/m?sig=9f8a77c1' }));
  expect(['Turn off reminders', 'Download invoice', 'march.pdf'].map((label) => link(label).kind === 'commit')).toEqual(
    [true, false, false],
  );
});

test('any body can be judged', () => {
  const body = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.webQueryParameters());
  fc.assert(
    fc.property(
      fc.constantFrom('POST', 'WS', 'PUT'),
      fc.webUrl({ withQueryParameters: true }),
      body,
      (method, url, text) => {
        const request = { method, url, body: text };
        expect(['commit', 'harmless', 'unknown']).toContain(
          judgeWrite({ ...request, operation: operationOf(request) }).kind,
        );
      },
    ),
    RUNS,
  );
});

test.each([
  ['off', 'send send send'],
  ['trust', 'hold send send'],
  ['ask', 'hold hold send'],
  ['strict', 'hold hold hold'],
] as const)('%s treats a commit, an unknown and a harmless write as: %s', (mode, expected) => {
  const treat = (isAnswer: boolean) =>
    (['commit', 'unknown', 'harmless'] as const).map((ruling) => treatmentOf({ mode, ruling, isAnswer })).join(' ');
  expect([treat(true), treat(false)]).toEqual([expected, mode === 'off' ? expected : 'hold send send']);
});
