// Runs in the page's own world, in every frame of an agent's tab: before the page's scripts where the debugger is
// attached, and otherwise when the agent first acts there.
import { hear, type PageWorldApi, post } from '#messages/page-world';
import type { ParamsOf, ResultOf } from '#messages/rpc';
import { beginCall, endCall } from './call';
import { catchChooser } from './chooser';
import { catchCopies } from './copy';
import { handOverEditorText } from './editors';
import { sendWaitingNotices } from './notices';
import { hookPrint } from './print';
import { hookPrompts } from './prompts';
import { countRequests, requestCounts } from './request-counts';
import { hookRequests } from './request-hooks';
import { hasPendingTimers, timerOrigin, watchTimers } from './timers';
import { guardWrites, hookSockets, settleWrite } from './writes';

type Methods = { [Name in keyof PageWorldApi]: (params: ParamsOf<PageWorldApi[Name]>) => ResultOf<PageWorldApi[Name]> };

function start(): void {
  const stay = new AbortController();
  const methods: Methods = {
    isPresent: () => true,
    listen: sendWaitingNotices,
    beginCall() {
      const ended = beginCall();
      watchTimers(ended);
      countRequests(ended);
      guardWrites(ended);
      catchCopies(ended);
    },
    endCall,
    hasPendingTimers,
    timerOrigin,
    requestCounts,
    hookRequests: () => hookRequests(stay.signal),
    settleWrite,
    catchChooser,
    handOverEditorText,
    leave() {
      endCall();
      stay.abort();
    },
  };
  const serve = ({ method, params }: { method: keyof Methods; params: never }) =>
    post('answer', methods[method](params));
  hear('ask', serve, stay.signal);
  hookSockets(stay.signal);
  hookPrint(stay.signal);
  hookPrompts(stay.signal);
}

if (!post('ask', { method: 'isPresent' })) start();
