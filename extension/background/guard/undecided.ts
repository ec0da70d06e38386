// The log hears of a request before the guard does, so an entry there does not show that the request has left.
import { isAttached } from '../browser/debugger';
import type { RequestRecord } from '../browser/requests';
import { tabActivity } from '../browser/watched-tabs';

/** A request that the debugger has not paused this long after it was logged went by a way that it does not see. */
export const PAUSED_WITHIN_MS = 1000;

const screened = new WeakMap<RequestRecord, { isDecided: boolean }>();

export async function noteScreening(tabId: number, record: RequestRecord, screening: Promise<void>): Promise<void> {
  const state = { isDecided: false };
  screened.set(record, state);
  await screening;
  state.isDecided = true;
  tabActivity.emit(tabId);
}

/** Whether the guard may yet keep this write back. */
export function isUndecided(tabId: number, record: RequestRecord): boolean {
  if (record.isCaused || record.status !== undefined) return false;
  const state = screened.get(record);
  if (state) return !state.isDecided;
  return isAttached(tabId) && !record.endedAt && Date.now() - record.startedAt < PAUSED_WITHIN_MS;
}
