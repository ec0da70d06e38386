// Clients outlive a stopped worker in session storage, which the browser empties when it restarts.
import browser from 'webextension-polyfill';
import type { ClientIdentity, Counters } from '#shared/protocol/calls';
import type { Settings } from '#shared/protocol/settings';
import type { NodeId } from '#shared/snapshot/marks';
import { Client } from './client';
import { Refs } from './refs';

interface SavedClient {
  identity: ClientIdentity;
  settings: Settings;
  counters: Counters;
  defaultTab?: string;
  tabNames: [number, string][];
  working: number[];
}

const savedRevisions = new WeakMap<Refs, number>();

export async function saveClient(client: Client): Promise<void> {
  if (client.left.aborted) return;
  const { id, name, resumable, settings, counters, defaultTab, refs } = client;
  const saved: SavedClient = {
    identity: { id, name, resumable },
    settings: { ...settings, secrets: [] },
    counters,
    defaultTab,
    tabNames: [...client.tabNames],
    working: client.workingTabs().map((tab) => tab.id),
  };
  await browser.storage.session.set({ [`client:${id}`]: saved });
  if (savedRevisions.get(refs) === refs.revision) return;
  savedRevisions.set(refs, refs.revision);
  // Past the storage quota, refs merely go stale with the worker.
  await browser.storage.session.set({ [`refs:${id}`]: JSON.stringify(refs.entries()) }).catch(() => {});
}

export async function forgetSavedClient({ id }: Client): Promise<void> {
  await browser.storage.session.remove([`client:${id}`, `refs:${id}`]);
}

export async function loadSavedClients(): Promise<Client[]> {
  const [everything, tabs] = await Promise.all([browser.storage.session.get(null), browser.tabs.query({})]);
  const open = new Set(tabs.map(({ id }) => id));
  return Object.keys(everything)
    .filter((key) => key.startsWith('client:'))
    .map((key) => {
      const saved = everything[key] as SavedClient;
      const client = new Client(saved.identity, saved.settings);
      const refs = everything[`refs:${client.id}`];
      if (typeof refs === 'string') client.refs = new Refs(JSON.parse(refs) as [number, NodeId][]);
      client.raiseCounters(saved.counters);
      client.defaultTab = saved.defaultTab;
      for (const [tabId, name] of saved.tabNames) if (open.has(tabId)) client.tabNames.set(tabId, name);
      for (const tabId of saved.working) if (open.has(tabId)) client.adopt(tabId);
      return client;
    });
}
