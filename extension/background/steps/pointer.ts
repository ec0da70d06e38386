import type { Aim, AimIntent, Click, Landing, Point } from '#messages/act';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { DocumentGone } from '../browser/content-script';
import { attachedAt, Detached } from '../browser/debugger';
import { sendClick, sendMouse } from '../browser/real-input';
import { poll, sleep } from '../browser/time';
import type { Page } from '../clients/page';
import { ownersOf } from '../targets/geometry';
import { grantGesture, hasRealButtons, hasRealInput, noteDebuggerRefused } from './input-mode';

export const PLAIN_CLICK: Click = { button: 'left', count: 1, modifiers: [] };

/** How long a cover may take to fade, or a button to be enabled. */
const OBSTACLE_MS = 1200;
/** The debugger's bar slides in for this long after attaching, and moves the page. */
const BAR_MS = 400;
/** The browser routes a click into a frame by what it last drew. */
const REDRAW_MS = 60;
const CLICK_TRIES = 4;

export interface Aimed {
  /** In the top viewport. */
  point: Point;
  /** In the viewport of the node's own frame. */
  local: Point;
  submits: boolean;
  /** A real click would open the system's own list, which is no part of the page. */
  isNativeList?: boolean;
  /** The node's frame, then those around it. */
  frameIds: number[];
}

async function aimOnce(
  page: Page,
  node: NodeId,
  intent: AimIntent,
  at?: Point,
): Promise<Aimed | Extract<Aim, { obstacle: unknown }>> {
  const owners = await ownersOf(page, homeOf(node).frameId);
  const own = await page.ask(node, 'aim', { node, at, intent });
  if ('obstacle' in own) return own;
  let { point, scrolled } = own;
  for (const owner of owners) {
    if (scrolled) await sleep(REDRAW_MS, page.call.signal);
    const outer = await page.ask(owner, 'aimThrough', { node: owner, point, intent });
    if ('obstacle' in outer) return outer;
    ({ point, scrolled } = outer);
  }
  if (scrolled && owners.length > 0) await sleep(REDRAW_MS, page.call.signal);
  return {
    point,
    local: own.point,
    submits: own.submits,
    isNativeList: own.isNativeList,
    frameIds: [node, ...owners].map((each) => homeOf(each).frameId),
  };
}

/** Scrolls to the node and finds where the pointer reaches it, waiting a moment for whatever is in the way. */
export async function aim(page: Page, node: NodeId, intent: AimIntent, at?: Point): Promise<Aimed> {
  let mayHover = intent === 'check' || intent === 'click';
  const aimed = await poll(
    async (isLast) => {
      const result = await aimOnce(page, node, intent, at).catch((error: unknown) => {
        throw error instanceof DocumentGone
          ? new PillionError('stale_ref', 'The page navigated before the pointer reached it. Nothing was clicked.')
          : error;
      });
      if (!('obstacle' in result)) return result;
      if (isLast) throw new PillionError(result.obstacle.code, result.obstacle.message);
      if (mayHover && result.hoverFirst) await hoverIfPossible(page, result.hoverFirst);
      mayHover = false;
      return undefined;
    },
    OBSTACLE_MS,
    page.call.signal,
  );
  if (!aimed) throw new PillionError('covered', 'The pointer cannot reach it.');
  return aimed;
}

async function moveTo(page: Page, node: NodeId, { point, local }: Aimed): Promise<void> {
  if (await hasRealInput(page)) await sendMouse(page.tab.id, { type: 'mouseMoved', ...point });
  else await page.ask(node, 'hoverInPage', { node, at: local });
}

export async function hoverNode(page: Page, node: NodeId, at?: Point): Promise<void> {
  await moveTo(page, node, await aim(page, node, 'hover', at));
}

export async function hoverIfPossible(page: Page, node: NodeId): Promise<void> {
  const aimed = await aimOnce(page, node, 'hover');
  if (!('obstacle' in aimed)) await moveTo(page, node, aimed);
}

export async function waitForBar(page: Page): Promise<void> {
  const left = (attachedAt(page.tab.id) ?? 0) + BAR_MS - Date.now();
  if (left > 0 && (await page.info()).active) await sleep(left, page.call.signal);
}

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

async function clickInPage(page: Page, node: NodeId, at: Point, click: Click, alreadyPressed = false): Promise<void> {
  await grantGesture(page);
  await page.ask(node, 'clickInPage', { node, at, click, alreadyPressed });
}

/** Gives false when the page moved under the pointer, and the click was swallowed. */
async function clickReally(page: Page, node: NodeId, click: Click, at?: Point): Promise<boolean> {
  const aimed = await aim(page, node, 'click', at);
  if (aimed.isNativeList)
    return clickInPage(page, node, aimed.local, click)
      .then(() => landingOf(page, aimed))
      .then(() => true);
  try {
    await sendClick(page.tab.id, aimed.point, click);
  } catch (error) {
    if (!(error instanceof Detached)) throw error;
    // The page saw how far the click came, so only the rest is done, and nothing twice.
    noteDebuggerRefused(page);
    await sleep(150, page.call.signal);
    const landing = await landingOf(page, aimed);

    // A page can hide events from the content script, so an unseen click is made anew only if it was never sent.
    if (landing === 'unseen' && error.wasSent) throw error;
    if (landing === 'pressed' || landing === 'unseen')
      await clickInPage(page, node, aimed.local, click, landing === 'pressed');
    return landing !== 'stray';
  }
  const landing = await landingOf(page, aimed);
  if (landing === 'unseen')
    throw new PillionError('unknown_outcome', 'The browser sent the click, but the page did not see it arrive.');
  return landing !== 'stray';
}

/** The guard is the caller's concern. */
export async function clickNode(page: Page, node: NodeId, click = PLAIN_CLICK, at?: Point): Promise<void> {
  for (let tries = 0; tries < CLICK_TRIES; tries++) {
    if (!(await hasRealButtons(page)))
      return clickInPage(page, node, (await aim(page, node, 'check', at)).local, click);
    await waitForBar(page);
    if (await clickReally(page, node, click, at)) return;
    // A point cannot be aimed again: something else is there now.
    if (at) break;
    await sleep(REDRAW_MS, page.call.signal);
  }
  throw new PillionError(
    'covered',
    'Something else came under the pointer each time, so the click was withheld. Look at the page again.',
  );
}
