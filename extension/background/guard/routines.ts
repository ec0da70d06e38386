// The writes that a page makes by habit, whatever the agent does.
import { pollKey, type WriteFacts } from '#shared/policy/operations';
import { judgeWrite } from '#shared/policy/requests';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';

/** A write that this many times went out with no step before it is the page's own. */
const ROUTINE_REPEATS = 2;
const KEPT = 200;

const countsOf = ownedState((_tab: ClientTab) => ({
  unprompted: new Map<string, number>(),
  harmless: new Map<string, number>(),
}));

function count(counts: Map<string, number>, key: string): void {
  const before = counts.get(key) ?? 0;
  counts.delete(key);
  counts.set(key, before + 1);
  if (counts.size > KEPT) counts.delete(counts.keys().next().value ?? '');
}

export function noteUnprompted(tab: ClientTab, facts: WriteFacts): void {
  count(countsOf(tab).unprompted, pollKey(facts));
}

export function isRoutine(tab: ClientTab, facts: WriteFacts): boolean {
  const isRepeated = (countsOf(tab).unprompted.get(pollKey(facts)) ?? 0) >= ROUTINE_REPEATS;
  return isRepeated && !facts.isNavigation && facts.operation.method !== 'DELETE';
}

const endpointOf = ({ method, url, operation }: WriteFacts) => `${method} ${url.split('?', 1)[0]} ${operation.label}`;

/** For a write that no save shortcut came before. */
export function noteIfHarmless(tab: ClientTab, facts: WriteFacts): void {
  if (judgeWrite(facts).kind === 'harmless') count(countsOf(tab).harmless, endpointOf(facts));
}

/** A harmless write that also follows other steps, such as one that keeps the layout, is not what a shortcut saves. */
export function isHarmlessHabit(tab: ClientTab, facts: WriteFacts): boolean {
  return countsOf(tab).harmless.has(endpointOf(facts)) && judgeWrite(facts).kind === 'harmless';
}
