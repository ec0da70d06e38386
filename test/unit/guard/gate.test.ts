// The gate, with the browser and the person replaced. Each write records what became of it.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { sitePolicy } from '#shared/policy/site-policy';
import { Owner } from '../../../extension/background/clients/owner';
import { finishGuard, guarded, resumeHeld } from '../../../extension/background/guard/gate';
import { takeHoldNews } from '../../../extension/background/guard/holds';
import { screenWrite } from '../../../extension/background/guard/screening';
import { write } from '../policy/facts';

const world = vi.hoisted(() => ({
  tab: undefined as any,
  isAttached: true,
  personAt: undefined as number | undefined,
  answer: 'yes',
  questions: 0,
  session: {} as Record<string, unknown>,
}));

vi.mock('webextension-polyfill', () => {
  const session = {
    get: async () => world.session,
    set: async (items: object) => Object.assign(world.session, structuredClone(items)),
    remove: async (key: string) => delete world.session[key],
  };
  return { default: { storage: { session } } };
});
vi.mock('../../../extension/background/browser/content-script', () => ({ sendToContent: async () => undefined }));
vi.mock('../../../extension/background/browser/debugger', () => ({
  isAttached: () => world.isAttached,
  refusalReason: () => 'by a policy',
  keepAttached() {},
}));
vi.mock('../../../extension/background/clients/registry', () => ({ agentTabs: () => [world.tab] }));
vi.mock('../../../extension/background/guard/protect', () => ({
  protectStep() {},
  endStepProtection() {},
  expectSite() {},
}));
vi.mock('../../../extension/background/guard/repeats', () => ({
  fingerprintOf: ({ contents }: any) => contents,
  repeatNoteFor() {},
  recordCommit() {},
}));
vi.mock('../../../extension/background/network/site-workers', () => ({ expectSiteWorkers() {} }));
vi.mock('../../../extension/background/person/approvals', () => ({
  askApproval: () => ++world.questions && world.answer,
}));
vi.mock('../../../extension/background/person/harmless', () => ({ isRememberedHarmless: () => false }));
vi.mock('../../../extension/background/person/preferences', () => ({ asksBeforeNewSites: () => false }));
vi.mock('../../../extension/background/person/rules', () => ({}));
vi.mock('../../../extension/background/person/sent', () => ({ recordSent: () => ({ setWrites() {} }) }));
vi.mock('../../../extension/background/person/takeover', () => ({ lastUsedAt: () => world.personAt }));

const url = 'https://app.example/';
const PAY = { url, subject: 'Pay', why: 'it pays', action: 'Click "Pay"', values: [], contents: '' };

const newTab = () => Object.assign(new Owner(), { id: 1, client: { id: 'agent' } });

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'] });
  Object.assign(world, {
    tab: newTab(),
    session: {},
    isAttached: true,
    personAt: undefined,
    answer: 'yes',
    questions: 0,
  });
});
afterEach(() => vi.useRealTimers());

function callTo(target: string, guard: any, allowSubmit = false) {
  vi.advanceTimersByTime(10);
  const call = {
    client: new Owner(),
    policy: sitePolicy({ guard, allowHosts: [], blockHosts: [] }, { sites: {} }),
    allowSubmit,
    step: { given: { action: 'click', target } },
    signal: new AbortController().signal,
    notes: new Set<string>(),
    commitBars: new Map(),
  };
  const ask = async () => ({ url, commit: target === 'Pay' ? PAY : undefined });
  const page: any = { call, tab: world.tab, ask, info: async () => ({ url }) };
  const input = vi.fn(async () => {});
  const click = () => guarded(page, { kind: 'press', chord: target, partial: false }, input);
  return { page, input, click, notes: call.notes };
}

async function pageSends(line: string) {
  const fates: string[] = [];
  await screenWrite(1, {
    facts: write(line),
    record: async () => undefined,
    send: async () => void fates.push('sent'),
    fail: () => fates.push('failed'),
    async park() {
      fates.push('parked');
      return { release: async () => fates.push('sent') > 0, drop: () => fates.push('failed') };
    },
  });
  return fates;
}

test.each([
  ['trust', false, 'held'],
  ['ask', false, 'held'],
  ['read-only', true, 'not_allowed'],
])('a commit by its label gets no input under %s', async (mode, allowSubmit, code) => {
  const { click, input } = callTo('Pay', mode, allowSubmit);
  await expect(click()).rejects.toMatchObject({ code });
  expect(input).not.toHaveBeenCalled();
});

