// Real input and timers for code in a frame. Both come from the worker: a hidden tab runs almost no timers.
import type { DriverOperation, Point } from '#messages/act';
import type { RequestContext } from '#messages/rpc';
import { parseChord } from '#shared/input/keys';
import { nodeIdOf } from '../dom/registry';
import { vetoAdapterInput } from '../guard/run';
import { tellWorker } from '../worker';
import { clickInPage } from './synthetic';
import { fireKey } from './synthetic-keys';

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

export function driverFor({ requestId, mayCommit }: RequestContext): Driver {
  const veto: typeof vetoAdapterInput = mayCommit ? () => {} : vetoAdapterInput;
  const drive = async (operation: DriverOperation) => void (await tellWorker('drive', { requestId, operation }));
  const sleep = (ms: number) => drive({ op: 'sleep', ms });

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

  return {
    async click(element, options) {
      veto({ kind: 'click', element });
      await drive({ op: 'click', node: nodeIdOf(element), ...options });
    },
    clickInPage(element, at) {
      veto({ kind: 'click', element });
      clickInPage(element, at);
    },
    hover: (element) => drive({ op: 'hover', node: nodeIdOf(element) }),
    async press(chord) {
      veto({ kind: 'press', chord });
      await drive({ op: 'press', chord });
    },
    // It has no default action, so only the page's script can act on it, and the guard sees what that sends.
    keyInPage: (element, chord) => !fireKey(() => element, parseChord(chord)),
    async typeText(text) {
      if (/[\r\n]/.test(text)) veto({ kind: 'press', chord: 'Enter' });
      await drive({ op: 'type', text });
    },
    hasEffect: (since) => tellWorker('drive', { requestId, operation: { op: 'hasEffect', since } }),
    insertText: (text) => drive({ op: 'insert', text }),
    settle: () => drive({ op: 'settle' }),
    sleep,
    until,
  };
}
