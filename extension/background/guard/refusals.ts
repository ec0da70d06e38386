// A write that was refused or dropped stays refused when the page retries it, for as long as the agent has the tab.
import { type OutgoingRequest, retryKey } from '#shared/policy/operations';
import { keepAttached } from '../browser/debugger';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';

const REFUSALS_KEPT = 200;

interface Refusal {
  method: string;
  url: string;
  /** The keys of the step that made it. */
  step: string[];
  refusedAt: number;
}

const refusalsOf = ownedState((_tab: ClientTab) => new Map<string, Refusal>());

export function refuse(tab: ClientTab, request: OutgoingRequest, step: string[]): void {
  const refusals = refusalsOf(tab);
  if (refusals.size === 0) keepAttached(tab.id, tab.released);
  refusals.set(retryKey(request), { method: request.method, url: request.url, step, refusedAt: Date.now() });
  if (refusals.size > REFUSALS_KEPT) refusals.delete(refusals.keys().next().value ?? '');
}

export function refusedStep(tab: ClientTab, request: OutgoingRequest): Refusal | undefined {
  const refusals = refusalsOf(tab);
  return refusals.size > 0 ? refusals.get(retryKey(request)) : undefined;
}

export function forgive(tab: ClientTab, request: OutgoingRequest): void {
  refusalsOf(tab).delete(retryKey(request));
}

export function refusedRequests(tab: ClientTab): Refusal[] {
  return [...refusalsOf(tab).values()].filter(({ method }) => method !== 'WS');
}
