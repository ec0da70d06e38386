import browser from 'webextension-polyfill';
import { debuggerEvents } from '../browser/debugger';
import { agentTabs, onClientsChanged } from '../clients/registry';
import { onLoansChanged } from '../person/lending';
import { rulesChanged } from '../person/rules';
import { dropHold } from './holds';
import { screenHookedWrites } from './hooked-writes';
import { endOrphanedSessions } from './orphaned-sessions';
import { screenPausedWrites } from './paused-writes';
import { expectSite, refreshProtection, syncProtection } from './protect';

export function startGuard(): void {
  // Until the clients of a stopped worker are known again, a refresh would lift their rules.
  let areClientsKnown = false;
  onClientsChanged(() => {
    areClientsKnown = true;
    refreshProtection();
  });
  onLoansChanged(syncProtection);
  rulesChanged.on(() => areClientsKnown && refreshProtection());
  browser.webNavigation.onBeforeNavigate.addListener(({ tabId, url }) => {
    const newTo = agentTabs(tabId).filter(({ client }) => expectSite(client, url));
    if (newTo.length > 0) refreshProtection();
  });
  screenPausedWrites();
  screenHookedWrites();
  endOrphanedSessions();
  debuggerEvents.detached.on(({ tabId }) => {
    for (const tab of agentTabs(tabId)) dropHold(tab);
    if (areClientsKnown) refreshProtection();
  });
  debuggerEvents.attached.on(() => areClientsKnown && refreshProtection());
}
