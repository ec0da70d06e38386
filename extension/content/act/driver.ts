// Real input and timers for code in a frame. Both come from the worker: a hidden tab runs almost no timers.
import type { Point } from '#messages/act';
import type { RequestContext } from '#messages/rpc';
import { tellWorker } from '../worker';

const POLL_MS = 40;

/** The one way for a widget adapter to click or press a key. Each is put to the guard first, which may throw `held`. */
export interface Driver {
  /** Scrolls and hit-tests first. `at` is in this frame's viewport. */
  click(element: Element, options?: { at?: Point; count?: number }): Promise<void>;
  /** Made in the page, with no trip to the worker. */
  clickInPage(element: Element, at?: Point): void;
  /** A key or chord made in the page. It has no default action. Says whether the page took it, by cancelling it. */
  keyInPage(element: Element, chord: string): boolean;
  hover(element: Element): Promise<void>;
  /** `Enter`, `Control+a`: to the focused element. */
  press(chord: string): Promise<void>;
  /** Key by key, wherever the focus goes. A newline is Enter. */
  typeText(text: string): Promise<void>;
  /** One insertion at the caret. */
  insertText(text: string): Promise<void>;
  sleep(ms: number): Promise<void>;
  until<T>(probe: () => T | undefined | false | null, ms: number): Promise<T | undefined>;
  /** Waits for the call's own requests, and then for a short quiet in the page. */
  settle(): Promise<void>;
  /** Whether a write has left or the page is being left, since `since` or the step's start. Then nothing is tried again. */
  hasEffect(since?: number): Promise<boolean>;
}

export type Timers = Pick<Driver, 'sleep' | 'until'>;

export function timersFor({ requestId }: RequestContext): Timers {
  const sleep = async (ms: number) => {
    await tellWorker('drive', { requestId, operation: { op: 'sleep', ms } });
  };

  async function until<T>(probe: () => T | undefined | false | null, ms: number): Promise<T | undefined> {
    const end = performance.now() + ms;
    for (let pause = 4; ; pause = Math.min(pause * 2, POLL_MS)) {
      const found = probe();
      if (found !== undefined && found !== false && found !== null) return found;
      const left = end - performance.now();
      if (left <= 0) return undefined;
      await sleep(Math.min(pause, left));
    }
  }

  return { sleep, until };
}
