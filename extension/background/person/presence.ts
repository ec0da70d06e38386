// The cursor that shows where the agent is working. It is decoration: nothing here may fail or delay a step.
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { sleep } from '../browser/time';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { agentTabs } from '../clients/registry';

export { decorateTab } from './tab-group';

const GLIDE_MS = 200;

interface Overlay {
  /** The frame that the cursor was last sent to. */
  frameId?: number;
  /** How many pictures are being taken. */
  hiders: number;
  /** The target that the cursor is to go to next. */
  latest?: NodeId;
  drawnAt: number;
}

const overlayOf = ownedState((_: ClientTab): Overlay => ({ hiders: 0, drawnAt: 0 }));

/** The caption is the verb and the element's name. */
export function showTarget(page: Page, node: NodeId, verb: string): void {
  draw(page, node, verb).catch(() => {});
}

async function draw(page: Page, node: NodeId, verb: string): Promise<void> {
  const overlay = overlayOf(page.tab);
  // Fields are set faster than an eye could follow, and each frame drawn would slow them, so some are skipped.
  overlay.latest = node;
  const early = overlay.drawnAt + GLIDE_MS - Date.now();
  if (early > 0) await sleep(early);
  if (overlay.latest !== node) return;
  overlay.drawnAt = Date.now();
  if (!(await page.info()).active || overlay.hiders > 0) return;
  const { frameId } = homeOf(node);
  if (overlay.frameId !== frameId) void clear(page, overlay);
  overlay.frameId = frameId;
  await page.ask(node, 'pointAt', { node, verb });
}

async function clear(page: Page, overlay: Overlay): Promise<void> {
  const { frameId } = overlay;
  overlay.frameId = undefined;
  if (frameId !== undefined) await page.ask(frameId, 'clearOverlay', {}).catch(() => {});
}

export async function withOverlayHidden<T>(page: Page, run: () => Promise<T>): Promise<T> {
  // Another client may be at work in the same tab.
  const shown = agentTabs(page.tab.id).map(overlayOf);
  for (const overlay of shown) overlay.hiders++;
  try {
    await Promise.all(shown.map((overlay) => clear(page, overlay)));
    return await run();
  } finally {
    for (const overlay of shown) overlay.hiders--;
  }
}
