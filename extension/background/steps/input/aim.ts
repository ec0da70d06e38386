// Finding the point in the top viewport at which the pointer reaches an element, through any frames around it.
import type { Aim, AimIntent, Point } from '#messages/act';
import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { DocumentGone } from '../../browser/content-script';
import { attachedAt, isAttached } from '../../browser/debugger';
import { sendMouse } from '../../browser/real-input';
import { poll, sleep } from '../../browser/time';
import { ownedState } from '../../clients/owner';
import type { Page } from '../../clients/page';
import { ownersOf } from '../../targets/geometry';

/** How long a cover may take to fade, or a button to be enabled. */
const OBSTACLE_MS = 1200;
/** The debugger's bar slides in for this long after attaching, and moves the page. */
const BAR_MS = 400;
/** The browser routes a click into a frame by what it last drew. */
export const REDRAW_MS = 60;

/** The frames that an operation has told to expect a click. */
export const framesExpectingClick = ownedState((_: Page) => new Set<number>());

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
  const frameIds = [node, ...owners].map((each) => homeOf(each).frameId);
  if (intent === 'click') for (const frameId of frameIds) framesExpectingClick(page).add(frameId);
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
    frameIds,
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

/** Hovers something to bring out a control, unless it is out of reach itself. */
export async function hoverIfPossible(page: Page, node: NodeId): Promise<void> {
  const aimed = await aimOnce(page, node, 'hover');
  if ('obstacle' in aimed) return;
  if (isAttached(page.tab.id)) await sendMouse(page.tab.id, { type: 'mouseMoved', ...aimed.point });
  else await page.ask(node, 'hoverInPage', { node, at: aimed.local });
}

export async function waitForBar(page: Page): Promise<void> {
  const left = (attachedAt(page.tab.id) ?? 0) + BAR_MS - Date.now();
  if (left > 0 && (await page.info()).active) await sleep(left, page.call.signal);
}
