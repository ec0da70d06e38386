// Runs the steps of one row of a job, or of one run of a flow.
import { checkSteps } from '#shared/input/steps';
import {
  type Cells,
  cellsOf,
  enteredBy,
  type FilledStep,
  fillSteps,
  hasCellTarget,
  isPassive,
  literalsOf,
  placeholdersOf,
} from '#shared/jobs/template';
import type { InputOf } from '#shared/protocol/operation';
import type { Outcome, Write } from '#shared/protocol/results';
import type { RowResult, runRow } from '#shared/protocol/rows';
import type { Step } from '#shared/tools/acting';
import { untilTab } from '../../browser/watched-tabs';
import type { Page } from '../../clients/page';
import { runSteps } from '../../steps/batch';
import { downloadAndTabLines } from '../../steps/effects';
import { steadily } from '../../steps/outcome';
import { REPLY_RESERVE_MS, settle } from '../../steps/settle';
import { noteWritesTold, writesOf } from '../../steps/writes';
import { arrive } from '../../view/arrive';
import { headerOf } from '../../view/header';
import type { OperationHandler } from '../handler';
import { withPage, withPageToLeave } from '../with-page';
import { hasGrant, isGranted } from './grant';
import { RowWatch } from './row-watch';
import { noteJob, noteSteps } from './trail';

/** The next row would cut off a slow answer, so a job waits for it longer than a call does. */
const ANSWER_MS = 30_000;
/** Some pages send after an undo period, or once typing has stopped. The next row's page would drop that. */
const LATE_WRITE_MS = 2500;
const PAGE_TOKENS = 1000;

type RowInput = InputOf<typeof runRow>;

/**
 * The guard tells of each commit that it knows for one. Where it lets writes go unjudged, any step that could send
 * the row's values counts. Those before the first cell only lead to the form.
 */
function sendingSteps(template: Step[]): Set<number> {
  const firstCell = Math.max(
    0,
    template.findIndex((step) => placeholdersOf(step).length > 0),
  );
  const sends = ({ action, value = '' }: Step) =>
    /^(click|double_click|press|accept|drag)$/.test(action) || (action === 'type' && value.includes('\n'));
  return new Set(template.flatMap((step, index) => (index >= firstCell && sends(step) ? [index] : [])));
}

/** A flow keeps bare words only for a target that they matched in part when it was saved. */
function mustMatchInFull(step: Step, cells: Cells, isFlow: boolean): boolean {
  return !isPassive(step) && (hasCellTarget(step, cells) || (isFlow && /^(text=|[a-z]+: )/.test(step.target ?? '')));
}

async function awaitAnswers(page: Page, outcome: Outcome, expectsWrite: boolean): Promise<void> {
  const { tab, call } = page;
  const hasWritten = () => writesOf(page).some(({ isEarlier }) => !isEarlier);
  const isLate = expectsWrite && !hasWritten() && (await untilTab(tab.id, hasWritten, LATE_WRITE_MS, call.signal));
  const isOpen = ({ state, isEarlier, method }: Write) => state === 'unanswered' && !isEarlier && method !== 'WS';
  if (!isLate && !outcome.writes.some(isOpen)) return;
  const ms = Math.min(ANSWER_MS, call.deadline - Date.now() - 3 * REPLY_RESERVE_MS);
  await untilTab(tab.id, () => !writesOf(page).some(isOpen), ms, call.signal);
  await settle(page, 'call');
  outcome.writes = writesOf(page);
}

async function pageText(page: Page, isWhole: boolean): Promise<string | undefined> {
  const read = async () =>
    isWhole ? arrive(page, { maxTokens: PAGE_TOKENS }) : (await headerOf(page)).lines.join('\n');
  return steadily(page, read).catch(() => undefined);
}

async function run(page: Page, input: RowInput, filled: FilledStep[]): Promise<RowResult> {
  const { call, tab } = page;
  const cells = cellsOf(input.columns, input.cells);
  const due = filled.filter(({ index }) => index >= input.from);
  const indexOf = (at: number) => due[at]?.index ?? input.from;
  const sending = sendingSteps(input.steps);
  const watch = new RowWatch(page, input.job !== undefined);
  const commits = new Set<number>();
  const present = () => indexOf(call.step?.index ?? 0);
  call.row = {
    literals: new Set(literalsOf(input.steps, cells)),
    approve(_, url) {
      if (!hasGrant(call.client, input.job?.key)) watch.forgetClaim();
      return isGranted(call, input, present(), { url });
    },
    async beforeCommit() {
      await watch.claim();
      commits.add(present());
    },
  };
  // With no step to send it, the form saves itself as it is filled.
  if (sending.size === 0 && input.job) await watch.begin();
  const outcome = await runSteps(page, {
    steps: due.map(({ step }) => step),
    exact: (at) => mustMatchInFull(input.steps[indexOf(at)] as Step, cells, input.isFlow),
    beforeStep: async (at) => (sending.has(indexOf(at)) ? watch.begin() : undefined),
  });
  const failedAt = outcome.steps.findIndex(({ status }) => status === 'failed');
  const { failure, mayHaveActed = false, reachedPage = false } = outcome.steps[failedAt] ?? {};
  const isOutOfTime = failure?.code === 'timeout' && call.deadline - Date.now() < 3 * REPLY_RESERVE_MS;
  const isHeld = /^(held|pending|denied)$/.test(failure?.code ?? '');

  const savesItself = input.job !== undefined && sending.size === 0 && due.some(({ step }) => step.action === 'set');
  await awaitAnswers(page, outcome, !failure && !input.isLocal && (commits.size > 0 || savesItself)).catch(() => {});
  noteWritesTold(page);
  const dialog = isHeld ? undefined : await watch.closeDialog();
  const entered = filled.flatMap(({ step }) => (/^(set|type|paste)$/.test(step.action) ? enteredBy(step) : []));
  const answer = isHeld ? {} : await watch.read(entered, dialog);
  const isTroubled = failure ?? answer.reaction?.refusals[0] ?? answer.reaction?.invalid[0];
  if (input.showsPage)
    noteSteps(
      tab,
      due.map(({ step }) => step),
      outcome,
    );
  else if (input.job && !isTroubled && input.from === 0) noteJob(tab, input, due, outcome);
  return {
    tab: tab.name,
    url: (await page.info().catch(() => undefined))?.url,
    failure: failure && { step: indexOf(failedAt), ...failure, reachedPage: reachedPage || mayHaveActed },
    isOutOfTime,
    reads: outcome.steps.flatMap(({ read }, at) => (read === undefined ? [] : [{ step: indexOf(at), text: read }])),
    writes: outcome.writes,
    downloads: await downloadAndTabLines(page),
    commits: commits.size,
    ...answer,
    dialog,
    page: input.showsPage && !isHeld ? await pageText(page, isTroubled !== undefined) : undefined,
    notes: [...call.notes],
  };
}

export const runRowHandler: OperationHandler<typeof runRow> = (input, call) => {
  const filled = fillSteps(input.steps, cellsOf(input.columns, input.cells));
  checkSteps(
    filled.map(({ step }) => step),
    (at) => `step ${(filled[at]?.index ?? 0) + 1}`,
  );
  const first = filled.find(({ index }) => index >= input.from)?.step;
  // A job goes on beside the agent's own calls, which must not land in its tab.
  const where = { tab: input.tab, keepsDefault: input.job !== undefined };
  const work = (page: Page) => run(page, input, filled);
  if (first?.action === 'navigate') return withPageToLeave(call, { ...where, to: first.value ?? '' }, work);
  return withPage(call, where, work);
};
