// A debugger session outlives the worker that opened it, and ending it sends whatever it has paused. So the retries of
// refused writes are failed first, and the rules that block later ones are put in place.
import { debuggerEvents, detach, isAttached } from '../browser/debugger';
import { agentTabs, clientsRestored } from '../clients/registry';
import type { PausedRequest } from '../network/interceptor';
import { failOrphanedRequest } from '../network/orphaned-requests';
import { pausedWriteFacts } from './paused-writes';
import { syncProtection } from './protect';
import { refusalOf, refusedRequests } from './refusals';

/** How many of each tab's events are being looked at. */
const underWay = new Map<number, number>();

async function keepRefusals(tabId: number, paused?: PausedRequest): Promise<void> {
  await clientsRestored();
  for (const tab of agentTabs(tabId)) {
    if ((await refusedRequests(tab)).length === 0) continue;
    await syncProtection();
    const facts = paused && pausedWriteFacts(paused);
    if (facts && (await refusalOf(tab, facts))) return failOrphanedRequest(paused);
  }
}

async function end(tabId: number, paused?: PausedRequest): Promise<void> {
  underWay.set(tabId, (underWay.get(tabId) ?? 0) + 1);
  await keepRefusals(tabId, paused).catch(() => {});
  const left = (underWay.get(tabId) ?? 1) - 1;
  if (left > 0) return void underWay.set(tabId, left);
  underWay.delete(tabId);
  // A call may have taken the session over meanwhile.
  if (!isAttached(tabId)) await detach(tabId);
}

export function endOrphanedSessions(): void {
  debuggerEvents.orphaned.on(({ method, params, ...session }) => {
    const paused = method === 'Fetch.requestPaused' ? { ...(params as PausedRequest), session } : undefined;
    void end(session.tabId, paused);
  });
}
