import browser from 'webextension-polyfill';
import { onContentEvent } from '../browser/content-events';
import { debuggerEvents, detachAll } from '../browser/debugger';
import { linkStatusChanged } from '../browser/link-status';
import { agentTabs, allClients, onClientsChanged } from '../clients/registry';
import { restoreLabels } from './agent-labels';
import { updateBadge } from './badge';
import { jobsChanged } from './job-progress';
import { lapseInReleasedTabs, lapseOnNewAddress, lapseOnNewDocument } from './lapsing';
import { lendTabSoon } from './lending';
import { assignToolbarClick, openPanel } from './open-panel';
import { notePicked, resumePicking, stillPicking } from './pointing';
import { recordingChanged } from './recording';
import { declineOnClose, showRequest, syncRequestWindows } from './request-windows';
import { requestsChanged } from './requests';
import { rulesChanged, watchRules } from './rules';
import { runState, runStateChanged, setRunState } from './run-state';
import { sentChanged } from './sent';
import { noteNavigation, notePress } from './takeover';
import { timelineChanged } from './timeline';
import { acceptPort, refreshPages } from './ui-ports';
import { welcomeOnce } from './welcome';

export function startPerson(): void {
  watchRules();
  void restoreLabels();
  // Keeps content scripts away from the rules, in browsers that are new enough.
  chrome.storage.local.setAccessLevel?.({ accessLevel: 'TRUSTED_CONTEXTS' }).catch(() => {});
  startPages();
  startRequests();
  startTakeover();
}

function startPages(): void {
  chrome.runtime.onConnect.addListener(acceptPort);
  assignToolbarClick().catch(() => {});
  chrome.action.onClicked.addListener(({ windowId }) => void openPanel(windowId));
  chrome.runtime.onMessage.addListener((message: unknown, { origin, tab }) => {
    if (message === 'open-panel' && origin === location.origin) void openPanel(tab?.windowId);
    return false;
  });
  browser.runtime.onInstalled.addListener(({ reason }) => reason === 'install' && void welcomeOnce());

  const shown = [
    jobsChanged,
    linkStatusChanged,
    recordingChanged,
    requestsChanged,
    rulesChanged,
    runStateChanged,
    sentChanged,
    timelineChanged,
  ];
  for (const changes of shown) changes.on(refreshPages);
  onClientsChanged(refreshPages);
  browser.tabs.onUpdated.addListener((tabId) => agentTabs(tabId).length > 0 && refreshPages());
  for (const changes of [requestsChanged, runStateChanged]) changes.on(() => void updateBadge());
  void updateBadge();
}

function startRequests(): void {
  requestsChanged.on(syncRequestWindows);
  browser.windows.onRemoved.addListener((windowId) => void declineOnClose(windowId));
  browser.notifications.onClicked.addListener((id) => void showRequest(id));

  onClientsChanged(lapseInReleasedTabs);
  browser.webNavigation.onCommitted.addListener(lapseOnNewDocument);
  browser.webNavigation.onHistoryStateUpdated.addListener(lapseOnNewAddress);
  browser.webNavigation.onReferenceFragmentUpdated.addListener(lapseOnNewAddress);

  onContentEvent('stillPicking', (_, { tabId }) => stillPicking(tabId));
  onContentEvent('picked', ({ label }, { tabId }) => notePicked(tabId, label));
  browser.webNavigation.onCommitted.addListener(resumePicking);
}

function startTakeover(): void {
  // A call that Stop aborted may have been attaching just then.
  debuggerEvents.attached.on(() => void runState().then((state) => (state === 'stopped' ? detachAll() : undefined)));
  debuggerEvents.detached.on(({ reason }) => reason === 'canceled_by_user' && void setRunState('stopped'));

  onContentEvent('pressed', notePress);
  browser.webNavigation.onCommitted.addListener(noteNavigation);
  runStateChanged.on(() => void lendIdleTabs());
  onClientsChanged(() => void lendIdleTabs());
}

/** After Stop, and between the calls of a shell, no agent is at work in a tab. */
async function lendIdleTabs(): Promise<void> {
  const isStopped = (await runState()) === 'stopped';
  for (const client of allClients()) {
    if (!isStopped && (client.connected || !client.resumable)) continue;
    for (const tab of client.workingTabs()) lendTabSoon(tab, isStopped ? 'input' : 'load');
  }
}
