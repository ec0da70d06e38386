import { expect, test } from 'vitest';
import { parseHost } from '#shared/policy/hosts';
import { blocksFor, madeBy } from '#shared/policy/network-rules';
import { type PolicyFlags, type SiteRules, sitePolicy } from '#shared/policy/site-policy';

const flags = (given: Partial<PolicyFlags>): PolicyFlags => ({
  guard: 'ask',
  allowHosts: [],
  blockHosts: [],
  ...given,
});
const NO_RULES: SiteRules = { sites: {} };

test.each([
  ['off', 'ask', 'ask'],
  ['off', 'trust', 'trust'],
  ['trust', 'read-only', 'read-only'],
  ['ask', 'trust', 'trust'],
  ['read-only', 'trust', 'read-only'],
  ['read-only', 'ask', 'read-only'],
] as const)("--guard %s with the person's rule %s is %s", (guard, rule, mode) => {
  const ofSite = sitePolicy(flags({ guard }), { sites: { 'shop.example': rule } });
  expect(ofSite.modeFor('https://www.shop.example:8443/cart')).toBe(mode);
  expect(ofSite.modeFor('https://myshop.example/')).toBe(guard);
  expect(sitePolicy(flags({ guard }), { all: rule, sites: {} }).modeFor('https://any.example/')).toBe(mode);
});

test('the most specific rule applies, and no rule lifts a blocking flag', () => {
  const rules: SiteRules = { all: 'blocked', sites: { 'corp.example': 'trust', 'pay.corp.example': 'read-only' } };
  const policy = sitePolicy(flags({ blockHosts: ['hr.corp.example'] }), rules);
  expect(policy.blockReason('https://wiki.corp.example/')).toBeUndefined();
  expect(policy.modeFor('https://pay.corp.example/')).toBe('read-only');
  expect(policy.blockReason('https://news.example/')).toMatch(/side panel/);
  expect(policy.blockReason('https://hr.corp.example/')).toMatch(/--block-hosts/);
});

test('a host list holds however the address is spelled', () => {
  const policy = sitePolicy(flags({ blockHosts: ['Bank.Example', 'bücher.example'] }), NO_RULES);
  const spellings = [
    'HTTPS://BANK.example./',
    'http://ok.example@a.bank.example:81/',
    'blob:https://bank.example/1',
    'https://xn--bcher-kva.example/',
  ];
  expect(spellings.filter((url) => !policy.blockReason(url))).toEqual([]);
  expect(policy.blockReason('https://bank.example.ok.example/')).toBeUndefined();
});

test('an allow list that holds no valid host allows nothing', () => {
  expect(sitePolicy(flags({ allowHosts: ['not a host'] }), NO_RULES).blockReason('https://a.example/')).toMatch(
    /--allow-hosts/,
  );
});

test('hosts are read as people type them', () => {
  const typed = [
    ' Example.com ',
    '*.example.com',
    'https://example.com/path',
    'example.com:8080',
    '',
    'two words',
    '*',
  ];
  expect(typed.map(parseHost)).toEqual([...Array(4).fill('example.com'), undefined, undefined, undefined]);
});

test("a read-only site's network rules spare its trusted subdomain, and follow its service worker", () => {
  const blocks = blocksFor(flags({}), { sites: { 'corp.example': 'read-only', 'wiki.corp.example': 'trust' } });
  expect(blocks).toEqual([
    { what: 'writes', requestDomains: ['corp.example'], excludedRequestDomains: ['wiki.corp.example'] },
    { what: 'writes', initiatorDomains: ['corp.example'], excludedInitiatorDomains: ['wiki.corp.example'] },
  ]);
  expect(madeBy(blocks[1]!, ['app.corp.example', 'news.example'])?.initiatorDomains).toEqual(['app.corp.example']);
  expect(madeBy(blocks[1]!, ['news.example'])).toBeUndefined();
});
