// An agent that has looked at a page is likely to act in it next. What the first step would have to wait for is done
// while the agent thinks.
import { prepareTerms } from '#shared/policy/lexicon';
import { candidatesFor } from './act/candidates';
import { keptLookup } from './act/lookup';
import { inOnePass } from './dom/pass';

let isPrepared = false;

/** Any search leaves the page's names and texts kept for the next. */
function prepareLookup(): void {
  inOnePass(() => candidatesFor(keptLookup({ wholeOnly: true }), { kind: 'text', text: '\0' }));
}

export function prepareForSteps(): void {
  if (isPrepared || window !== top) return;
  isPrepared = true;
  for (const prepare of [prepareLookup, prepareTerms]) requestIdleCallback(prepare);
}
