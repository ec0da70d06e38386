// How the steps of a batch went, in words.
import type { Failure } from '../protocol/errors';
import type { StepResult } from '../protocol/results';
import { quote } from '../snapshot/notation';
import type { Step } from '../tools/acting';

const FAILURES_EXPLAINED = 6;
const NAMES_LISTED = 12;

export interface FinishedBatch {
  tool: 'act' | 'fill';
  steps: Step[];
  results: StepResult[];
  /** `act {resume: true}` would go on with it. */
  canResume: boolean;
}

export interface Explanation {
  failure: Failure;
  tally: string;
}

type Row = StepResult & { number: number; name: string };

function rowsOf({ steps, results }: FinishedBatch, nameLength: number): Row[] {
  return results.map((result, index) => ({
    ...result,
    number: index + 1,
    name: quote(steps[index]?.target ?? '', nameLength),
  }));
}

function names(rows: Row[]): string {
  const listed = rows.slice(0, NAMES_LISTED).map(({ name }) => name);
  return listed.join(', ') + (rows.length > NAMES_LISTED ? ` and ${rows.length - NAMES_LISTED} more` : '');
}

function resumeHint({ failure }: Row, canResume: boolean): string {
  if (!canResume) return '';
  return ` (act with resume: true${failure?.code === 'held' ? ', allowSubmit: true' : ''})`;
}

function explainAct(batch: FinishedBatch, failed: Row, failure: Failure): Explanation {
  const rows = rowsOf(batch, 60);
  const { number, action, reachedPage, mayHaveActed } = failed;
  const done = rows.filter(({ status }) => status === 'done').length;
  const isWaiting = failure.code === 'held' || failure.code === 'pending';
  const parts = [
    reachedPage && !isWaiting
      ? `ran ${done + 1}/${rows.length}: step ${number} reached the page, and then failed`
      : `done ${done}/${rows.length}`,
  ];
  const [next, ...later] = rows.filter(({ status }) => status === 'not_run');
  if (next) parts.push(`not run: ${later.length > 0 ? `steps ${next.number}-${rows.length}` : `step ${next.number}`}`);
  parts.push(
    mayHaveActed
      ? `step ${number} may have taken effect: check before repeating it`
      : `resume from step ${number}${resumeHint(failed, batch.canResume)}`,
  );
  const name = rows[number - 1]?.name;
  return {
    failure: { code: failure.code, message: `step ${number} (${action}${name && ` ${name}`}): ${failure.message}` },
    tally: parts.join(' · '),
  };
}

function explainFill(batch: FinishedBatch, first: Row, { code }: Failure): Explanation {
  const rows = rowsOf(batch, 40);
  const failed = rows.filter(({ failure }) => failure);
  const lines = failed.slice(0, NAMES_LISTED).map(({ action, name, failure }, index) => {
    const what = `${action === 'set' ? 'field' : 'submit'} "${name}"`;
    if (index === 0) return `${what}: ${failure?.message}`;
    return `${what} ${failure?.code}${index < FAILURES_EXPLAINED ? `: ${failure?.message}` : ''}`;
  });
  if (failed.length > NAMES_LISTED) lines.push(`${failed.length - NAMES_LISTED} more fields failed`);

  const fields = rows.filter(({ action }) => action === 'set');
  const set = fields.filter(({ status }) => status === 'done');
  const skipped = fields.filter(({ status }) => status === 'not_run');
  const acted = fields.filter(({ mayHaveActed }) => mayHaveActed);
  const touched = fields.filter(({ failure, reachedPage, mayHaveActed }) => failure && reachedPage && !mayHaveActed);
  const parts = [
    `set ${set.length}/${fields.length}${set.length > 0 && set.length < fields.length ? `: ${names(set)}` : ''}`,
  ];
  if (acted.length > 0) parts.push(`may have taken effect, so check before repeating: ${names(acted)}`);
  if (code !== 'held' && touched.length > 0) parts.push(`entered, but not as asked: ${names(touched)}`);
  if (skipped.length > 0) parts.push(`not tried: ${names(skipped)}`);

  const submit = rows.find(({ action }) => action !== 'set');
  if (submit?.status === 'not_run') parts.push('submit not clicked');
  if (submit?.mayHaveActed) parts.push('submit may have taken effect: check before repeating it');
  else if (submit?.failure)
    parts.push(`resume from submit${resumeHint(submit, batch.canResume) || ' (fields can be [])'}`);
  else if (batch.canResume) parts.push(`resume from field ${first.number}${resumeHint(first, true)}`);
  return { failure: { code, message: lines.join('\n') }, tally: parts.join(' · ') };
}

/** The error's first lines and the tally, or nothing if every step worked. */
export function explainFailure(batch: FinishedBatch): Explanation | undefined {
  const failed = rowsOf(batch, 1).find(({ failure }) => failure);
  return failed?.failure && (batch.tool === 'act' ? explainAct : explainFill)(batch, failed, failed.failure);
}
