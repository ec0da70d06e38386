import { checkSteps } from '#shared/input/steps';
import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import type { fill, Step } from '#shared/tools/acting';
import { type Batch, runBatch, type Verdicts } from '../steps/batch';
import type { Handler } from './handler';
import { withPage } from './with-page';

const FAILURES_EXPLAINED = 6;

function explain(steps: Step[], verdicts: Verdicts): ReturnType<Batch['explain']> {
  const results = steps.map(({ action, target = '' }, index) => ({
    isField: action === 'set',
    name: quote(target, 40),
    verdict: verdicts[index],
  }));
  const failed = results.flatMap(({ verdict, ...rest }) =>
    verdict && verdict !== 'done' ? { ...rest, ...verdict } : [],
  );
  const lines = failed.map(({ isField, name, code, message }, index) => {
    const what = `${isField ? 'field' : 'submit'} "${name}"`;
    if (index === 0) return `${what}: ${message}`;
    return `${what} ${code}${index < FAILURES_EXPLAINED ? `: ${message}` : ''}`;
  });
  const fields = results.filter(({ isField }) => isField);
  const namesOf = (verdict: 'done' | undefined) =>
    fields.filter((field) => field.verdict === verdict).map(({ name }) => name);
  const [set, skipped] = [namesOf('done'), namesOf(undefined)];
  const parts = [
    `set ${set.length}/${fields.length}${set.length > 0 && set.length < fields.length ? `: ${set.join(', ')}` : ''}`,
  ];
  if (skipped.length > 0) parts.push(`not tried: ${skipped.join(', ')}`);
  const submit = results.find(({ isField }) => !isField);
  if (submit && !submit.verdict) parts.push('submit not clicked');
  else if (submit && failed.at(-1)?.mayHaveActed) parts.push('submit may have taken effect: check before repeating it');
  else if (submit) parts.push('resume from submit (fields can be [])');
  return {
    failure: { code: failed[0]?.code ?? 'unknown_outcome', message: lines.join('\n') },
    tally: parts.join(' · '),
  };
}

export const fillHandler: Handler<typeof fill> = async ({ fields, submit, tab }, call) => {
  const given: Step[] = fields.map((field) => ({ action: 'set', ...field }));
  if (submit) given.push({ action: 'click', target: submit });
  if (given.length === 0) throw new PillionError('bad_args', 'fields is empty. Give at least one {target, value}.');
  const steps = checkSteps(given, (index) => (index < fields.length ? `field ${index + 1}` : 'submit'));
  const target = steps.flatMap((step) => [step.target, step.in]);
  return withPage(call, { tab, target }, (page) =>
    runBatch(page, { steps, carriesOn: true, explain: (verdicts) => explain(steps, verdicts) }),
  );
};
