// Whether the agent may go on: not while Pillion is paused or stopped, nor while the person is using its tab.
import { PillionError } from '#shared/protocol/errors';
import { findTool } from '#shared/tools/catalog';
import { askUser } from '#shared/tools/person';
import { sleep } from '../browser/time';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { reclaimTab } from './lending';
import { pointsIn, withdrawRequests } from './requests';
import { runState, runStateChanged, stoppedError } from './run-state';
import { handBack, lastUsedAt } from './takeover';
import { noteCallTab } from './timeline';
import { endOfWait, nextChange } from './waiting';

const PATIENCE_MS = 30_000;
/** What a call keeps of its time, to do its work in once the wait is over. */
const WORK_MS = 10_000;
/** The person is taken to be done after this long without a key or a click. */
const QUIET_MS = 3000;
const PLANNED_FOR_ONE_PAGE = ['act', 'fill'];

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
    await nextChange(runStateChanged, end, call.signal);
  }
}

export async function awaitTurn(page: Page): Promise<void> {
  const { call, tab } = page;
  noteCallTab(call, tab);
  await checkRunning(call);
  // There the person is expected to act, and says when they are done.
  if (call.tool === askUser.name) return;
  // While the person is asked to point, the page gets no clicks, not even the agent's.
  if (findTool(call.tool)?.effect === 'changes') withdrawRequests((request) => pointsIn(request, tab.id));
  if (lastUsedAt(tab) !== undefined) await takeOverFromPerson(page);
  await reclaimTab(page);
}

async function takeOverFromPerson(page: Page): Promise<void> {
  const { call } = page;
  await personToFinish(page);
  await checkRunning(call);
  const { report, moved } = (await handBack(page)) ?? {};
  if (moved && PLANNED_FOR_ONE_PAGE.includes(call.tool)) {
    throw new PillionError(
      'paused',
      `${report} The page is a new one, so nothing more was done. Take a snapshot first.`,
    );
  }
  if (report) call.notes.add(report);
}

export async function personToFinish({ call, tab }: Pick<Page, 'call' | 'tab'>): Promise<void> {
  const end = endOfWait(call, PATIENCE_MS, WORK_MS);
  for (;;) {
    const quietAt = (lastUsedAt(tab) ?? 0) + QUIET_MS;
    if (quietAt <= Date.now()) return;
    if (quietAt > end) {
      throw new PillionError(
        'paused',
        `The person is using ${tab.name}, so nothing more was done. Call again to keep waiting, or work in another tab.`,
      );
    }
    await sleep(quietAt - Date.now(), call.signal);
  }
}
