// The only ways to get at input. Whatever presses a button or a key comes with the guard's judgement.
import browser from 'webextension-polyfill';
import type { PageIntent } from '#messages/guard';
import { attach } from '../../browser/debugger';
import type { OpenRequest, Page } from '../../clients/page';
import { guarded } from '../../guard/gate';
import { acting } from '../watch';
import { inPageInput, noteDebuggerRefused } from './in-page';
import type { Input, Pointing } from './input';
import { realInput } from './real';

/** Nobody is watching a minimised window, so another tab may take its front. Gives false if there is no other. */
async function stepBehind(windowId: number): Promise<boolean> {
  const [other] = await browser.tabs.query({ windowId, active: false, discarded: false });
  if (other?.id !== undefined) await browser.tabs.update(other.id, { active: true });
  return other !== undefined;
}

/** A real press in a window's active tab raises that window, by mouse, pen or touch alike. In any other tab it does not. */
async function mayPressButtons(page: Page): Promise<boolean> {
  const { active, windowId } = await page.info();
  if (!active) return true;
  if (page.call.settings.watch === 'follow') {
    const { state } = await browser.windows.get(windowId);
    if (state !== 'minimized' || (await stepBehind(windowId))) return true;
  }
  page.call.notes.add('note: clicked in-page, so as not to raise the window.');
  return false;
}

/** The choice is made anew for each input, since the debugger can be thrown off at any moment. */
function inputOf(page: Page): Input {
  async function choose(pressesButton = false): Promise<Input> {
    if (await attach(page.tab.id))
      return !pressesButton || (await mayPressButtons(page)) ? realInput(page) : inPageInput(page);
    noteDebuggerRefused(page);
    return inPageInput(page);
  }
  return {
    hover: async (spot) => (await choose()).hover(spot),
    click: async (spot, click) => (await choose(true)).click(spot, click),
    drag: async (from, stops) => (await choose(true)).drag(from, stops),
    wheel: async (spot, delta) => (await choose()).wheel(spot, delta),
    press: async (frameId, stroke, forText) => (await choose()).press(frameId, stroke, forText),
    insert: async (frameId, text) => (await choose()).insert(frameId, text),
  };
}

export function pointing(page: Page): Pointing {
  return inputOf(page);
}

/** Runs `use` if the guard lets the step go ahead. */
export function withInput<T>(
  page: Page,
  intent: PageIntent,
  use: (input: Input) => Promise<T>,
): Promise<T | undefined> {
  return guarded(page, intent, () => acting(page, intent.node ?? 0, () => use(inputOf(page))));
}

/** For a frame that asks for input while it serves a step. Its driver has put each click and key to the guard. */
export function withFrameInput<T>({ page, frameId }: OpenRequest, use: (input: Input) => Promise<T>): Promise<T> {
  return acting(page, frameId, () => use(inputOf(page)));
}
