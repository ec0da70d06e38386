import { expect, test } from 'vitest';
import { onlyClocksMoved } from '#shared/policy/clocks';
import { parseHost } from '#shared/policy/hosts';
import { sitePolicy, type SiteRules } from '#shared/policy/site-policy';
import { siteOf } from '#shared/policy/sites';
import { readTypedRule } from '#shared/policy/typed-rule';

test.each([
  ['https://pay.shop.co.uk/x', 'shop.co.uk'],
  ['https://ana.github.io/', 'ana.github.io'],
  ['http://a.b.example:81/', 'b.example'],
  ['http://127.0.0.1:81/', '127.0.0.1'],
  ['http://[::1]/', '[::1]'],
  ['http://localhost/', 'localhost'],
  ['about:blank', undefined],
])('the site of %s is %s', (url, site) => {
  expect(siteOf(url)).toBe(site);
});

test('a list or a range is not taken for its first host', () => {
  const several = [
    'https://a/;http://b/',
    'a/;b/',
    'a.example/,b.example',
    'a.example/;10.0.0.1',
    '10.0.0.0/8',
    '10.0.0.0/255.0.0.0',
    '[fd00::]/8',
  ];
  expect(several.filter(parseHost)).toEqual([]);
  const single = [
    'https://maps.example/@1.5,2.5',
    'maps.example/cart;jsessionid=1',
    'http://10.0.0.1/8',
    '10.0.0.1/admin',
  ];
  expect(single.map(parseHost)).toEqual(['maps.example', 'maps.example', '10.0.0.1', '10.0.0.1']);
});

test.each([
  ['https://www.mail.example/inbox', 'blocked', { site: 'mail.example', replaces: 'www.mail.example' }],
  ['www.mail.example', 'trust', { site: 'www.mail.example' }],
  ['www.gov.uk', 'blocked', { site: 'www.gov.uk' }],
  ['www.example', 'ask', { site: 'www.example' }],
  ['co.uk', 'blocked', { site: 'co.uk' }],
  ['localhost:3000', 'trust', { site: 'localhost' }],
  ['co.uk', 'trust', { problem: expect.stringContaining('Anyone') }],
  ['github.io', 'trust', { problem: expect.stringContaining('Anyone') }],
  ['All', 'trust', { problem: expect.stringContaining('All sites') }],
] as const)('%s typed for the rule %s', (typed, rule, meant) => {
  expect(readTypedRule(typed, rule)).toEqual(meant);
});

test('a stored rule for a www host covers what it always did', () => {
  const rules: SiteRules = { sites: { 'www.shop.example': 'trust' } };
  const policy = sitePolicy({ guard: 'ask', allowHosts: [], blockHosts: [] }, rules);
  expect(['https://www.shop.example/', 'https://shop.example/'].map((url) => policy.modeFor(url))).toEqual([
    'trust',
    'ask',
  ]);
});

test.each([
  ['off', 'strict', 'strict'],
  ['ask', 'strict', 'strict'],
  ['strict', 'trust', 'strict'],
  ['strict', 'ask', 'strict'],
  ['read-only', 'strict', 'read-only'],
] as const)('--guard %s with the rule %s is %s', (guard, all, mode) => {
  expect(sitePolicy({ guard, allowHosts: [], blockHosts: [] }, { all, sites: {} }).modeFor('https://a.example/')).toBe(
    mode,
  );
});

test.each([
  ['Seats are held for 600 s.', 'Seats are held for 599 s.', true],
  ['Pay €40 within 10:00', 'Pay €40 within 9:59', true],
  ['Ends in 1 min 0 seconds', 'Ends in 59 seconds', true],
  ['Confirm (9)', 'Confirm (8)', true],
  ['Saved 1 minute ago', 'Saved 2 minutes ago', true],
  ['残り30秒', '残り29秒', true],
  ['Pay €40 within 10:00', 'Pay €400 within 9:59', false],
  ['Pay 40 €', 'Pay 39 €', false],
  ['Delete 3 items?', 'Delete 300 items?', false],
  ['Delete Spring fair?', 'Delete Autumn fair?', false],
  ['Book 2 seats', 'Book 3 seats', false],
])('"%s" to "%s" is only a clock: %s', (before, now, isClock) => {
  expect(onlyClocksMoved(before, now)).toBe(isClock);
});
