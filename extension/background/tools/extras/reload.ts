import browser from 'webextension-polyfill';
import { openDialog } from '../../browser/dialogs';
import { loadOf, setLoadPhase } from '../../browser/loading';
import { requestsOf } from '../../browser/requests';
import { untilTab } from '../../browser/watched-tabs';
import type { Client, ClientTab } from '../../clients/client';
import { inTurn } from '../../clients/queue';

const LOAD_MS = 5000;

/** Reloads a client's tabs on a folder that it serves, each in its turn, so that no call sees a page half loaded. */
export async function reloadServedTabs(client: Client, origin: string): Promise<void> {
  const isServed = (url: string) => url.replace('//localhost:', '//127.0.0.1:').startsWith(`${origin}/`);
  await Promise.allSettled(
    client.workingTabs().map((tab) => inTurn(tab.id, tab.released, () => reload(tab, isServed))),
  );
}

async function reload({ id, released }: ClientTab, isServed: (url: string) => boolean): Promise<void> {
  const { url = '' } = await browser.tabs.get(id);
  const wasPosted = requestsOf(id).findLast(({ type }) => type === 'main_frame')?.method === 'POST';
  if (!isServed(url) || wasPosted || openDialog(id)) return;
  setLoadPhase(id, 'asked');
  await browser.tabs.reload(id);
  const isLoaded = () =>
    loadOf(id).phase === 'idle' && requestsOf(id).every(({ url, endedAt }) => endedAt ?? !isServed(url));
  await untilTab(id, () => isLoaded() || !!openDialog(id), LOAD_MS, released);
}
