// Runs a batch in a tab, for an agent's `act` and `fill` or for a job.
import { maskPasswordsIn } from '#shared/policy/mask';
import { PillionError } from '#shared/protocol/errors';
import type { Outcome, StepResult } from '#shared/protocol/results';
import { renderReport } from '#shared/render/report';
import { explainFailure } from '#shared/render/steps';
import type { Step } from '#shared/tools/acting';
import { openDialog } from '../browser/dialogs';
import { Emitter } from '../browser/emitter';
import { loadOf } from '../browser/loading';
import type { Page } from '../clients/page';
import { focusOf } from './actions/action';
import { type Account, beginOutcome, reportOutcome } from './outcome';
import { type Batch, PagePerformer } from './performer';
import { keepForResume } from './resume';
import { isEdit, isWait, Sequence } from './sequence';
import { hasNewDocument, startWatching, watchFrame, watchOf } from './watch';
import { untilWritesJudged, writesOf } from './writes';

export interface AgentBatch {
  tool: 'act' | 'fill';
  steps: Step[];
  /** For a batch that is resumed: how its steps went before. */
  earlier?: StepResult[];
}

/** An agent's `act` or `fill` has run. The outcome is not masked yet. */
export const stepsRan = new Emitter<{ page: Page; steps: Step[]; outcome: Outcome }>();

async function addressOf(page: Page): Promise<string | undefined> {
  const url = (await page.info().catch(() => undefined))?.url ?? loadOf(page.tab.id).committedUrl;
  return url && maskPasswordsIn(url);
}

async function perform(
  page: Page,
  batch: Batch,
  earlier: StepResult[] = [],
): Promise<{ outcome: Outcome; account: Account }> {
  const steps = batch.steps.map(
    ({ action }, index): StepResult =>
      earlier[index]?.status === 'done' ? earlier[index] : { action, status: 'not_run', reachedPage: false },
  );
  const outcome: Outcome = { steps, writes: [], validation: [] };
  page.call.outcome = outcome;
  const from = addressOf(page);
  const performer = new PagePerformer(page, batch, outcome);
  const sequence = new Sequence(batch.steps, steps, performer, batch.carriesOn === true);
  await sequence.run();
  const loadFailure = hasNewDocument(page) ? page.loadFailure() : undefined;
  if (loadFailure) sequence.blameLast(loadFailure, loadFailure.code !== 'not_allowed');
  await untilWritesJudged(page);
  outcome.writes = writesOf(page);
  [outcome.fromUrl, outcome.url] = await Promise.all([from, addressOf(page)]);
  return { outcome, account: performer.account };
}

function messagesOf(page: Page): Promise<Pick<Outcome, 'validation' | 'alerts'>> {
  return page.ask(0, 'pageMessages', {}).catch(() => ({ validation: [] }));
}

/** For work that no agent reads step by step: it takes no look at the page, and a step that fails is no error. */
export async function runSteps(page: Page, batch: Batch): Promise<Outcome> {
  startWatching(page);
  if (batch.steps[0]?.action !== 'navigate') await watchFrame(page, 0).catch(() => {});
  return (await perform(page, batch)).outcome;
}

/** A value that the page has changed since it was set must not be sent before the agent has heard of it. */
async function noteDrift(page: Page): Promise<string[]> {
  const { lastSet } = focusOf(page.tab);
  const drifted = lastSet && !openDialog(page.tab.id) ? await page.ask(lastSet, 'takeDrifted', {}).catch(() => []) : [];
  if (drifted.length > 0) page.call.commitBars.set('drift', 'the page has changed a field since it was set');
  return drifted.map((field) => `the page has since changed ${field}`);
}

export async function runBatch(page: Page, { tool, steps, earlier }: AgentBatch, isMinimal: boolean): Promise<string> {
  startWatching(page);
  const first = steps.find((_, index) => earlier?.[index]?.status !== 'done');
  const [before, drift = []] =
    first?.action === 'navigate' ? [] : await Promise.all([beginOutcome(page), noteDrift(page)]);
  const { outcome, account } = await perform(page, { steps, carriesOn: tool === 'fill' }, earlier);
  account.losses.unshift(...drift);
  stepsRan.emit({ page, steps, outcome });

  const canResume = keepForResume(page, { tool, steps, earlier: outcome.steps });
  const explained = explainFailure({ tool, steps, results: outcome.steps, canResume });
  const report = async (preface?: string) => {
    const told = await reportOutcome(page, before, { ...account, isMinimal }, preface);
    const wasSent = account.form?.insisted && steps.some((step) => !isEdit(step));
    if (wasSent) Object.assign(outcome, await messagesOf(page));
    return told;
  };
  if (!explained) return renderReport(`ok ${steps.length}/${steps.length}`, await report());

  const { failure, tally } = explained;
  const hasRun = outcome.steps.some(({ status }, index) => status === 'done' && earlier?.[index]?.status !== 'done');
  const isUntouched = watchOf(page).inputs === 0 && !hasRun && !(first && isWait(first));
  const told = isUntouched
    ? [`${tally} · the page was not touched`, ...drift].join('\n')
    : await report(failure.message).then(
        (each) => renderReport(tally, each),
        () => tally,
      );
  throw new PillionError(failure.code, `${failure.message}\n${told}`);
}
