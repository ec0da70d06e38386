// Whether an agent is at work in this document. At other times the page is the person's, and behaves as usual.

/** No call lasts this long. It ends one whose end was never told. */
const LONGEST_CALL_MS = 50_000;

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
  call?.abort();
  call = undefined;
}

export function isInCall(): boolean {
  return call !== undefined;
}
