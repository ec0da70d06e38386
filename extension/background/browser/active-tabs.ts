import browser from 'webextension-polyfill';

/** By window: the active tab, then the one before it. */
const recent = new Map<number, [number, number?]>();

/** The focused window, then the one before it. -1 stands for another application. */
let focusedWindows: number[] = [];

export function startActiveTabs(): void {
  browser.windows.onFocusChanged.addListener((windowId) => {
    focusedWindows = [windowId, ...focusedWindows.slice(0, 1)];
  });
  browser.tabs.onActivated.addListener(({ tabId, windowId }) =>
    recent.set(windowId, [tabId, recent.get(windowId)?.[0]]),
  );
  browser.windows.onRemoved.addListener((windowId) => recent.delete(windowId));
  void browser.tabs.query({ active: true }).then((tabs) => {
    for (const { id, windowId } of tabs) {
      if (id !== undefined && windowId !== undefined && !recent.has(windowId)) recent.set(windowId, [id]);
    }
  });
}

/** Returns the person to the tab that they were in before a page opened this one in front of it. */
export async function sendToBackground(tabId: number): Promise<void> {
  const { active, windowId = -1 } = await browser.tabs.get(tabId);
  const previous = recent.get(windowId)?.find((id) => id !== tabId);
  if (active && previous !== undefined) await browser.tabs.update(previous, { active: true });
  const previousWindow = focusedWindows.find((id) => id !== windowId) ?? -1;
  if (previous === undefined && previousWindow >= 0) await browser.windows.update(previousWindow, { focused: true });
}
