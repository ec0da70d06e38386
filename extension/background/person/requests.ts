// What agents have asked of the person. A request outlives the call that made it, so asking again waits on the same one.
import type { Answer, Prompt } from '#messages/prompts';
import type { PillionError } from '#shared/protocol/errors';
import { Emitter } from '../browser/emitter';
import type { Call } from '../clients/call';
import type { Client, ClientTab } from '../clients/client';
import { endOfWait, nextChange } from './waiting';

const WAIT_MS = 45_000;
const REPLY_MS = 1500;
/** How long a request, or its answer, is kept while no call waits on it. */
const KEEP_MS = 10 * 60_000;
const MAX_PER_CLIENT = 5;

export interface Asking {
  prompt: Prompt;
  /** A new request replaces the client's older one on the same topic. */
  topic: string;
  /** With the topic, says which requests are the same. */
  detail: string;
  /** The tab that a commit would happen in, and its frame and address when the person was asked. */
  place?: { tab: ClientTab; frameId: number; url: string };
}

export interface PersonRequest extends Asking {
  id: string;
  client: Client;
  answer?: Answer;
  /** Why it no longer stands. Like an answer, this goes to one caller. */
  lapsed?: PillionError;
  /** What the person has typed so far in reply. */
  draft?: string;
  waiters: number;
  expiry?: ReturnType<typeof setTimeout>;
  ended: AbortController;
}

const requests = new Set<PersonRequest>();

export const requestsChanged = new Emitter<void>();

export function allRequests(): PersonRequest[] {
  return [...requests];
}

export function unanswered(): PersonRequest[] {
  return allRequests().filter(({ answer, lapsed }) => !answer && !lapsed);
}

/** A permission that the agent has not come back for. */
export function isUnusedYes({ prompt, answer, lapsed }: PersonRequest): boolean {
  return prompt.kind !== 'question' && !lapsed && answer !== undefined && answer.choice !== 'no';
}

export function isAsked(client: Client, asking: Pick<Asking, 'topic' | 'detail'>): boolean {
  return find(client, asking) !== undefined;
}

/** Gives nothing when the person has not answered in time. Each answer goes to one caller. */
export async function askPerson(call: Call, asking: Asking): Promise<Answer | undefined> {
  const end = endOfWait(call, WAIT_MS, REPLY_MS);
  for (;;) {
    call.signal.throwIfAborted();
    const request = find(call.client, asking) ?? open(call.client, asking);
    if (request.answer || request.lapsed) withdraw(request);
    if (request.lapsed) throw request.lapsed;
    if (request.answer) return request.answer;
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

/** Closes its window. The call that waits on it, or else the next that asks the same, ends with `reason`. */
export function lapseRequest(request: PersonRequest, reason: PillionError): void {
  request.lapsed ??= reason;
  requestsChanged.emit();
}

export function takeBackYes(id: string): void {
  const request = allRequests().find((other) => other.id === id && isUnusedYes(other));
  if (request) request.answer = { choice: 'no' };
  requestsChanged.emit();
}

export function withdrawRequests(which: (request: PersonRequest) => boolean): void {
  for (const request of requests) if (which(request)) withdraw(request);
}

export function pointsIn({ prompt, answer }: PersonRequest, tabId: number): boolean {
  return !answer && prompt.kind === 'question' && prompt.point && prompt.tab?.id === tabId;
}

function find(client: Client, { topic, detail }: Pick<Asking, 'topic' | 'detail'>): PersonRequest | undefined {
  return [...requests].find((other) => other.client === client && other.topic === topic && other.detail === detail);
}

function open(client: Client, asking: Asking): PersonRequest {
  const idle = [...requests].filter((other) => other.client === client && other.waiters === 0);
  const surplus = idle.slice(0, 1 - MAX_PER_CLIENT);
  withdrawRequests((other) => idle.includes(other) && (other.topic === asking.topic || surplus.includes(other)));

  const request: PersonRequest = {
    ...asking,
    id: crypto.randomUUID(),
    client,
    waiters: 0,
    ended: new AbortController(),
  };
  requests.add(request);
  client.left.addEventListener('abort', () => withdraw(request), { signal: request.ended.signal });
  keep(request);
  requestsChanged.emit();
  return request;
}

function keep(request: PersonRequest): void {
  clearTimeout(request.expiry);
  if (!requests.has(request)) return;
  request.expiry = setTimeout(() => (request.waiters > 0 ? keep(request) : withdraw(request)), KEEP_MS);
}

function withdraw(request: PersonRequest): void {
  clearTimeout(request.expiry);
  request.ended.abort();
  if (requests.delete(request)) requestsChanged.emit();
}
