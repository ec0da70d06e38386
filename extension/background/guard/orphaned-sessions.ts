// A debugger session outlives the worker that opened it, and ending it sends whatever it has paused. So the retries of
// refused writes are failed first, and the rules that block later ones are put in place.
import type { Protocol } from 'devtools-protocol';
import { debuggerEvents, detach, isAttached } from '../browser/debugger';
import { agentTabs, clientsRestored } from '../clients/registry';
import type { Session } from '../network/sessions';
import { pausedWriteFacts } from './paused-writes';
import { syncProtection } from './protect';
import { refusalOf, refusedRequests } from './refusals';

/** How many of each tab's events are being looked at. */
const underWay = new Map<number, number>();

async function keepRefusals(session: Session, event?: Protocol.Fetch.RequestPausedEvent): Promise<void> {
  await clientsRestored();
  for (const tab of agentTabs(session.tabId)) {
    if ((await refusedRequests(tab)).length === 0) continue;
    const facts = event && pausedWriteFacts({ ...event, session });
    const isRefused = facts && (await refusalOf(tab, facts));
    await syncProtection();
    if (isRefused)
      await chrome.debugger.sendCommand(session, 'Fetch.failRequest', {
        requestId: event.requestId,
        errorReason: facts.isNavigation ? 'Aborted' : 'Failed',
      });
  }
}

async function end(session: Session, event?: Protocol.Fetch.RequestPausedEvent): Promise<void> {
  const { tabId } = session;
  underWay.set(tabId, (underWay.get(tabId) ?? 0) + 1);
  await keepRefusals(session, event).catch(() => {});
  const left = (underWay.get(tabId) ?? 1) - 1;
  if (left > 0) return void underWay.set(tabId, left);
  underWay.delete(tabId);
  // A call may have taken the session over meanwhile.
  if (!isAttached(tabId)) await detach(tabId);
}

export function endOrphanedSessions(): void {
  debuggerEvents.orphaned.on(({ method, params, ...session }) => {
    void end(session, method === 'Fetch.requestPaused' ? (params as Protocol.Fetch.RequestPausedEvent) : undefined);
  });
}
