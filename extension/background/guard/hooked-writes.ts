// Puts to the guard the writes that hooks in the page keep back: socket messages, and all others when the debugger is
// refused.
import type { HookedWrite } from '#messages/page-world';
import { operationOf, type WriteFacts } from '#shared/policy/operations';
import { onContentEvent } from '../browser/content-events';
import { notifyFrame } from '../browser/notify-frame';
import { type RequestRecord, requestsOf } from '../browser/requests';
import { untilTab } from '../browser/watched-tabs';
import { agentTabs } from '../clients/registry';
import { askFrameGuard } from './frame-guard';
import { isThirdParty } from './paused-writes';
import { noteUnprompted } from './routines';
import { screenWrite } from './screening';

const LOG_MS = 1000;

function factsOf(tabId: number, { method, url: address, body, isNavigation }: HookedWrite): WriteFacts {
  const url = address.replace(/^ws/, 'http');
  const outgoing = { method, url, body };
  // A socket's headers are not known here, so it cannot be told from an anonymous report to another site.
  return {
    ...outgoing,
    operation: operationOf(outgoing),
    isNavigation,
    isThirdParty: method !== 'WS' && isThirdParty(tabId, url),
    headers: { 'content-type': 'json' },
  };
}

function recordOf({ method, url, body }: WriteFacts, frameId: number): RequestRecord {
  const now = Date.now();
  const raw = [{ bytes: new TextEncoder().encode(body).buffer }];
  return {
    id: crypto.randomUUID(),
    method,
    url,
    type: 'message',
    frameId,
    startedAt: now,
    endedAt: now,
    body: { raw },
  };
}

export function screenHookedWrites(): void {
  onContentEvent('writeHooked', (write, { tabId, frameId }) => {
    const facts = factsOf(tabId, write);
    const { id } = write;
    if (id === undefined) {
      for (const tab of agentTabs(tabId)) noteUnprompted(tab, facts);
      return 'send';
    }
    // Any other write gets its entry in the log when it leaves.
    const record = facts.method === 'WS' ? recordOf(facts, frameId) : undefined;
    return new Promise((answer) => {
      void screenWrite(tabId, {
        facts,
        record: async () => record,
        send: async () => answer('send'),
        fail: () => answer('fail'),
        async park({ page }) {
          answer('hold');
          return {
            async release() {
              const earlier = new Set(requestsOf(tabId));
              if (!(await askFrameGuard(page.tab, frameId, 'settleWrite', { id, fate: 'send' }))) return false;
              // The reply can list it only once the log has heard of it.
              const isIt = (each: RequestRecord) => !earlier.has(each) && each.method === facts.method;
              if (!record) await untilTab(tabId, () => requestsOf(tabId).some(isIt), LOG_MS);
              return true;
            },
            drop: () => void notifyFrame({ tabId, frameId }, 'settleWrite', { id, fate: 'fail' }),
          };
        },
      });
    });
  });
}
