import browser from 'webextension-polyfill';
import { onContentEvent } from '../browser/content-events';
import { agentTabs, onClientsChanged } from '../clients/registry';
import { onLoansChanged } from '../person/lending';
import { rulesChanged } from '../person/rules';
import { expectSite, refreshProtection, syncProtection } from './protect';
import { keepLateSubmit } from './traps';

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
  onContentEvent('lateSubmitStopped', ({ subject }, { tabId }) => {
    for (const tab of agentTabs(tabId)) keepLateSubmit(tab, subject);
  });
}
