// Which downloads an agent caused, and so may read and upload. One that the person started in its tab is theirs.
import browser from 'webextension-polyfill';
import { downloadBegan } from '../browser/downloads';
import type { Client } from '../clients/client';
import { ownedState } from '../clients/owner';
import { agentTabs } from '../clients/registry';
import { lastUsedAt } from './takeover';

const MOST_KEPT = 1000;

/** In session storage, so that the list outlasts a stopped worker. */
const listOf = ownedState((client: Client) => {
  const key = `downloads:${client.id}`;
  client.defer(() => browser.storage.session.remove(key));
  return { key, ids: browser.storage.session.get(key).then((stored) => (stored[key] ?? []) as number[]) };
});

async function add(client: Client, id: number): Promise<void> {
  const list = listOf(client);
  list.ids = list.ids.then((ids) => [...ids, id].slice(-MOST_KEPT));
  const ids = await list.ids;
  if (!client.ended.aborted) await browser.storage.session.set({ [list.key]: ids });
}

export function startOwnDownloads(): void {
  downloadBegan.on(({ tabId, id }) => {
    for (const tab of agentTabs(tabId)) {
      // A link that opens in a new tab downloads there.
      const isPersons = [tab, tab.opener].some((each) => each && lastUsedAt(each) !== undefined);
      if (!isPersons) void add(tab.client, id);
    }
  });
}

/** The browser's ids of them. */
export function ownDownloads(client: Client): Promise<number[]> {
  return listOf(client).ids;
}
