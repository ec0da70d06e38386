// Tabs and popups that a page opens while an agent works in it.
import browser from 'webextension-polyfill';
import { maskSecrets } from '#shared/policy/mask';
import { sendToBackground } from '../browser/active-tabs';
import { isAgentInput } from '../browser/agent-input';
import { attach } from '../browser/debugger';
import { loadOf } from '../browser/loading';
import { untilTab } from '../browser/watched-tabs';
import type { Call } from '../clients/call';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { isTabBusy } from '../clients/queue';
import { agentTabs, tabOpened } from '../clients/registry';
import { decorateTab } from '../person/presence';
import { tabLine } from '../view/header';

const TITLE_MS = 3000;

/** The tabs that a tab's page has opened since its last reply. */
const unreportedOf = ownedState((_: ClientTab) => new Set<ClientTab>());

export function startOpenedTabs(): void {
  // A page can bring its own tab to the front, as a leave-page prompt or `window.focus()` does.
  browser.tabs.onActivated.addListener(({ tabId }) => {
    const isBackground = agentTabs(tabId).some(({ client }) => client.settings.watch === 'background');
    if (isBackground && isAgentInput(tabId, Date.now())) sendToBackground(tabId).catch(() => {});
  });
  tabOpened.on((tab) => {
    if (tab.opener) unreportedOf(tab.opener).add(tab);
    // One that the person opened from an agent's tab stays in front of them.
    if (!tab.opener || !isTabBusy(tab.opener.id)) return;
    if (tab.client.settings.watch === 'background') sendToBackground(tab.id).catch(() => {});
    decorateTab(tab);
    void attach(tab.id);
  });
}

/** A tab's line, once it has had a moment to load. Site rules keep a blocked page's title out. */
export async function loadedTabLine(call: Call, tab: ClientTab, ms: number): Promise<string | undefined> {
  const isLoaded = await untilTab(tab.id, () => loadOf(tab.id).phase === 'idle', ms, call.signal);
  const found = await browser.tabs.get(tab.id).catch(() => undefined);
  if (!found) return undefined;
  const { failure } = loadOf(tab.id);
  const url = failure?.url ?? (found.pendingUrl || found.url || '');
  const blocked = /^https?:/.test(url) && call.policy.blockReason(url);
  if (blocked) return `${tab.name} blocked: ${blocked}`;
  const state = failure ? ` · failed (${failure.error})` : isLoaded ? '' : ' · loading';
  const masked = (text: string) => maskSecrets(text, call.settings.secrets);
  const title = failure || found.pendingUrl ? '' : (found.title ?? '');
  return tabLine(tab.name, { title: masked(title), url: masked(url) }) + state;
}

export async function openedTabLines({ call, tab }: Page): Promise<string[]> {
  const opened = [...unreportedOf(tab)].filter(({ released }) => !released.aborted);
  unreportedOf(tab).clear();
  const patience = Math.min(TITLE_MS, call.deadline - Date.now() - 1000);
  const lines = await Promise.all(opened.map((each) => loadedTabLine(call, each, patience)));
  return lines.flatMap((line) => (line ? `new tab: ${line}` : []));
}
