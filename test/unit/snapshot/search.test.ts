import { expect, test } from 'vitest';
import { CELL_BREAK } from '#shared/snapshot/cells';
import { findHits, renderHits } from '#shared/snapshot/search';
import { entriesOf } from '#shared/snapshot/entries';
import { control, heading, line, link, region, times, withRefs } from './pages';

const entries = entriesOf(
  region('page', [
    heading('Billing'),
    line(['Already a member?', control('link', 'Sign in', { href: '/login' })]),
    line(['Invoice 1042', CELL_BREAK, control('button', 'Save')], { kind: 'row' }),
    line(link('Save for later')),
    line(control('select', 'Country', { value: 'Peru', options: ['Peru', 'Portugal', ...times(20, String)] })),
    line(`${'before '.repeat(500)}needle ${'after '.repeat(500)}`),
    line(times(30, (n) => control('button', `Seat ${n}`))),
  ]),
  { split: false },
);

function search(query: string): string {
  const hits = findHits(entries, query);
  return withRefs(renderHits(hits.slice(0, 10), hits));
}

test.each([
  ['sign IN', 'Already a member? [e1 Sign in] → /login'],
  ['member? Sign', 'Already a member? [e1 Sign in]'],
  ['1042', '| Invoice 1042 | [e1 button: Save] |'],
  ['button: save', '| Invoice 1042 | [e1 button: Save] |'],
  ['/^save$/i', '| Invoice 1042 | [e1 button: Save] |'],
  ['portugal', '[e1 select: Country = "Peru" (22 options)] has "Portugal"'],
  ['heading:', '# Billing'],
])('finds %s', (query, expected) => {
  expect(search(query)).toBe(expected);
});

test('a role alone finds every control of that role, and says where a bare one is', () => {
  expect(search('link:').split('\n')).toEqual([
    expect.stringContaining('Sign in'),
    '[e2 Save for later] (under "Billing")',
  ]);
});

test('a hit in the text of a card comes with the link of that card', () => {
  const cards = entriesOf(region('list', [line(link('Kettle'), { item: 1 }), line('With a whistle', { item: 1 })]));
  const hits = findHits(cards, 'whistle');
  expect(withRefs(renderHits(hits, hits))).toBe('With a whistle (in [e1 Kettle])');
});

test('a hit in long prose comes with a little of it', () => {
  expect(search('needle')).toMatch(/^…(before ){8,12}needle( after){8,14} ?…$/);
});

test('hits that share a line are counted and shown one by one', () => {
  expect(findHits(entries, 'seat')).toHaveLength(30);
  expect(search('seat').match(/Seat \d+/g)).toEqual(times(10, (n) => `Seat ${n}`));
});

test.each([
  ['the terms, then', 'Read the [e1 terms], then sign'],
  ['/terms, then/', 'Read the [e1 terms], then sign'],
  ['请登录后', '请 [e1 登录] 后查看'],
  ['Tern 8 m', '| Tern | 8 m |'],
  ['total due 42', 'Total due 42 EUR'],
  ['/due\\s+\\d+/', 'Total due 42 EUR'],
  ['theterms', ''],
])('a phrase is looked for across controls, cells and lines: %s', (query, expected) => {
  const lines = [
    line(['Read the', link('terms'), ', then sign']),
    line(['请', link('登录'), '后查看']),
    line(['Tern', CELL_BREAK, '8 m'], { kind: 'row' }),
    line('Total due'),
    line('42 EUR'),
  ];
  const hits = findHits(entriesOf(region('page', lines)), query);
  expect(withRefs(renderHits(hits, hits))).toBe(expected);
});

test('words that look like a role are found as words, and a role may have a capital', () => {
  const dated = entriesOf(region('page', [line('Due date: 4 May')]));
  expect(findHits(dated, 'date: 4 May')).toHaveLength(1);
  expect(search('Button: save')).toBe('| Invoice 1042 | [e1 button: Save] |');
});
