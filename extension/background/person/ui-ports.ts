// The only way in for an answer, a rule or Resume.
import type { Command, Update, Views } from '#messages/ui';
import { messageOf } from '#shared/protocol/errors';
import { runCommand } from './commands';
import { hasRunningCall } from './timeline';
import { views } from './views';

const REFRESH_MS = 80;
const PROGRESS_MS = 250;

const pages = new Map<chrome.runtime.Port, { name: keyof Views; lastView?: object; lastSent?: string }>();
let refresh: ReturnType<typeof setTimeout> | undefined;

const isView = (name: string): name is keyof Views => Object.hasOwn(views, name);

export function acceptPort(port: chrome.runtime.Port): void {
  // A content script can open a port too, from inside a page's process. The browser vouches for the origin.
  if (port.sender?.origin !== location.origin || !isView(port.name)) return port.disconnect();
  pages.set(port, { name: port.name });
  port.onDisconnect.addListener(() => pages.delete(port));
  port.onMessage.addListener((command: Command) => {
    runCommand(command).then(refreshPages, (error: unknown) => post(port, { problem: messageOf(error) }));
  });
  void update(port);
}

export function refreshPages(): void {
  refreshIn(REFRESH_MS);
}

function refreshIn(ms: number): void {
  if (pages.size === 0) return;
  refresh ??= setTimeout(() => {
    refresh = undefined;
    for (const port of pages.keys()) void update(port);
  }, ms);
}

async function update(port: chrome.runtime.Port): Promise<void> {
  const page = pages.get(port);
  if (!page) return;
  try {
    const view = await views[page.name](new URL(port.sender?.url ?? location.href).hash.slice(1));
    if (view === page.lastView) return;
    page.lastView = view;
    const json = JSON.stringify(view);
    if (json !== page.lastSent) post(port, { view });
    page.lastSent = json;
    // A running call's steps change with no event.
    if (page.name === 'panel' && hasRunningCall()) refreshIn(PROGRESS_MS);
  } catch (error) {
    post(port, { problem: messageOf(error) });
  }
}

function post(port: chrome.runtime.Port, message: Update<Views[keyof Views]>): void {
  if (pages.has(port)) port.postMessage(message);
}
