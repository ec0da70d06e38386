import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type Pace, untilQuiet } from '../../../extension/background/steps/quiet';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

interface Script {
  /** Each is waited for from its start until its end, or for 5 s. */
  requests?: [start: number, end: number][];
  changesAt?: (now: number) => number;
  haltsAt?: number;
  showsBusy?: boolean;
  drawnAt?: number;
}

/** When the wait ends, for a page whose input ended at 0. */
async function settled(
  { requests = [], changesAt = () => 0, haltsAt = Infinity, showsBusy = false, drawnAt = 0 }: Script,
  pace: Pace = 'call',
  deadline = 50_000,
) {
  const open = () =>
    Date.now() >= haltsAt ? [] : requests.filter(([start, end]) => start <= Date.now() && Date.now() < end);
  const ended = () => requests.map(([, end]) => end).filter((end) => end <= Date.now());
  const waiting = untilQuiet(
    {
      busyUntil: () => Math.max(0, ...open().map(([start]) => start + 5000)),
      untilSooner: (_, ms) => sleep(Math.min(ms, haltsAt - Date.now(), ...open().map(([, end]) => end - Date.now()))),
      isHalted: () => Date.now() >= haltsAt,
      quiet: async () => ({
        quietMs: Date.now() - Math.max(changesAt(Date.now()), ...ended()),
        showsBusy,
        awaitsFrame: Date.now() < drawnAt,
      }),
      inputEndedAt: () => 0,
      sleep,
    },
    pace,
    deadline,
  ).then((result) => ({ ...result, at: Date.now() }));
  await vi.runAllTimersAsync();
  return waiting;
}

test('a quiet page costs one short window', async () => {
  expect((await settled({})).at).toBe(55);
});

test('a page that is slow to be drawn is waited for, and needs no second window after that', async () => {
  const { at } = await settled({ drawnAt: 300 });
  expect(at).toBeGreaterThanOrEqual(300);
  expect(at).toBeLessThanOrEqual(316);
});

test('between two fields, a quiet page costs nothing', async () => {
  expect((await settled({}, 'field')).at).toBe(0);
});

test('a request that starts within the window is waited for, and so is the one that it leads to', async () => {
  const requests: Script['requests'] = [
    [30, 900],
    [920, 2000],
  ];
  expect((await settled({ requests })).at).toBe(2055);
});

test('a change within the window starts the window again', async () => {
  expect((await settled({ changesAt: (now) => (now >= 40 ? 40 : 0) })).at).toBe(95);
});

test('a page that never stops changing is given up on, and one that shows itself busy is said to', async () => {
  const { at, showsBusy } = await settled({ changesAt: (now) => now, showsBusy: true });
  expect([at >= 1500 && at < 1600, showsBusy]).toEqual([true, true]);
});

test('a request that is never answered is given up on', async () => {
  expect((await settled({ requests: [[0, Infinity]] })).at).toBe(5000);
});

test('an endless chain of requests ends at the limit', async () => {
  const requests = Array.from({ length: 40 }, (_, i): [number, number] => [i * 500, i * 500 + 510]);
  expect((await settled({ requests })).at).toBe(9000);
});

test("the call's deadline comes before any request", async () => {
  expect((await settled({ requests: [[0, 4000]] }, 'call', 700)).at).toBe(700);
});

test('a dialog ends the wait at once', async () => {
  expect((await settled({ requests: [[0, 4000]], haltsAt: 300 })).at).toBe(300);
});
