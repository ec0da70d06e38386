// What agents have asked of the person. A request outlives the call that made it, so asking again waits on the same one.
import type { Answer, Prompt } from '#messages/prompts';
import type { OpenRequest } from '#messages/ui';
import { Emitter } from '../browser/emitter';
import type { Call } from '../clients/call';
import type { Client } from '../clients/client';
import { endOfWait, nextChange } from './waiting';

const WAIT_MS = 45_000;
const REPLY_MS = 1500;
/** How long a request, or its answer, is kept while no call waits on it. */
const KEEP_MS = 10 * 60_000;
const MAX_PER_CLIENT = 5;

interface Asking {
  prompt: Prompt;
  /** A new request replaces the client's older one on the same topic. */
  topic: string;
  /** With the topic, says which requests are the same. */
  detail: string;
}

export interface Request extends Asking {
  id: string;
  client: Client;
  answer?: Answer;
  waiters: number;
  expiry?: ReturnType<typeof setTimeout>;
  ended: AbortController;
}

const requests = new Set<Request>();

export const requestsChanged = new Emitter<void>();

export function unanswered(): Request[] {
  return [...requests].filter(({ answer }) => !answer);
}

export function openRequests(): OpenRequest[] {
  return unanswered().map(({ id, client, prompt }) => ({ id, client: client.name, prompt }));
}

/** Gives nothing when the person has not answered in time. Each answer goes to one caller. */
export async function askPerson(call: Call, asking: Asking): Promise<Answer | undefined> {
  const end = endOfWait(call, WAIT_MS, REPLY_MS);
  for (;;) {
    call.signal.throwIfAborted();
    const request = find(call.client, asking) ?? open(call.client, asking);
    if (request.answer) {
      withdraw(request);
      return request.answer;
    }
    if (Date.now() >= end) return undefined;
    request.waiters++;
    try {
      await nextChange(requestsChanged, end, call.signal);
    } finally {
      request.waiters--;
      keep(request);
    }
  }
}

/** The first answer stands. */
export function answerRequest(id: string, answer: Answer): void {
  const request = unanswered().find((open) => open.id === id);
  if (!request) return;
  request.answer = answer;
  keep(request);
  requestsChanged.emit();
}

export function withdrawRequests(which: (request: Request) => boolean): void {
  for (const request of requests) if (which(request)) withdraw(request);
}

export function pointsIn({ prompt, answer }: Request, tabId: number): boolean {
  return !answer && prompt.kind === 'question' && prompt.point && prompt.tab?.id === tabId;
}

function find(client: Client, { topic, detail }: Asking): Request | undefined {
  return [...requests].find((other) => other.client === client && other.topic === topic && other.detail === detail);
}

function open(client: Client, asking: Asking): Request {
  const idle = [...requests].filter((other) => other.client === client && other.waiters === 0);
  const surplus = idle.slice(0, 1 - MAX_PER_CLIENT);
  withdrawRequests((other) => idle.includes(other) && (other.topic === asking.topic || surplus.includes(other)));

  const request: Request = { ...asking, id: crypto.randomUUID(), client, waiters: 0, ended: new AbortController() };
  requests.add(request);
  client.left.addEventListener('abort', () => withdraw(request), { signal: request.ended.signal });
  keep(request);
  requestsChanged.emit();
  return request;
}

function keep(request: Request): void {
  clearTimeout(request.expiry);
  if (!requests.has(request)) return;
  request.expiry = setTimeout(() => (request.waiters > 0 ? keep(request) : withdraw(request)), KEEP_MS);
}

function withdraw(request: Request): void {
  clearTimeout(request.expiry);
  request.ended.abort();
  if (requests.delete(request)) requestsChanged.emit();
}
