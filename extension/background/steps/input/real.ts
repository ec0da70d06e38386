// Input that the page cannot tell from a person's. Each press is checked by the frame as it arrives.
import type { Click, Landing } from '#messages/act';
import type { Keystroke } from '#shared/input/keys';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { DocumentGone } from '../../browser/content-script';
import { Detached, isAttached } from '../../browser/debugger';
import { notifyFrame } from '../../browser/notify-frame';
import { sendClick, sendKey, sendMouse, sendText } from '../../browser/real-input';
import { scoped, sleep } from '../../browser/time';
import type { Page } from '../../clients/page';
import { type Aimed, aim, framesExpectingClick, REDRAW_MS, waitForBar } from './aim';
import { grantGesture, noteDebuggerRefused } from './in-page';
import type { Input, Spot } from './input';
import { dragReally } from './real-drag';

const CLICK_TRIES = 4;
/** How long an event that was on its way when the debugger went may still take to arrive. */
const DETACHED_MS = 150;

async function landingOf(page: Page, { frameIds }: Aimed): Promise<Landing> {
  const ask = (frameId: number) =>
    page.ask(frameId, 'takeLanding', {}).catch((error: unknown): Landing => {
      // Only a click that landed could have taken the page away.
      if (error instanceof DocumentGone || hasCode(error, 'unsupported', 'not_found', 'not_allowed')) return 'clicked';
      throw error;
    });
  const [own = 'unseen', ...around] = await Promise.all(frameIds.map(ask));
  return own === 'unseen' && around.includes('stray') ? 'stray' : own;
}

/** Gives false when the page moved under the pointer, and the click was swallowed. */
async function clickOnce(page: Page, { node, point }: Spot, click: Click): Promise<boolean> {
  const aimed = await aim(page, node, 'click', point);
  const finishInPage = async (alreadyPressed: boolean) => {
    await grantGesture(page);
    await page.ask(node, 'clickInPage', { node, at: aimed.local, click, alreadyPressed });
  };
  if (aimed.isNativeList) {
    await finishInPage(false);
    await landingOf(page, aimed);
    return true;
  }
  try {
    await sendClick(page.tab.id, aimed.point, click);
  } catch (error) {
    if (!(error instanceof Detached)) throw error;
    // The page saw how far the click came, so only the rest is done, and nothing twice.
    noteDebuggerRefused(page);
    await sleep(DETACHED_MS, page.call.signal);
    const landing = await landingOf(page, aimed);
    // A page can hide events from the content script, so an unseen click is made anew only if it was never sent.
    if (landing === 'unseen' && error.wasSent) throw error;
    if (landing === 'pressed' || landing === 'unseen') await finishInPage(landing === 'pressed');
    return landing !== 'stray';
  }
  const landing = await landingOf(page, aimed);
  if (landing === 'unseen')
    throw new PillionError('unknown_outcome', 'The browser sent the click, but the page did not see it arrive.');
  return landing !== 'stray';
}

async function click(page: Page, spot: Spot, how: Click): Promise<void> {
  await waitForBar(page);
  try {
    // A point cannot be aimed again: something else is there now.
    for (let tries = spot.point ? 1 : CLICK_TRIES; tries > 0; tries--) {
      if (await clickOnce(page, spot, how)) return;
      await sleep(REDRAW_MS, page.call.signal);
    }
  } catch (error) {
    // A frame that still expected the click would swallow the person's.
    for (const frameId of framesExpectingClick(page))
      void notifyFrame({ tabId: page.tab.id, frameId }, 'takeLanding', {});
    throw error;
  }
  throw new PillionError(
    'covered',
    'Something else came under the pointer each time, so the click was withheld. Look at the page again.',
  );
}

async function press(page: Page, frameId: number, stroke: Keystroke, forText = false): Promise<boolean> {
  const { tab, call } = page;
  if (!(await page.ask(frameId, 'expectKey', { forText }))) return false;
  const takeKey = () => page.ask(frameId, 'takeKey', {});
  try {
    if (!isAttached(tab.id)) throw new Detached(false);
    await sendKey(tab.id, stroke);
  } catch (error) {
    if (!(error instanceof Detached)) throw error;
    // A password manager adds its frame as a field takes focus. The page knows whether it got the key.
    noteDebuggerRefused(page);
    await sleep(DETACHED_MS, call.signal);
    return (await takeKey()) === 'arrived' || page.ask(frameId, 'pressInPage', { stroke, forText });
  }
  // Only a key that arrived could have taken the page away.
  return !forText || (await takeKey().catch(() => 'arrived')) !== 'swallowed';
}

export function realInput(page: Page): Input {
  const tabId = page.tab.id;
  const pointOf = async ({ node, point }: Spot) => (await aim(page, node, 'hover', point)).point;
  return {
    hover: async (spot) => sendMouse(tabId, { type: 'mouseMoved', ...(await pointOf(spot)) }),
    click: (spot, how) => click(page, spot, how),
    drag: (from, stops) => scoped((ended) => dragReally(page, from, stops, ended)),
    async wheel(spot, { x: deltaX, y: deltaY }) {
      await sendMouse(tabId, { type: 'mouseWheel', ...(await pointOf(spot)), deltaX, deltaY });
      return true;
    },
    press: (frameId, stroke, forText) => press(page, frameId, stroke, forText),
    insert: (_, text) => sendText(tabId, text),
  };
}
