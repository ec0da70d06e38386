import type { Emitter } from '../browser/emitter';
import { scoped, within } from '../browser/time';
import type { Call } from '../clients/call';

/** Waits for the next event, or until the time `end`. */
export async function nextChange(changes: Emitter, end: number, signal?: AbortSignal): Promise<void> {
  await scoped((ended) => within(new Promise<void>((resolve) => changes.on(resolve, ended)), end - Date.now(), signal));
}

/** When a wait of `ms` ends, if it has to leave the call `spareMs` for what comes after. */
export function endOfWait(call: Call, ms: number, spareMs: number): number {
  return Math.min(Date.now() + ms, call.deadline - spareMs);
}
