// Record and Save in the side panel.
import browser from 'webextension-polyfill';
import { saveRecording, startRecording } from './recording';

let savedName: string | undefined;

export function lastSavedFlow(): string | undefined {
  return savedName;
}

/** In the tab in front. Where that is the panel itself, in the web page that the person was last in. */
export async function recordInFrontTab(): Promise<void> {
  const tabs = await browser.tabs.query({ lastFocusedWindow: true });
  const front = tabs.find(({ active }) => active);
  const [latest] = tabs
    .filter(({ url = '' }) => /^https?:/.test(url))
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  const tab = front?.url?.startsWith(browser.runtime.getURL('extension/ui/panel.html')) ? latest : front;
  if (tab?.id === undefined) throw new Error('Open the web page where the task starts, then press Record.');
  savedName = undefined;
  await startRecording(tab.id);
  await browser.tabs.update(tab.id, { active: true });
}

export async function saveFlow(name: string): Promise<void> {
  await saveRecording(name);
  savedName = name;
}
