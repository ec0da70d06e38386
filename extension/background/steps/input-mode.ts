// Real input goes through the debugger. In-page input stands in for it when it must, and the reply says so.
import browser from 'webextension-polyfill';
import { attach, isAttached, send } from '../browser/debugger';
import type { Page } from '../clients/page';

export function noteDebuggerRefused({ call }: Page): void {
  call.notes.add(
    "note: the debugger is refused here (usually for another extension's frame), so input was made in-page.",
  );
}

export async function hasRealInput(page: Page): Promise<boolean> {
  const attached = await attach(page.tab.id);
  if (!attached) noteDebuggerRefused(page);
  return attached;
}

/** Nobody is watching a minimised window, so another tab may take its front. Gives false if there is no other. */
async function stepBehind(windowId: number): Promise<boolean> {
  const [other] = await browser.tabs.query({ windowId, active: false, discarded: false });
  if (other?.id !== undefined) await browser.tabs.update(other.id, { active: true });
  return other !== undefined;
}

/** A real press in a window's active tab raises that window, by mouse, pen or touch alike. In any other tab it does not. */
export async function hasRealButtons(page: Page): Promise<boolean> {
  if (!(await hasRealInput(page))) return false;
  const { active, windowId } = await page.info();
  if (!active) return true;
  if (page.call.settings.watch === 'follow') {
    const { state } = await browser.windows.get(windowId);
    if (state !== 'minimized' || (await stepBehind(windowId))) return true;
  }
  page.call.notes.add('note: clicked in-page, so as not to raise the window.');
  return false;
}

/** Lets an in-page click open a popup or a chooser, as a real one could. */
export async function grantGesture({ tab }: Page): Promise<void> {
  if (isAttached(tab.id))
    await send(tab.id, 'Runtime.evaluate', { expression: '0', userGesture: true }, { timeoutMs: 1000 }).catch(() => {});
}
