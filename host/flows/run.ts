// Runs a saved flow, once or for each of some rows.
import { checkSteps } from '#shared/input/steps';
import { columnKey, type FilledStep, fillSteps } from '#shared/jobs/template';
import type { Reply } from '#shared/protocol/calls';
import { errorLine, PillionError } from '#shared/protocol/errors';
import type { Write } from '#shared/protocol/results';
import type { RowResult } from '#shared/protocol/rows';
import { quote } from '#shared/snapshot/notation';
import type { Step } from '#shared/tools/acting';
import type { ArgsOf } from '#shared/tools/contract';
import type { flow as flowTool } from '#shared/tools/jobs';
import { echo, suggest } from '#shared/tools/nearest';
import { judgeRow } from '../jobs/judge-row';
import { runSteps } from '../jobs/run-steps';
import { textReply } from '../session/replies';
import type { ServerCall } from '../session/server-tool';
import type { Flow } from './store';

const WRITES_TOLD = 3;
const READ_LENGTH = 1500;

function writesLine(writes: Write[]): string[] {
  const sent = writes.filter(({ state, isEarlier }) => !isEarlier && state !== 'held' && state !== 'blocked');
  const parts = sent.map(({ method, route, operation, status }) =>
    ['sent', method, route, operation, status ?? '(no answer)'].filter(Boolean).join(' '),
  );
  const distinct = [...new Set(parts)];
  const rest = distinct.length - WRITES_TOLD;
  return rest > 0 ? [`${rest} earlier writes`, ...distinct.slice(rest)] : distinct;
}

function stepsLeft(filled: FilledStep[], failed: number): string[] {
  const left = filled.filter(({ index }) => index > failed).map(({ step }) => step);
  return left.length > 0 ? [`not run: ${JSON.stringify(left)}`] : [];
}

function replyOf(steps: Step[], filled: FilledStep[], result: RowResult): Reply {
  const { failure, writes, reads, downloads, notes, page = '' } = result;
  const { status, code = 'rejected', message } = judgeRow(result);
  const tally = failure
    ? `done ${failure.step}/${steps.length}`
    : `${status === 'done' ? 'ok' : 'done'} ${steps.length}/${steps.length}`;
  const outcome = [
    [tally, ...writesLine(writes)].join(' · '),
    ...reads.map(({ text }) => `read: "${quote(text, READ_LENGTH / reads.length)}"`),
    ...downloads,
  ];
  if (status === 'done') {
    const said = message ? [`the page says: "${message}"`] : [];
    return textReply([...outcome, ...said, ...notes, page].join('\n'));
  }
  if (!failure) {
    const error = errorLine({
      code,
      message: `${status === 'failed' ? 'The site refused it' : 'It may or may not have arrived'}: ${message}`,
    });
    return textReply([error, ...outcome, ...notes, page].join('\n'), true);
  }
  const { action, target } = filled.find(({ index }) => index === failure.step)?.step ?? {};
  const name = `step ${failure.step + 1} (${action}${target ? ` ${quote(target, 60)}` : ''})`;
  const error = errorLine({ code: failure.code, message: `${name}: ${failure.message}` });
  if (/^(held|pending|denied)$/.test(failure.code)) return textReply([error, ...outcome, ...notes].join('\n'), true);
  return textReply([error, ...outcome, ...stepsLeft(filled, failure.step), ...notes, page].join('\n'), true);
}

/** By column key, the values that were given, or else the defaults. */
function valuesFor({ name, parameters }: Flow, given: [string, string][]): Map<string, string> {
  const names = parameters.map((parameter) => parameter.name);
  const unknown = given.find(([key]) => !names.some((each) => columnKey(each) === columnKey(key)));
  if (unknown) {
    const next = names.length > 0 ? suggest(unknown[0], names) : 'It has none.';
    throw new PillionError('bad_args', `${echo(name)} has no parameter ${echo(unknown[0])}. ${next} Nothing was done.`);
  }
  const defaults = parameters.flatMap((each) =>
    each.default === undefined ? [] : [[each.name, each.default] as const],
  );
  return new Map([...defaults, ...given].map(([key, value]) => [columnKey(key), value]));
}

export async function runFlow(
  flow: Flow,
  given: [string, string][],
  { rows, again, allowSubmit = false, tab }: ArgsOf<typeof flowTool>,
  call: ServerCall,
): Promise<Reply> {
  const steps = checkSteps(flow.steps, (index) => `step ${index + 1} of ${echo(flow.name)}`);
  const columns = flow.parameters.map(({ name }) => name);
  const constants = valuesFor(flow, given);
  if (rows) {
    const { runRows } = await import('../jobs/rows');
    return runRows({ steps, columns, constants, rows, flow: flow.name, again, allowSubmit, tab }, call);
  }
  const missing = columns.filter((name) => !constants.has(columnKey(name)));
  if (missing.length > 0) {
    throw new PillionError('bad_args', `${echo(flow.name)} needs values for: ${missing.join(', ')}. Nothing was done.`);
  }
  const cells = columns.map((name) => constants.get(columnKey(name)) ?? '');
  const filled = fillSteps(steps, constants);
  return call.startJob(`Run ${flow.name}`, async (job) => {
    job.progress = { total: 1, done: 0 };
    const result = await runSteps(job, { steps, columns, cells, isFlow: true, showsPage: true, allowSubmit, tab });
    const { status, message } = judgeRow(result);
    const isDone = status === 'done';
    job.progress = { total: 1, url: result.url, done: Number(isDone), failed: Number(!isDone), note: message };
    return replyOf(steps, filled, result);
  });
}
