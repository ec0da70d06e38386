// The person's own use of an agent's tab.
import browser from 'webextension-polyfill';
import { quoteAddress } from '#shared/snapshot/notation';
import { isAgentInput } from '../browser/agent-input';
import { notifyFrame } from '../browser/notify-frame';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { agentTabs, clientsRestored } from '../clients/registry';
import { noteDoneByHand } from './lapsing';
import { lendTab } from './lending';

interface Takeover {
  lastUsedAt: number;
  frames: Set<number>;
  /** The address before the person began. */
  from: Promise<string | undefined>;
}

const personIn = ownedState((_: ClientTab): { takeover?: Takeover } => ({}));

export async function notePress(
  { at, mayCommit }: { at: number; mayCommit: boolean },
  { tabId, frameId }: { tabId: number; frameId: number },
): Promise<'person' | 'agent' | 'unwatched'> {
  await clientsRestored();
  if (agentTabs(tabId).length === 0) return 'unwatched';
  if (isAgentInput(tabId, at)) return 'agent';
  for (const tab of agentTabs(tabId)) {
    const takeover = (personIn(tab).takeover ??= { lastUsedAt: 0, frames: new Set(), from: addressOf(tabId) });
    takeover.lastUsedAt = Date.now();
    takeover.frames.add(frameId);
    lendTab(tab);
    if (mayCommit) noteDoneByHand(tab);
  }
  return 'person';
}

export function noteNavigation(navigation: browser.WebNavigation.OnCommittedDetailsType): void {
  const { tabId, frameId, transitionType, transitionQualifiers } = navigation;
  // A reload and a move through history repeat the qualifiers of the first visit.
  const revisit = transitionType === 'reload' || transitionQualifiers.includes('forward_back');
  if (!revisit && transitionQualifiers.includes('from_address_bar')) {
    for (const tab of agentTabs(tabId)) {
      personIn(tab).takeover = { lastUsedAt: Date.now(), frames: new Set(), from: Promise.resolve(undefined) };
      lendTab(tab);
    }
  }
  // No call will script the new document before the person goes on in it.
  if (agentTabs(tabId).some((tab) => personIn(tab).takeover)) {
    void notifyFrame({ tabId, frameId }, 'watchPerson', {});
  }
}

/** When the person last used the tab, if the agent has not been told yet. */
export function lastUsedAt(tab: ClientTab): number | undefined {
  return personIn(tab).takeover?.lastUsedAt;
}

/** Ends a takeover, and says what the person did. */
export async function handBack(page: Page): Promise<{ report: string; moved: boolean } | undefined> {
  const { takeover } = personIn(page.tab);
  if (!takeover) return undefined;
  personIn(page.tab).takeover = undefined;

  const [from, { url }, frames] = await Promise.all([takeover.from, page.info(), page.frames().catch(() => [])]);
  const blocked = page.call.policy.blockReason(url) !== undefined;
  const used = frames.filter((frame) => takeover.frames.has(frame.frameId) && !frame.blocked && !blocked);
  const touched = await Promise.all(used.map(({ frameId }) => page.ask(frameId, 'takeTouched', {}).catch(() => [])));
  const moved = from !== url;
  const deeds = [...touched.flat(), ...(moved ? [`went to ${blocked ? 'a blocked site' : quoteAddress(url)}`] : [])];
  return { report: `The person used ${page.tab.name}${deeds.length > 0 ? `: ${deeds.join('; ')}` : ''}.`, moved };
}

async function addressOf(tabId: number): Promise<string | undefined> {
  return (await browser.tabs.get(tabId).catch(() => undefined))?.url;
}
