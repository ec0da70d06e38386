// What a reply says of a write that is in the tab's log, at each stage of the guard's decision.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Write } from '#shared/protocol/results';
import type { RequestRecord } from '../../../extension/background/browser/requests';
import { Owner } from '../../../extension/background/clients/owner';
import { noteUnsent, takeWriteNews } from '../../../extension/background/guard/account';
import { noteScreening } from '../../../extension/background/guard/undecided';
import { untilWritesJudged, writesSent } from '../../../extension/background/steps/writes';

const world = vi.hoisted(() => ({ requests: [] as unknown[], isAttached: true }));

vi.mock('webextension-polyfill', () => ({ default: {} }));
vi.mock('../../../extension/background/browser/debugger', () => ({ isAttached: () => world.isAttached }));
vi.mock('../../../extension/background/steps/watch', () => ({
  hasNewDocument: () => false,
  watchOf: () => ({ requests: world.requests, since: 0, inputStartedAt: 1, inputEndedAt: 0 }),
}));

vi.mock('#shared/render/writes', () => ({ renderWrites: (writes: Write[]) => writes.map(({ state }) => state) }));

const SENT = ['unanswered'];

beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => vi.useRealTimers());

function loggedWrite({ isAttached = true } = {}) {
  const url = 'https://app.example/notes';
  const record: RequestRecord = { id: '1', method: 'POST', url, type: 'ping', frameId: 0, startedAt: Date.now() };
  Object.assign(world, { requests: [record], isAttached });
  const tab: any = Object.assign(new Owner(), { id: 1, released: new AbortController().signal });
  const page: any = { tab, call: { signal: new AbortController().signal, policy: { modeFor: () => 'ask' } } };
  const screen = () => {
    let decide = () => {};
    void noteScreening(1, record, new Promise((resolve) => (decide = resolve)));
    return decide;
  };
  return { record, tab, page, screen };
}

test('a write is not called sent before it is paused, nor while it is judged, nor once it is held', () => {
  const { record, tab, page, screen } = loggedWrite();
  expect(writesSent(page)).toEqual([]);
  screen();
  vi.advanceTimersByTime(5000);
  expect(writesSent(page)).toEqual([]);
  noteUnsent(tab, record);
  expect([writesSent(page), takeWriteNews(tab)]).toEqual([['held'], []]);
});

test('a reply waits for the decision, and lists a write that was let go', async () => {
  const { page, screen } = loggedWrite();
  const decide = screen();
  const told = untilWritesJudged(page).then(() => writesSent(page));
  setImmediate(decide);
  expect(await told).toEqual(SENT);
});

test('a write that the debugger does not pause is listed', () => {
  expect(writesSent(loggedWrite({ isAttached: false }).page)).toEqual(SENT);
  const { page } = loggedWrite();
  vi.advanceTimersByTime(1000);
  expect(writesSent(page)).toEqual(SENT);
});
