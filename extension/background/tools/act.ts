import { checkSteps } from '#shared/input/steps';
import { PillionError } from '#shared/protocol/errors';
import type { act } from '#shared/tools/acting';
import type { Page } from '../clients/page';
import { runBatch } from '../steps/batch';
import { batchToResume } from '../steps/resume';
import type { Handler } from './handler';
import { withPage, withPageToLeave } from './with-page';

export const actHandler: Handler<typeof act> = async ({ steps: given = [], resume = false, detail, tab }, call) => {
  const isMinimal = detail === 'minimal';
  if (resume === given.length > 0)
    throw new PillionError('bad_args', `Give steps or resume: true${resume ? ', not both' : ''}. Nothing was done.`);
  if (resume) return withPage(call, { tab }, (page) => runBatch(page, batchToResume(page), isMinimal));

  const steps = checkSteps(given, (index) => `step ${index + 1}`);
  const run = (page: Page) => runBatch(page, { tool: 'act', steps }, isMinimal);
  const [first] = steps;
  if (first?.action === 'navigate') return withPageToLeave(call, { tab, to: first.value ?? '' }, run);
  return withPage(call, { tab, target: steps.flatMap((step) => [step.target, step.in, step.to]) }, run);
};
