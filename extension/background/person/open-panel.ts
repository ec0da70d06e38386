// Some browsers have no side panel, or have its API and draw nothing. Resume is in the panel, so it must open somewhere.
import browser from 'webextension-polyfill';
import { z } from '#shared/zod';
import { stored } from '../browser/stored';
import { poll } from '../browser/time';

const APPEAR_MS = 3000;

const hasShownSidePanel = stored<boolean>('side-panel', 1, z.boolean(), false);

const panelUrl = () => browser.runtime.getURL('extension/ui/panel.html');

/** The browser's own handling also closes the panel, but has no fallback. It gets the click once a panel has been seen. */
export async function assignToolbarClick(): Promise<void> {
  await chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: await hasShownSidePanel.read() });
}

async function isSidePanelOpen(): Promise<true | undefined> {
  return (await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length > 0 || undefined;
}

async function openPanelTab(): Promise<void> {
  const [known] = await browser.tabs.query({ url: panelUrl() });
  if (known?.id === undefined) {
    await browser.tabs.create({ url: panelUrl() });
    return;
  }
  await browser.tabs.update(known.id, { active: true });
  if (known.windowId !== undefined) await browser.windows.update(known.windowId, { focused: true });
}

/** The browser opens its side panel only in the same turn as the person's click or key, so nothing is awaited first. */
async function openSidePanel(windowId: number): Promise<boolean> {
  const opening = chrome.sidePanel.open({ windowId });
  const appearing = poll(isSidePanelOpen, APPEAR_MS, AbortSignal.timeout(2 * APPEAR_MS));
  return (await Promise.race([appearing, opening.then(() => appearing)])) === true;
}

export async function openPanel(windowId: number | undefined): Promise<void> {
  const isOpen = windowId !== undefined && (await openSidePanel(windowId).catch(() => false));
  if (!isOpen) return openPanelTab();
  await hasShownSidePanel.write(true);
  await assignToolbarClick();
}
