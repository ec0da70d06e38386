import browser from 'webextension-polyfill';
import { onContentEvent } from '../browser/content-events';
import { debuggerEvents, detachAll } from '../browser/debugger';
import { linkStatusChanged } from '../browser/link-status';
import { agentTabs, onClientsChanged } from '../clients/registry';
import { updateBadge } from './badge';
import { notePicked, stillPicking } from './pointing';
import { declineOnClose, showRequest, syncRequestWindows } from './request-windows';
import { requestsChanged } from './requests';
import { rulesChanged, watchRules } from './rules';
import { runState, runStateChanged, setRunState } from './run-state';
import { noteNavigation, notePress } from './takeover';
import { timelineChanged } from './timeline';
import { acceptPort, refreshPages } from './ui-ports';
import { welcomeOnce } from './welcome';

export function startPerson(): void {
  watchRules();
  chrome.runtime.onConnect.addListener(acceptPort);
  // Keeps content scripts away from the rules, in browsers that are new enough.
  chrome.storage.local.setAccessLevel?.({ accessLevel: 'TRUSTED_CONTEXTS' }).catch(() => {});
  void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  browser.runtime.onInstalled.addListener(({ reason }) => reason === 'install' && void welcomeOnce());

  for (const changes of [linkStatusChanged, requestsChanged, rulesChanged, runStateChanged, timelineChanged]) {
    changes.on(refreshPages);
  }
  onClientsChanged(refreshPages);
  browser.tabs.onUpdated.addListener((tabId) => agentTabs(tabId).length > 0 && refreshPages());

  requestsChanged.on(syncRequestWindows);
  browser.windows.onRemoved.addListener((windowId) => void declineOnClose(windowId));
  browser.notifications.onClicked.addListener((id) => void showRequest(id));
  for (const changes of [requestsChanged, runStateChanged]) changes.on(() => void updateBadge());
  void updateBadge();

  // A call that Stop aborted may have been attaching just then.
  debuggerEvents.attached.on(() => void runState().then((state) => (state === 'stopped' ? detachAll() : undefined)));
  debuggerEvents.detached.on(({ reason }) => reason === 'canceled_by_user' && void setRunState('stopped'));

  onContentEvent('pressed', ({ at }, { tabId, frameId }) => notePress(tabId, frameId, at));
  onContentEvent('stillPicking', (_, { tabId }) => stillPicking(tabId));
  onContentEvent('picked', ({ label }, { tabId }) => notePicked(tabId, label));
  browser.webNavigation.onCommitted.addListener(noteNavigation);
}
