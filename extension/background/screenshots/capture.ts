// Gets pixels from the browser.
import browser from 'webextension-polyfill';
import type { Rect, Screen } from '#messages/read';
import { hasCode, messageOf, PillionError } from '#shared/protocol/errors';
import { isAttached, refusalReason, send } from '../browser/debugger';
import { abortable, sleep, within } from '../browser/time';
import type { Page } from '../clients/page';

export interface Capture {
  bitmap: ImageBitmap;
  /** What the bitmap shows, in CSS pixels from the viewport's corner. */
  area: Rect;
}

/** Without the debugger, the browser allows two captures in a second, counted from the first of them. */
const QUOTA_MS = 1050;
const VISIBLE_TAB_MS = 5000;

export async function captureViewport(page: Page, { visible, pixelRatio }: Screen): Promise<Capture> {
  const bitmap = await decode((await withDebugger(page)) ?? (await withoutDebugger(page)));
  // The debugger's bar may have changed the viewport's height since it was measured; the pixel ratio holds.
  return { bitmap, area: { ...visible, width: bitmap.width / pixelRatio, height: bitmap.height / pixelRatio } };
}

/** An area that reaches outside the viewport, at `scale` image pixels for one CSS pixel. */
export async function captureBeyond(page: Page, screen: Screen, area: Rect, scale: number): Promise<Capture> {
  // A clip is measured from the document's corner, in CSS pixels times the zoom.
  const zoom = await browser.tabs.getZoom(page.tab.id);
  const clip = {
    x: (area.x - screen.document.x) * zoom,
    y: (area.y - screen.document.y) * zoom,
    width: area.width * zoom,
    height: area.height * zoom,
    scale: scale / screen.deviceRatio,
  };
  const shot = send(page.tab.id, 'Page.captureScreenshot', {
    clip,
    captureBeyondViewport: true,
    optimizeForSpeed: true,
  });
  return { bitmap: await decode((await abortable(shot, page.call.signal)).data), area };
}

async function withDebugger({ tab, call }: Page): Promise<string | undefined> {
  if (!isAttached(tab.id)) return undefined;
  try {
    return (await abortable(send(tab.id, 'Page.captureScreenshot', { optimizeForSpeed: true }), call.signal)).data;
  } catch (error) {
    if (hasCode(error, 'unsupported', 'unknown_outcome')) return undefined;
    throw error;
  }
}

async function withoutDebugger(page: Page, mayRetry = true): Promise<string> {
  const { signal } = page.call;
  const { active, windowId } = await page.info();
  try {
    const url =
      active && (await within(browser.tabs.captureVisibleTab(windowId, { format: 'png' }), VISIBLE_TAB_MS, signal));
    // Had the person changed tabs meanwhile, the picture would be of theirs.
    if (url && (await page.info()).active) return url.slice(url.indexOf(',') + 1);
  } catch (error) {
    signal.throwIfAborted();
    if (mayRetry && /quota/i.test(messageOf(error)))
      return sleep(QUOTA_MS, signal).then(() => withoutDebugger(page, false));
  }
  throw new PillionError(
    'unsupported',
    `The browser refuses its debugger in ${page.tab.name} (${refusalReason(page.tab.id)}), and without it only a tab on show can be pictured. Ask the person to bring the tab to the front, or use snapshot.`,
  );
}

async function decode(png: string): Promise<ImageBitmap> {
  const binary = atob(png);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return createImageBitmap(new Blob([bytes]));
}
