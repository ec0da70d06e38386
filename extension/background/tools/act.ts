import { checkSteps } from '#shared/input/steps';
import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import type { act, Step } from '#shared/tools/acting';
import type { Page } from '../clients/page';
import { type Batch, runBatch, type Verdicts } from '../steps/batch';
import type { Handler } from './handler';
import { withPage, withPageToLeave } from './with-page';

function explain(steps: Step[], verdicts: Verdicts): ReturnType<Batch['explain']> {
  const index = verdicts.findIndex((verdict) => verdict !== 'done');
  const { code, message, mayHaveActed } = verdicts[index] as Exclude<Verdicts[number], 'done'>;
  const { action, target } = steps[index] as Step;
  const name = `step ${index + 1} (${action}${target ? ` ${quote(target, 60)}` : ''})`;
  const done = verdicts.filter((verdict) => verdict === 'done').length;
  const parts = [`done ${done}/${steps.length}`];
  // A field can be found to have lost its value after later ones were set.
  const next = verdicts.length + 1;
  if (next <= steps.length)
    parts.push(`not run: ${next < steps.length ? `steps ${next}-${steps.length}` : `step ${next}`}`);
  parts.push(
    mayHaveActed
      ? `step ${index + 1} may have taken effect: check before repeating it`
      : `resume from step ${index + 1}`,
  );
  return { failure: { code, message: `${name}: ${message}` }, tally: parts.join(' · ') };
}

export const actHandler: Handler<typeof act> = async ({ steps: given = [], tab }, call) => {
  if (given.length === 0) throw new PillionError('bad_args', 'Give steps, or resume: true. Nothing was done.');
  const steps = checkSteps(given, (index) => `step ${index + 1}`);
  const run = (page: Page) =>
    runBatch(page, { steps, carriesOn: false, explain: (verdicts) => explain(steps, verdicts) });
  const [first] = steps;
  if (first?.action === 'navigate') return withPageToLeave(call, { tab, to: first.value ?? '' }, run);
  return withPage(call, { tab, target: steps.flatMap((step) => [step.target, step.in, step.to]) }, run);
};
