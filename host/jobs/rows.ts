// `rows` on `act` and on a flow: the steps run once for each row.
import { checkSteps } from '#shared/input/steps';
import { opensItsPage } from '#shared/jobs/template';
import type { Reply } from '#shared/protocol/calls';
import { type Failure, PillionError, toFailure } from '#shared/protocol/errors';
import { prepareRows } from '#shared/protocol/rows';
import type { act, Step } from '#shared/tools/acting';
import type { ArgsOf } from '#shared/tools/contract';
import type { ServerCall } from '../session/server-tool';
import type { Job } from './job';
import type { RowEnding } from './judge-row';
import { Ledger } from './ledger';
import { cellPicker, columnsUsedBy, type PlannedRow, planRows, readRows } from './row-plan';
import { RowReport } from './row-report';
import { RowSender } from './row-sender';

const FAILURES_IN_A_ROW = 3;

interface RowsRequest {
  steps: Step[];
  /** The placeholders that take a cell. */
  columns: string[];
  /** By column key, the values of placeholders for which the rows have no column. */
  constants?: ReadonlyMap<string, string>;
  rows: string;
  /** The name of the flow that the steps are from. */
  flow?: string;
  again?: boolean | undefined;
  allowSubmit?: boolean | undefined;
  tab?: string | undefined;
}

/** How a row ends without the browser, if it does. */
async function endingUnsent(row: PlannedRow, ledger: Ledger, again: boolean): Promise<RowEnding | undefined> {
  if (row.problem) return { status: 'failed', code: 'bad_args', message: row.problem };
  const state = again ? undefined : await ledger.stateOf(row.key);
  if (!state) return undefined;
  if (row.sameAs) return { status: 'skipped', message: `the same as row ${row.sameAs}` };
  return state === 'done'
    ? { status: 'skipped', message: 'done before' }
    : { status: 'skipped', code: 'unknown_outcome', message: 'sent before, and not confirmed: check on the site' };
}

interface Work {
  rows: PlannedRow[];
  report: RowReport;
  sender: RowSender;
  again: boolean;
  unsent: (row: PlannedRow) => Promise<RowEnding | undefined>;
}

async function goThrough(job: Job, { rows, report, sender, again, unsent }: Work): Promise<Reply> {
  let cause: Failure | undefined;
  let passed = 0;
  job.progress = { ...report.progress, url: sender.url };
  try {
    for (let failures = 0; !cause && !job.stopReason && passed < rows.length; ) {
      const row = rows[passed] as PlannedRow;
      const known = await unsent(row);
      const { ending, result, obstacle } = known ? { ending: known } : await sender.send(row);
      cause = obstacle && { code: obstacle.code, message: `row ${row.number}, ${obstacle.message}` };
      if (ending.status === 'not run') break;
      await report.add([row], ending, result);
      job.progress = { ...report.progress, url: sender.url };
      passed++;
      if (ending.status !== 'skipped') failures = ending.status === 'done' ? 0 : failures + 1;
      if (failures === FAILURES_IN_A_ROW && passed < rows.length) {
        const message = 'Three rows in a row were not done, so the job stopped. Mend the rows or the steps.';
        cause ??= { code: ending.code ?? 'rejected', message };
      }
    }
  } catch (error) {
    cause = toFailure(error);
  }
  if (cause?.code === 'held') {
    cause.message += ` That does all ${rows.length - passed} rows.`;
  }
  if (cause && report.isEmpty && !job.stopReason) {
    job.progress.note = cause.message;
    throw new PillionError(cause.code, cause.message);
  }
  await report.add(rows.slice(passed), { status: 'not run', message: '' });
  const next = again ? 'To do the rest, give only the rows that were not run.' : 'The same call does the rest.';
  const early = passed < rows.length ? [`${job.stopReason ? `Stopped: ${job.stopReason}. ` : ''}${next}`] : [];
  const results = await report.close();
  job.progress.note = [cause?.message, results].filter(Boolean).join(' ');
  // Stopping is what the agent asked for, whatever it cut short.
  return report.reply(job.stopReason && cause?.code !== 'paused' ? undefined : cause, [...early, results]);
}

export async function runRows(request: RowsRequest, call: ServerCall): Promise<Reply> {
  const { columns, flow, again = false, allowSubmit = false } = request;
  const source = await readRows(call.files, request.rows);
  const pick = cellPicker(source, columns, request.constants ?? new Map());
  const { steps, tab, url } = await call.ask(prepareRows, { steps: request.steps, tab: request.tab });
  const site = opensItsPage(steps) || !url ? '' : new URL(url).host;
  const rows = planRows(source, pick, { site, steps, columns });
  const ledger = await Ledger.open();
  const unsent = (row: PlannedRow) => endingUnsent(row, ledger, again);

  async function rowsFrom(first: PlannedRow) {
    const due: PlannedRow[] = [first];
    for (const row of rows.slice(rows.indexOf(first) + 1)) {
      if ((again || !row.sameAs) && !(await unsent(row))) due.push(row);
    }
    const shown = due.map(({ number, cells }) => ({ row: number, cells }));
    return { source: flow ? `${flow} (${source.name})` : source.name, rows: shown };
  }

  return call.startJob(flow ? `Run ${flow}` : `Enter ${source.name}`, (job) => {
    const sender = new RowSender(job, ledger, {
      request: { steps, columns, isFlow: flow !== undefined, allowSubmit, tab },
      startUrl: url,
      again,
      rowsFrom,
    });
    return goThrough(job, { rows, report: new RowReport(call.files, source, steps, columns), sender, again, unsent });
  });
}

export function actOnRows(args: ArgsOf<typeof act> & { rows: string }, call: ServerCall): Promise<Reply> {
  if (args.resume) throw new PillionError('bad_args', 'A job is not resumed: the same call does the rest of its rows.');
  const steps = checkSteps(args.steps ?? [], (index) => `step ${index + 1}`);
  const columns = columnsUsedBy(steps);
  if (columns.length === 0) {
    throw new PillionError('bad_args', 'No step uses a cell. Write {{Column}} where one goes. Nothing was done.');
  }
  return runRows({ ...args, steps, columns }, call);
}