test("one yes covers a step's writes, and not those of the next step", async () => {
  await callTo('Pay', 'ask', true).click();
  expect([await pageSends('POST /orders/7/pay'), await pageSends('DELETE /holds/7')]).toEqual([['sent'], ['sent']]);
  await callTo('Poof', 'ask').click();
  expect([await pageSends('DELETE /notes/4'), world.questions]).toEqual([['parked'], 1]);
});

test('the same step lets its held write go, once, with no second input', async () => {
  const first = callTo('Poof', 'ask');
  await first.click();
  const fates = await pageSends('POST /rpc');
  await expect(finishGuard(first.page)).rejects.toMatchObject({ code: 'held' });
  const again = callTo('Poof', 'ask', true);
  await again.click();
  expect([fates, again.input.mock.calls, await resumeHeld(again.page)]).toEqual([['parked', 'sent'], [], false]);
});

test('an unanswered question keeps the write, and No fails it and its retries', async () => {
  const first = callTo('Poof', 'ask', true);
  await first.click();
  const fates = await pageSends('DELETE /notes/4');
  world.answer = 'pending';
  await expect(finishGuard(first.page)).rejects.toMatchObject({ code: 'pending' });
  expect(fates).toEqual(['parked']);
  world.answer = 'no';
  await expect(resumeHeld(callTo('Poof', 'ask', true).page)).rejects.toMatchObject({ code: 'denied' });
  vi.advanceTimersByTime(600_000);
  expect([fates, await pageSends('DELETE /notes/4')]).toEqual([['parked', 'failed'], ['failed']]);
});

test('another step drops a held write, tells of that, and does not lend the retry its allowSubmit', async () => {
  await callTo('Poof', 'trust').click();
  const fates = await pageSends('DELETE /notes/4');
  await callTo('Help', 'trust', true).click();
  expect([fates, await pageSends('DELETE /notes/4')]).toEqual([['parked', 'failed'], ['failed']]);
  expect(takeHoldNews(world.tab)).toEqual([expect.stringMatching(/^held: .*DELETE.*dropped/)]);
});

test('a held write is refused after a restart of the worker, until its own step asks again', async () => {
  const line = 'DELETE /hooks/T0k3nT0k3nT0k3nT0k3n?key=plum {"word":"fig"}';
  await callTo('Poof', 'trust').click();
  await pageSends(line);
  await vi.waitFor(() => expect(JSON.stringify(world.session)).toContain('https://app.example/hooks/*'));
  expect(JSON.stringify(world.session)).not.toMatch(/T0k3n|=plum|"fig|Poof/);
  world.tab = newTab();
  expect(await pageSends(line)).toEqual(['failed']);
  await callTo('Poof', 'trust', true).click();
  expect(await pageSends(line)).toEqual(['sent']);
  world.tab.end();
  expect(world.session).toEqual({});
});

test('a tab that is given up fails its held write', async () => {
  await callTo('Poof', 'trust').click();
  const fates = await pageSends('DELETE /notes/4');
  world.tab.end();
  expect(fates).toEqual(['parked', 'failed']);
});

test("the page's own poll, and what the person does, go through under strict", async () => {
  for (const since of [1, 2]) await pageSends(`POST /sync {"since":${since}}`);
  await callTo('Poof', 'strict').click();
  expect(await pageSends('POST /sync {"since":3}')).toEqual(['sent']);
  world.personAt = Date.now() + 1;
  expect(await pageSends('DELETE /notes/4')).toEqual(['sent']);
});

test('long after its step, only a write that shows a commit is held', async () => {
  await callTo('Poof', 'ask').click();
  vi.advanceTimersByTime(20_000);
  expect([await pageSends('POST /rpc'), await pageSends('DELETE /notes/4')]).toEqual([['sent'], ['parked']]);
});

test('without the debugger, ask says that it is weaker and strict does nothing', async () => {
  world.isAttached = false;
  const [asking, strict] = [callTo('Poof', 'ask'), callTo('Poof', 'strict')];
  await asking.click();
  expect([...asking.notes]).toEqual([expect.stringMatching(/guard is weaker.*by a policy/)]);
  await expect(strict.click()).rejects.toMatchObject({ code: 'not_allowed' });
  expect(strict.input).not.toHaveBeenCalled();
});
