// Real input and timers for code in a frame. Both come from the worker: a hidden tab runs almost no timers.
import type { DriverOperation, Point } from '#messages/act';
import type { RequestContext } from '#messages/rpc';
import { nodeIdOf } from '../dom/registry';
import { tellWorker } from '../worker';

const POLL_MS = 40;

export interface Driver {
  /** Scrolls and hit-tests first. `at` is in this frame's viewport. */
  click(element: Element, options?: { at?: Point }): Promise<void>;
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
}

export function driverFor({ requestId }: RequestContext): Driver {
  const drive = (operation: DriverOperation) => tellWorker('drive', { requestId, operation });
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
    click: (element, options) => drive({ op: 'click', node: nodeIdOf(element), at: options?.at }),
    hover: (element) => drive({ op: 'hover', node: nodeIdOf(element) }),
    press: (chord) => drive({ op: 'press', chord }),
    typeText: (text) => drive({ op: 'type', text }),
    insertText: (text) => drive({ op: 'insert', text }),
    settle: () => drive({ op: 'settle' }),
    sleep,
    until,
  };
}
