// The guard's part in a run of fields that the top frame sets by itself.
import type { RunTerms } from '#messages/runner';
import { loadOf } from '../browser/loading';
import type { Page } from '../clients/page';
import { keysOf } from './causes';
import { asCause, termsFor } from './gate';
import { holdOf, isRedoAwaited } from './holds';
import { modeAcross } from './permission';
import { refusedRequests } from './refusals';
import { mayCarryTo, noteOwnText } from './travel';

/** It does nothing when each step must come to the worker. `texts` are the values that the run would enter. */
export async function guardedRun(page: Page, texts: string[], run: (terms: RunTerms) => Promise<void>): Promise<void> {
  const { call, tab } = page;
  const url = loadOf(tab.id).committedUrl ?? 'about:blank';
  const mayRepeatStep = holdOf(tab) !== undefined || isRedoAwaited(tab) || (await refusedRequests(tab)).length > 0;
  if (mayRepeatStep || texts.some((text) => mayCarryTo(call, text, url))) return;
  for (const text of texts) noteOwnText(call, text);
  const terms = { ...termsFor(page, modeAcross(call.policy, url)), origin: new URL(url).origin };
  await asCause(page, { frameId: 0, keys: keysOf(page) }, (cause) =>
    run(terms).finally(() => Object.assign(cause, { keys: keysOf(page), given: call.step?.given })),
  );
}
