// Whether the agent may go on: not while Pillion is paused or stopped, nor while the person is using its tab.
import { PillionError } from '#shared/protocol/errors';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { runState, runStateChanged, stoppedError } from './run-state';
import { endOfWait, nextChange } from './waiting';

const PATIENCE_MS = 30_000;
/** What a call keeps of its time, to do its work in once the wait is over. */
const WORK_MS = 10_000;

export async function checkRunning(call: Call): Promise<void> {
  const end = endOfWait(call, PATIENCE_MS, WORK_MS);
  for (let state = await runState(); state !== 'running'; state = await runState()) {
    if (state === 'stopped') throw stoppedError('Nothing more was done.');
    if (Date.now() >= end) {
      throw new PillionError(
        'paused',
        "The person paused Pillion, so nothing more was done. Call again to keep waiting; they press Resume in Pillion's side panel.",
      );
    }
    await nextChange(runStateChanged, end, call);
  }
}

export async function awaitTurn(page: Page): Promise<void> {
  await checkRunning(page.call);
}
