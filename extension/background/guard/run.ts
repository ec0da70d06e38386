// The guard's part in a run of fields that the top frame sets by itself.
import type { RunTerms } from '#messages/runner';
import { loadOf } from '../browser/loading';
import type { Page } from '../clients/page';
import { releaseLateSubmit, runWithTrap, trapFor } from './gate';
import { endStepProtection, protectStep } from './protect';
import { moveTrap } from './traps';

/** Throws `held` if a step of the run made the page send something that is not allowed. */
export async function guardedRun(page: Page, run: (terms: RunTerms) => Promise<void>): Promise<void> {
  const { call } = page;
  const url = loadOf(page.tab.id).committedUrl ?? 'about:blank';
  const terms = { trap: trapFor(call, url), origin: new URL(url).origin };
  await releaseLateSubmit(page);
  await Promise.all([moveTrap(page, 0), protectStep(call)]);
  try {
    await (terms.trap === 'none' ? run(terms) : runWithTrap(page, 0, 'possible', () => run(terms)));
  } finally {
    endStepProtection(call);
  }
}
