// One window and one notification for each request that the person has not answered.
import browser from 'webextension-polyfill';
import { hostOf } from '#shared/policy/hosts';
import { answerRequest, type Request, unanswered } from './requests';

const SIZE = { width: 460, height: 580 };
const MARGIN = 24;

/** By request id. A window that could not be opened has none; the badge and the side panel still show its request. */
const windows = new Map<string, Promise<number | undefined>>();

export function syncRequestWindows(): void {
  const open = unanswered();
  for (const request of open) {
    if (windows.has(request.id)) continue;
    windows.set(request.id, openWindow(request.id, request.client.settings.watch === 'follow'));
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
  if (windowId !== undefined) await browser.windows.update(windowId, { focused: true });
  else if (windows.has(id)) windows.set(id, openWindow(id, true));
}

export async function declineOnClose(windowId: number): Promise<void> {
  for (const [id, opened] of windows) if ((await opened) === windowId) answerRequest(id, { choice: 'no' });
}

async function openWindow(id: string, focused: boolean): Promise<number | undefined> {
  const url = browser.runtime.getURL(`extension/ui/request.html#${id}`);
  const corner = await topRightCorner().catch(() => ({}));
  const opened = await browser.windows.create({ url, type: 'popup', focused, ...SIZE }).catch(() => undefined);
  // Placed afterwards: a place that is mostly off screen is refused, and --window-size overrides the size at creation.
  if (opened?.id !== undefined)
    await browser.windows.update(opened.id, { ...SIZE, ...corner, drawAttention: true }).catch(() => {});
  return opened?.id;
}

async function topRightCorner(): Promise<{ left: number; top: number }> {
  const { left = 0, top = 0, width = 0 } = await chrome.windows.getLastFocused({ windowTypes: ['normal'] });
  const stagger = MARGIN * windows.size;
  return { left: left + width - SIZE.width - stagger, top: top + 3 * MARGIN + stagger };
}

/** The system may log a notification or show it on a locked screen, so it holds neither values nor the agent's words. */
async function notify({ id, client, prompt }: Request): Promise<void> {
  await browser.notifications.create(id, {
    type: 'basic',
    iconUrl: browser.runtime.getURL('extension/icons/128.png'),
    title: 'Pillion needs you',
    message:
      prompt.kind === 'approval'
        ? `${client.name} asks to act on ${hostOf(prompt.url) ?? 'a page'}.`
        : `${client.name} asks for your help.`,
  });
}
