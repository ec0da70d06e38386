// What each of the extension's pages shows.
import browser from 'webextension-polyfill';
import type { ClientView, Views } from '#messages/ui';
import { linkStatus } from '../browser/link-status';
import { browserProfile } from '../browser/profile';
import type { Client } from '../clients/client';
import { allClients } from '../clients/registry';
import { openRequests } from './requests';
import { readRules } from './rules';
import { runState } from './run-state';
import { timeline } from './timeline';

const SHOWN_CALLS = 100;

export const views: { [Name in keyof Views]: () => Views[Name] | Promise<Views[Name]> } = {
  panel: async () => ({
    link: linkStatus(),
    run: await runState(),
    profile: (await browserProfile()).name,
    clients: await Promise.all(allClients().map(clientView)),
    requests: openRequests(),
    timeline: (await timeline()).slice(-SHOWN_CALLS),
    rules: await readRules(),
  }),
  welcome: () => ({ link: linkStatus(), clients: allClients().map(({ name }) => name) }),
  request: () => ({ requests: openRequests() }),
};

async function clientView(client: Client): Promise<ClientView> {
  const tabs = client.workingTabs().map(async ({ id, name }) => {
    const { title = '', url = '' } = (await browser.tabs.get(id).catch(() => undefined)) ?? {};
    return { id, name, title, url };
  });
  return { id: client.id, name: client.name, guard: client.settings.guard, tabs: await Promise.all(tabs) };
}
