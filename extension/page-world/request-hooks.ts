// Stands in for the debugger where that is refused, by keeping back `fetch`, XMLHttpRequest and beacons. It misses a
// worker's requests, a synchronous one, and those made through a copy of `fetch` that the page took earlier.
import type { HookedWrite } from '#messages/page-world';
import { hook } from './hook';
import { copyOf, GUARDED_MS, type Kept, keep, LONGEST_BODY, textOf } from './writes';

type Destination = Pick<HookedWrite, 'method' | 'url'>;
type Proceed = (args?: unknown[]) => unknown;

const opened = new WeakMap<XMLHttpRequest, unknown[]>();
const waiting = new WeakMap<XMLHttpRequest, { givenUp: AbortController; fail(): void }>();
let guardedUntil: number | undefined;

/** Nothing for a request that is not to be kept back. */
function destinationOf(method: unknown, address: unknown): Destination | undefined {
  const verb = typeof method === 'string' ? method.toUpperCase() : 'GET';
  const isGuarded = Date.now() <= (guardedUntil ?? 0) && !/^(GET|HEAD|OPTIONS)$/.test(verb);
  if (!isGuarded || !URL.canParse(String(address), document.baseURI)) return undefined;
  return { method: verb, url: new URL(String(address), document.baseURI).href };
}

/** Only the first piece of a stream is read, since the rest may be huge or may never come. */
async function startOf(body: Blob | Request): Promise<string> {
  if (body instanceof Blob) return body.slice(0, LONGEST_BODY).text();
  const reader = body.clone().body?.getReader();
  const piece = await reader?.read();
  void reader?.cancel();
  return textOf(piece?.value);
}

function keepRequest(destination: Destination, body: unknown, entry: Kept, givenUp?: AbortSignal): void {
  const offer = (text: string) => {
    if (!givenUp?.aborted && !keep({ ...destination, body: text }, entry, givenUp)) entry.send();
  };
  if (body instanceof Blob || body instanceof Request) startOf(body).then(offer, () => offer(''));
  else offer(textOf(copyOf(body)));
}

function keepFetch(proceed: Proceed, args: unknown[]): unknown {
  const [input, init] = args as [unknown, RequestInit | undefined];
  const request = input instanceof Request ? input : undefined;
  const destination = destinationOf(init?.method ?? request?.method, request?.url ?? input);
  const signal = init?.signal ?? request?.signal;
  if (!destination || signal?.aborted) return proceed();
  return new Promise((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason));
    const entry = { send: () => resolve(proceed()), fail: () => reject(new TypeError('Failed to fetch')) };
    keepRequest(destination, init?.body ?? request, entry, signal);
  });
}

function noteOpen(proceed: Proceed, args: unknown[], request: XMLHttpRequest): unknown {
  waiting.get(request)?.givenUp.abort();
  waiting.delete(request);
  opened.set(request, args);
  return proceed();
}

function keepSend(proceed: Proceed, [body]: unknown[], request: XMLHttpRequest): unknown {
  const [method, address, isAsync] = opened.get(request) ?? [];
  const destination = isAsync !== false && request.readyState === request.OPENED && destinationOf(method, address);
  if (!destination) return proceed();
  const givenUp = new AbortController();
  const send = () => {
    waiting.delete(request);
    proceed();
  };
  // A request for a blob that does not exist fails with every event and state of a network error.
  const fail = () => {
    request.open('GET', `blob:${location.origin}/unsent`);
    proceed([]);
  };
  waiting.set(request, { givenUp, fail });
  return keepRequest(destination, body, { send, fail }, givenUp.signal);
}

/** To the browser a request that is kept back has not begun, so there would be nothing to abort. */
function abortKept(proceed: Proceed, _: unknown[], request: XMLHttpRequest): unknown {
  waiting.get(request)?.fail();
  return proceed();
}

function keepBeacon(proceed: Proceed, [address, body]: unknown[]): unknown {
  const destination = destinationOf('POST', address);
  if (!destination) return proceed();
  keepRequest(destination, body, { send: proceed });
  return true;
}

/** For each step. The hooks are put in once, since the page may keep a copy of one. */
export function hookRequests(until: AbortSignal): void {
  const isFirst = guardedUntil === undefined;
  guardedUntil = Date.now() + 2 * GUARDED_MS;
  if (!isFirst) return;
  hook(window, 'fetch', keepFetch, until);
  hook(XMLHttpRequest.prototype, 'open', noteOpen, until);
  hook(XMLHttpRequest.prototype, 'send', keepSend, until);
  hook(XMLHttpRequest.prototype, 'abort', abortKept, until);
  hook(Navigator.prototype, 'sendBeacon', keepBeacon, until);
}
