import type { Emitter } from '../browser/emitter';
import { within } from '../browser/time';
import type { Call } from '../clients/call';

/** Waits for the next event, or until the time `end`. Throws when the call is aborted. */
export async function nextChange(changes: Emitter<void>, end: number, call: Call): Promise<void> {
  const over = new AbortController();
  try {
    await within(new Promise<void>((resolve) => changes.on(resolve, over.signal)), end - Date.now(), call.signal);
  } finally {
    over.abort();
  }
}

/** When a wait of `ms` ends, if it has to leave the call `spareMs` for what comes after. */
export function endOfWait(call: Call, ms: number, spareMs: number): number {
  return Math.min(Date.now() + ms, call.deadline - spareMs);
}
