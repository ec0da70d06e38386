// The rule for when a page has finished reacting: wait on events first, then for one short window of quiet.

/** `field`, `step` and `glance`, which is for a wait, come between steps. `call` comes before an outcome is told. */
const PACES = {
  field: { quietMs: 0, restlessMs: 0, limitMs: 2500 },
  glance: { quietMs: 16, restlessMs: 0, limitMs: 40 },
  step: { quietMs: 16, restlessMs: 400, limitMs: 9000 },
  call: { quietMs: 55, restlessMs: 1500, limitMs: 9000 },
};

export type Pace = keyof typeof PACES;

/** How soon a page that only has a frame to draw is asked again. */
const FRAME_MS = 16;

export interface Quiet {
  /** For how long nothing has happened. */
  quietMs: number;
  /** The page itself says that it is busy. */
  showsBusy: boolean;
  awaitsFrame?: boolean;
}

/** What there is to know of a page. Moments are as `Date.now()` counts. */
export interface PageSigns {
  /** The moment until which something that is under way, such as a request, deserves waiting for. */
  busyUntil(): number;
  /** Waits for the page to be done sooner than it was expected to, or for `ms`. */
  untilSooner(expected: number, ms: number): Promise<unknown>;
  /** A dialog has stopped the page, or its tab has gone. */
  isHalted(): boolean;
  quiet(): Promise<Quiet>;
  inputEndedAt(): number;
  sleep(ms: number): Promise<void>;
}

/** Gives whether there was anything to wait for. */
async function untilIdle(page: PageSigns, end: number): Promise<boolean> {
  let waited = false;
  for (let until = page.busyUntil(); Date.now() < Math.min(until, end); until = page.busyUntil()) {
    await page.untilSooner(until, Math.min(until, end) - Date.now());
    waited = true;
  }
  return waited;
}

/** Returns by `deadline` at the latest. Says whether it gave up on a page that still showed itself busy. */
export async function untilQuiet(page: PageSigns, pace: Pace, deadline: number): Promise<{ showsBusy: boolean }> {
  const { quietMs: neededMs, restlessMs, limitMs } = PACES[pace];
  const end = Math.min(Date.now() + limitMs, deadline);
  let restlessEnd = Date.now() + restlessMs;
  for (;;) {
    if (await untilIdle(page, end)) restlessEnd = Date.now() + restlessMs;
    if (neededMs === 0 || page.isHalted() || Date.now() >= end) return { showsBusy: false };
    const { quietMs, showsBusy, awaitsFrame } = await page.quiet();
    if (page.busyUntil() > Date.now()) continue;
    if (quietMs >= neededMs && !awaitsFrame) return { showsBusy: false };
    if (Date.now() >= Math.max(restlessEnd, page.inputEndedAt() + neededMs)) return { showsBusy };
    await page.sleep(Math.max(neededMs - quietMs, awaitsFrame ? FRAME_MS : 0));
  }
}
