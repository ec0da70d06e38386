// One window and one notification for each request that the person has not answered.
import browser from 'webextension-polyfill';
import { labelOf } from './agent-labels';
import { headlineOf } from './request-words';
import { answerRequest, type PersonRequest, unanswered } from './requests';

const SIZE = { width: 480, height: 680 };
/** For a table of rows. */
const JOB_WIDTH = 720;
const MARGIN = 24;
const SIDE_PANEL_WIDTH = 400;

/** By request id. A window that could not be opened has none; the badge and the side panel still show its request. */
const windows = new Map<string, Promise<number | undefined>>();

export function syncRequestWindows(): void {
  const open = unanswered();
  for (const request of open) {
    if (windows.has(request.id)) continue;
    windows.set(request.id, openWindow(request, request.client.settings.watch === 'follow'));
    notify(request).catch(() => {});
  }
  for (const [id, opened] of windows) {
    if (open.some((request) => request.id === id)) continue;
    windows.delete(id);
    void Promise.allSettled([
      browser.notifications.clear(id),
      opened.then(async (windowId) => windowId !== undefined && browser.windows.remove(windowId)),
    ]);
  }
}

export async function showRequest(id: string): Promise<void> {
  const windowId = await windows.get(id);
  const request = unanswered().find((open) => open.id === id);
  if (windowId !== undefined) await browser.windows.update(windowId, { focused: true });
  else if (request) windows.set(id, openWindow(request, true));
}

export async function declineOnClose(windowId: number): Promise<void> {
  for (const [id, opened] of windows) if ((await opened) === windowId) answerRequest(id, { choice: 'no' });
}

async function openWindow({ id, prompt }: PersonRequest, focused: boolean): Promise<number | undefined> {
  const url = browser.runtime.getURL(`extension/ui/request.html#${id}`);
  const size = prompt.kind === 'job' ? { ...SIZE, width: JOB_WIDTH } : SIZE;
  const position = await positionFor(size.width).catch(() => ({}));
  const opened = await browser.windows.create({ url, type: 'popup', focused, ...size }).catch(() => undefined);
  // Placed afterwards: a place that is mostly off screen is refused, and --window-size overrides the size at creation.
  if (opened?.id !== undefined)
    await browser.windows.update(opened.id, { ...size, ...position, drawAttention: true }).catch(() => {});
  return opened?.id;
}

/** Over the middle of the browser's window, since the side panel with Pause and Stop can be at either edge. */
async function positionFor(ownWidth: number): Promise<{ left: number; top: number }> {
  const { left = 0, top = 0, width = 0 } = await chrome.windows.getLastFocused({ windowTypes: ['normal'] });
  const stagger = MARGIN * (windows.size - 1);
  const centred = (width - ownWidth) / 2;
  const clearOfPanel = Math.max(0, Math.min(centred, width - ownWidth - SIDE_PANEL_WIDTH) - stagger);
  return { left: Math.round(left + clearOfPanel), top: top + 4 * MARGIN + stagger };
}

/** The system may log a notification or show it on a locked screen, so it holds neither values nor the agent's words. */
async function notify({ id, client, prompt }: PersonRequest): Promise<void> {
  await browser.notifications.create(id, {
    type: 'basic',
    iconUrl: browser.runtime.getURL('extension/icons/128.png'),
    title: 'Pillion needs you',
    message: `${labelOf(client).name} ${headlineOf(prompt)}.`,
  });
}
