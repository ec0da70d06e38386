// Keeps a write back until the guard has judged it. Socket messages never pass the debugger, so they always come this
// way. Requests do only while the debugger is refused, through request-hooks.ts.
import { type HookedWrite, post, type WriteFate } from '#messages/page-world';
import { hook } from './hook';

/** A write can follow its step by 30 s. At other times a socket's messages are only reported. */
export const GUARDED_MS = 31_000;
export const LONGEST_BODY = 20_000;

export interface Kept {
  send(): unknown;
  fail?(): unknown;
  /** Its socket, whose messages keep their order, except that a held one is passed. */
  line?: object;
  fate?: WriteFate;
}

const kept = new Map<number, Kept>();
let lastId = 0;
let guardedUntil = 0;

export function textOf(body: unknown): string {
  if (body instanceof FormData)
    return textOf(
      new URLSearchParams([...body].map(([name, value]) => [name, typeof value === 'string' ? value : value.name])),
    );
  if (typeof body === 'string' || body instanceof URLSearchParams) return String(body).slice(0, LONGEST_BODY);
  return body instanceof Uint8Array ? new TextDecoder().decode(body.subarray(0, LONGEST_BODY)) : '';
}

/** Says whether it is kept. It is not where no content script listens. `givenUp`: the page no longer wants it sent. */
export function keep(write: HookedWrite, entry: Kept, givenUp?: AbortSignal): boolean {
  const id = ++lastId;
  kept.set(id, entry);
  givenUp?.addEventListener('abort', () => kept.delete(id));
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
export function copyOf(data: unknown): unknown {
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
    for (const [id, { fate }] of kept) if (fate === 'hold') settleWrite({ id, fate: 'fail' });
  });
}
