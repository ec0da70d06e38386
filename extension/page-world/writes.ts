// Keeps a write back until the guard has judged it. Socket messages never pass the debugger, so they always come this
// way. Requests do only while the debugger is refused.
import { type HookedWrite, post, type WriteFate } from '#messages/page-world';
import { hook } from './hook';

/** A write can follow its step by 30 s. At other times a socket's messages are only reported. */
const GUARDED_MS = 31_000;
const LONGEST_BODY = 20_000;

interface Kept {
  send(): unknown;
  fail?(): unknown;
  /** Its socket, whose messages keep their order, except that a held one is passed. */
  line?: object;
  fate?: WriteFate;
}

const kept = new Map<number, Kept>();
let lastId = 0;
let guardedUntil = 0;
let requestHooks: AbortController | undefined;

function textOf(body: unknown): string {
  if (body instanceof FormData)
    return textOf(
      new URLSearchParams([...body].map(([name, value]) => [name, typeof value === 'string' ? value : value.name])),
    );
  if (typeof body === 'string' || body instanceof URLSearchParams) return String(body).slice(0, LONGEST_BODY);
  return body instanceof Uint8Array ? new TextDecoder().decode(body.subarray(0, LONGEST_BODY)) : '';
}

/** Says whether it is kept. It is not where no content script listens. */
function keep(write: HookedWrite, entry: Kept): boolean {
  const id = ++lastId;
  kept.set(id, entry);
  if (!post('write', { ...write, id })) kept.delete(id);
  return kept.has(id);
}

function flush(): void {
  const waiting = new Set<object>();
  for (const [id, entry] of kept) {
    const { line = entry, fate } = entry;
    if (!fate) waiting.add(line);
    if (!fate || fate === 'hold' || waiting.has(line)) continue;
    kept.delete(id);
    entry[fate]?.();
  }
}

/** Says whether the write can still go. */
export function settleWrite({ id, fate }: { id: number; fate: WriteFate }): boolean {
  const entry = kept.get(id);
  if (!entry) return false;
  const isOpen = !(entry.line instanceof WebSocket) || entry.line.readyState === WebSocket.OPEN;
  entry.fate = fate;
  flush();
  return isOpen;
}

export function guardWrites(callEnded: AbortSignal): void {
  guardedUntil = Number.POSITIVE_INFINITY;
  callEnded.addEventListener('abort', () => (guardedUntil = Date.now() + GUARDED_MS));
}

/** The page may fill its buffer again as soon as `send` returns. */
function copyOf(data: unknown): unknown {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  return data instanceof ArrayBuffer ? new Uint8Array(data).slice() : data;
}

export function hookSockets(until: AbortSignal): void {
  const send = (proceed: (args?: unknown[]) => unknown, [data]: unknown[], socket: WebSocket) => {
    if (socket.readyState !== WebSocket.OPEN) return proceed();
    const copy = copyOf(data);
    const write = { method: 'WS', url: socket.url, body: textOf(copy) };
    if (Date.now() > guardedUntil) post('write', write);
    else if (keep(write, { line: socket, send: () => proceed([copy]) })) return undefined;
    return proceed();
  };
  const close = (proceed: () => unknown, _: unknown[], socket: WebSocket) => {
    const isJudging = [...kept.values()].some(({ line, fate }) => line === socket && !fate);
    return isJudging ? void kept.set(++lastId, { line: socket, send: proceed, fate: 'send' }) : proceed();
  };
  hook(WebSocket.prototype, 'send', send, until);
  hook(WebSocket.prototype, 'close', close, until);
  until.addEventListener('abort', () => {
    requestHooks?.abort();
    for (const [id, { fate }] of kept) if (fate === 'hold') settleWrite({ id, fate: 'fail' });
  });
}

function requestWrite(method: unknown, address: unknown, body: unknown): HookedWrite | undefined {
  const verb = typeof method === 'string' ? method.toUpperCase() : 'GET';
  if (/^(GET|HEAD|OPTIONS)$/.test(verb) || !URL.canParse(String(address), document.baseURI)) return undefined;
  return { method: verb, url: new URL(String(address), document.baseURI).href, body: textOf(body) };
}

function hookFetch(proceed: () => unknown, args: unknown[]): unknown {
  const [input, init] = args as [unknown, RequestInit | undefined];
  const request = input instanceof Request ? input : undefined;
  const write = requestWrite(init?.method ?? request?.method, request?.url ?? input, init?.body);
  if (!write) return proceed();
  return new Promise((resolve, reject) => {
    const send = () => resolve(proceed());
    if (!keep(write, { send, fail: () => reject(new TypeError('Failed to fetch')) })) send();
  });
}

/** It misses a worker's requests, and those made through a copy of `fetch` that the page took earlier. */
export function hookRequests(): void {
  requestHooks?.abort();
  requestHooks = new AbortController();
  const until = AbortSignal.any([requestHooks.signal, AbortSignal.timeout(2 * GUARDED_MS)]);
  const opened = new WeakMap<XMLHttpRequest, unknown[]>();
  const open = (proceed: () => unknown, args: unknown[], request: XMLHttpRequest) => {
    opened.set(request, args);
    return proceed();
  };
  const send = (proceed: () => unknown, [body]: unknown[], request: XMLHttpRequest) => {
    const [method, address, isAsync] = opened.get(request) ?? [];
    const write = isAsync !== false && requestWrite(method, address, body);
    const fail = () => ['error', 'loadend'].map((type) => request.dispatchEvent(new Event(type)));
    return write && keep(write, { send: proceed, fail }) ? undefined : proceed();
  };
  const beacon = (proceed: () => unknown, [address, body]: unknown[]) => {
    const write = requestWrite('POST', address, body);
    return (write && keep(write, { send: proceed })) || proceed();
  };
  hook(window, 'fetch', hookFetch, until);
  hook(XMLHttpRequest.prototype, 'open', open, until);
  hook(XMLHttpRequest.prototype, 'send', send, until);
  hook(Navigator.prototype, 'sendBeacon', beacon, until);
}
