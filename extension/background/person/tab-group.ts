// A group for each client's tabs. Nothing depends on it: a pop-up cannot be grouped, nor can any tab during a drag.
import type { AgentLabel } from '#messages/timeline';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import { labelOf } from './agent-labels';

const NO_GROUP = -1;

const stateOf = ownedState((_: ClientTab) => ({ isDecorated: false }));
/** One change at a time, so that tabs opened together share a group. */
let queue: Promise<unknown> = Promise.resolve();

function enqueue(change: () => Promise<void>): void {
  queue = queue.then(change).catch(() => {});
}

export function decorateTab(tab: ClientTab): void {
  if (stateOf(tab).isDecorated || tab.released.aborted) return;
  stateOf(tab).isDecorated = true;
  const { number, colour } = labelOf(tab.client);
  // The browser cuts off the end of a title, so the number goes near its start.
  const title = `Pillion${number > 1 ? ` ${number}` : ''} · ${tab.client.name}`;
  enqueue(() => join(tab.id, title, colour));
  tab.defer(() => enqueue(() => ungroup(tab.id, title)));
}

async function join(tabId: number, title: string, color: AgentLabel['colour']): Promise<void> {
  const { windowId, groupId, pinned } = await chrome.tabs.get(tabId);
  // The person's own arrangement stays as it is.
  if (pinned || groupId !== NO_GROUP) return;
  const group = (await chrome.tabGroups.query({ windowId })).find((other) => other.title === title);
  const place = group ? { groupId: group.id } : { createProperties: { windowId } };
  const joined = await chrome.tabs.group({ tabIds: tabId, ...place });
  if (!group) await chrome.tabGroups.update(joined, { title, color });
}

async function ungroup(tabId: number, title: string): Promise<void> {
  const { groupId } = await chrome.tabs.get(tabId);
  if (groupId !== NO_GROUP && (await chrome.tabGroups.get(groupId)).title === title) await chrome.tabs.ungroup(tabId);
}
