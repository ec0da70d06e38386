// Calls on one tab run one after another; calls on different tabs run side by side.
import { abortable } from '../browser/time';

const lastInLine = new Map<number, Promise<unknown>>();

export function isTabBusy(tabId: number): boolean {
  return lastInLine.has(tabId);
}

export function inTurn<T>(tabId: number, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  const ahead = lastInLine.get(tabId) ?? Promise.resolve();
  const done = abortable(ahead, signal).then(work);
  // Work that ignores its signal must not hold the line.
  const finished = Promise.allSettled([ahead, abortable(done, signal)]).then(() => {
    if (lastInLine.get(tabId) === finished) lastInLine.delete(tabId);
  });
  lastInLine.set(tabId, finished);
  return done;
}
