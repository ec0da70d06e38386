import { checkSteps } from '#shared/input/steps';
import { PillionError } from '#shared/protocol/errors';
import type { fill, Step } from '#shared/tools/acting';
import { runBatch } from '../steps/batch';
import type { Handler } from './handler';
import { withPage } from './with-page';

export const fillHandler: Handler<typeof fill> = async ({ fields, submit, detail, tab }, call) => {
  const given: Step[] = fields.map((field) => ({ action: 'set', ...field }));
  if (submit) given.push({ action: 'click', target: submit });
  if (given.length === 0) throw new PillionError('bad_args', 'fields is empty. Give at least one {target, value}.');
  const steps = checkSteps(given, (index) => (index < fields.length ? `field ${index + 1}` : 'submit'));
  const target = steps.flatMap((step) => [step.target, step.in]);
  return withPage(call, { tab, target }, (page) => runBatch(page, { tool: 'fill', steps }, detail === 'minimal'));
};
