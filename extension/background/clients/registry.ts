import browser from 'webextension-polyfill';
import type { ClientIdentity } from '#shared/protocol/calls';
import type { PillionError } from '#shared/protocol/errors';
import type { Settings } from '#shared/protocol/settings';
import { Emitter } from '../browser/emitter';
import { linkStatus } from '../browser/link-status';
import { setLoadPhase } from '../browser/loading';
import { Client, type ClientTab, clientsChanged } from './client';
import { forgetSavedClient, loadSavedClients, saveClient } from './saved';

/** How long a client with no connection keeps its tabs. A server that is alive reconnects within seconds. */
const ABSENCE_MS = { resumable: 12 * 60 * 60_000, server: 3 * 60_000 };

const clients = new Map<string, Client>();
let restored: Promise<void> = Promise.resolve();

/** A page that an agent works in has opened another tab. */
export const tabOpened = new Emitter<ClientTab>();

/** Every running call is to end with this error. */
export const callsAborted = new Emitter<PillionError>();

export function startClients(): void {
  restored = loadSavedClients().then((saved) => {
    for (const client of saved) clients.set(client.id, client);
    clientsChanged.emit();
  });
  browser.tabs.onRemoved.addListener(forgetTab);
  browser.tabs.onReplaced.addListener(replaceTab);
  browser.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) => {
    for (const opener of agentTabs(sourceTabId)) {
      const tab = opener.client.adopt(tabId, opener);
      if (/^https?:/.test(url)) setLoadPhase(tabId, 'requested');
      tabOpened.emit(tab);
      void saveClient(tab.client);
    }
  });
}

/** Resolves once the clients that a stopped worker left behind are known again. */
export function clientsRestored(): Promise<void> {
  return restored;
}

function forgetTab(tabId: number): void {
  for (const client of clients.values()) {
    client.tabNames.delete(tabId);
    client.release(tabId);
  }
}

/** A discarded tab comes back under a new id. */
function replaceTab(tabId: number, oldTabId: number): void {
  for (const client of clients.values()) {
    const name = client.tabNames.get(oldTabId);
    if (name) client.tabNames.set(tabId, name);
    if (client.workingTab(oldTabId)) client.adopt(tabId);
  }
  forgetTab(oldTabId);
}

export async function clientFor(identity: ClientIdentity, settings: Settings): Promise<Client> {
  await restored;
  const client = clients.get(identity.id) ?? new Client(identity, settings);
  const isNews = !client.connected;
  clients.set(
    client.id,
    Object.assign(client, {
      name: identity.name,
      settings,
      connected: true,
      lastCallAt: Date.now(),
      seenAt: Date.now(),
    }),
  );
  if (isNews) clientsChanged.emit();
  return client;
}

export async function resumeClient(id: string): Promise<Client | undefined> {
  await restored;
  const client = clients.get(id);
  if (client) client.connected = true;
  clientsChanged.emit();
  return client;
}

export function dropClient(client: Client): void {
  clients.delete(client.id);
  client.leave();
  void forgetSavedClient(client);
  clientsChanged.emit();
}

export function dropAbsentClients(): void {
  for (const client of clients.values()) {
    if (client.connected || !linkStatus().connected) client.seenAt = Date.now();
    else if (Date.now() - client.seenAt > ABSENCE_MS[client.resumable ? 'resumable' : 'server']) dropClient(client);
  }
}

export function allClients(): Client[] {
  return [...clients.values()];
}

export function onClientsChanged(listener: () => void): void {
  clientsChanged.on(listener);
}

export function agentTabs(tabId: number): ClientTab[] {
  return allClients().flatMap((client) => client.workingTab(tabId) ?? []);
}

export function abortAllCalls(error: PillionError): void {
  callsAborted.emit(error);
}
