// Finds out whether a tab's site has workers that serve all its tabs. To hear their requests is to hear those of the
// person's tabs too, so that is put off until there is one.
import { hostOf } from '#shared/policy/hosts';
import { isAttached } from '../browser/debugger';
import { loadOf } from '../browser/loading';
import { hearSiteWorkers } from '../browser/requests';
import { setUpEachSession } from './sessions';

export function startSiteWorkers(): void {
  setUpEachSession(async ({ tabId, isServiceWorker }) => isServiceWorker && hearSiteWorkers(tabId));
}

/** For before a step. A shared worker gets no session, and with the debugger refused, no worker does. */
export async function expectSiteWorkers(tabId: number): Promise<void> {
  const host = hostOf(loadOf(tabId).committedUrl ?? '');
  const isSites = ({ type, url }: chrome.debugger.TargetInfo) =>
    type === 'worker' && host !== undefined && hostOf(url) === host;
  if (!isAttached(tabId) || (await chrome.debugger.getTargets()).some(isSites)) hearSiteWorkers(tabId);
}
