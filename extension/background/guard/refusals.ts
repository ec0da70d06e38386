// A write that was refused or dropped stays refused when the page retries it, for as long as the agent has the tab.
import { type OutgoingRequest, retryKey } from '#shared/policy/operations';
import { keepAttached } from '../browser/debugger';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import { digestOf } from './digest';
import { forgetSavedRefusals, loadRefusals, type Refusal, type Refusals, saveRefusals } from './saved-refusals';

const REFUSALS_KEPT = 200;

/** `refusals` resolves once every change made so far is in it, so a retry cannot overtake its refusal. */
const stateOf = ownedState((tab: ClientTab) => {
  tab.defer(() => forgetSavedRefusals(tab));
  const state = { refusals: loadRefusals(tab), isKeptAttached: false };
  void state.refusals.then(({ size }) => size > 0 && stayAttached(tab));
  return state;
});

function stayAttached(tab: ClientTab): void {
  const state = stateOf(tab);
  if (!state.isKeptAttached) keepAttached(tab.id, tab.released);
  state.isKeptAttached = true;
}

function change(tab: ClientTab, apply: (refusals: Refusals) => Promise<unknown>): void {
  const state = stateOf(tab);
  state.refusals = state.refusals.then(async (refusals) => {
    await apply(refusals);
    void saveRefusals(tab, refusals);
    return refusals;
  });
}

function note(tab: ClientTab, request: OutgoingRequest, keys: string[], isHeld: boolean): void {
  const { method, url } = request;
  const known = { method, address: url.replace(/[?#].*/s, ''), refusedAt: Date.now(), isHeld };
  change(tab, async (refusals) => {
    refusals.set(await digestOf(retryKey(request)), { ...known, step: await Promise.all(keys.map(digestOf)) });
    if (refusals.size > REFUSALS_KEPT) refusals.delete(refusals.keys().next().value ?? '');
  });
}

export function refuse(tab: ClientTab, request: OutgoingRequest, keys: string[]): void {
  stayAttached(tab);
  note(tab, request, keys, false);
}

/** For a write that is held. A worker that is stopped gets no chance to refuse it then. */
export function refuseIfWorkerStops(tab: ClientTab, request: OutgoingRequest, keys: string[]): void {
  note(tab, request, keys, true);
}

export function forgive(tab: ClientTab, request: OutgoingRequest): void {
  change(tab, async (refusals) => refusals.delete(await digestOf(retryKey(request))));
}

export async function refusalOf(tab: ClientTab, request: OutgoingRequest): Promise<Refusal | undefined> {
  const refusals = await stateOf(tab).refusals;
  const refusal = refusals.size > 0 ? refusals.get(await digestOf(retryKey(request))) : undefined;
  return refusal?.isHeld ? undefined : refusal;
}

export async function isOfStep({ step }: Refusal, keys: string[]): Promise<boolean> {
  return (await Promise.all(keys.map(digestOf))).some((digest) => step.includes(digest));
}

export async function refusedRequests(tab: ClientTab): Promise<Refusal[]> {
  return [...(await stateOf(tab).refusals).values()].filter(({ method, isHeld }) => method !== 'WS' && !isHeld);
}
