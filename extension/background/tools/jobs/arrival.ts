import { loadOf } from '../../browser/loading';
import type { Client } from '../../clients/client';
import { ownedState } from '../../clients/owner';

const sitesSeenBy = ownedState<Client, Set<string>>(() => new Set());

/** The host of the client's tab, the first time that a call ends there. The server then names that site's flows. */
export function newSiteOf(client: Client): string | undefined {
  const tab = client.workingTabs().find(({ name }) => name === client.defaultTab);
  const url = tab && loadOf(tab.id).committedUrl;
  const site = url?.startsWith('http') ? new URL(url).host : undefined;
  if (!site || sitesSeenBy(client).has(site)) return undefined;
  sitesSeenBy(client).add(site);
  return site;
}
