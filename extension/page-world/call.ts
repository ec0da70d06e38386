// Whether an agent is at work in this document. At other times the page is the person's, and behaves as usual.

/** No call lasts this long. It ends one whose end was never told. */
const LONGEST_CALL_MS = 50_000;
/** A new document is taken to be the result of a call, which cannot reach it before it runs. */
const ARRIVAL_MS = 10_000;

let arrivingUntil = document.readyState === 'loading' ? Date.now() + ARRIVAL_MS : 0;
let call: AbortController | undefined;

/** Gives a signal that aborts when the call ends. */
export function beginCall(): AbortSignal {
  endCall();
  const begun = new AbortController();
  const limit = setTimeout(endCall, LONGEST_CALL_MS);
  begun.signal.addEventListener('abort', () => clearTimeout(limit));
  call = begun;
  return begun.signal;
}

export function endCall(): void {
  arrivingUntil = 0;
  call?.abort();
  call = undefined;
}

export function isAgentAtWork(): boolean {
  return call !== undefined || Date.now() < arrivingUntil;
}
