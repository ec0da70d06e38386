// Telling what really happened, so that no second look is needed.
import { errorLine, hasCode, toFailure } from '#shared/protocol/errors';
import type { NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { estimateTokens } from '#shared/text/tokens';
import { DocumentGone } from '../browser/content-script';
import { describeDialog, openDialog } from '../browser/dialogs';
import { loadOf } from '../browser/loading';
import type { ClientTab } from '../clients/client';
import type { Page } from '../clients/page';
import { arrive } from '../view/arrive';
import { type Baseline, baseline, describeChanges, type Motion } from '../view/changes';
import { formProblems } from '../view/problems';
import { failedReads, downloadAndTabLines, pageErrorLines, writesSent } from './effects';
import { settle } from './settle';
import { acting, hasNewDocument, watchFrame, watching, watchOf } from './watch';

const OUTCOME_TOKENS = 1500;
const LEAST_CHANGES_TOKENS = 200;
const PROBLEMS_LISTED = 8;

export interface Account extends Motion {
  /** `ok 3/3`. */
  tally: string;
  /** What the steps themselves had to say. */
  lines: string[];
  /** The last field or button worked on. `insisted`: its form was filled or submitted, so its problems matter even if unchanged. */
  form?: { near: NodeId; insisted: boolean };
}

/** A page cannot be read while its dialog is open, so the call that answers it starts from the one that raised it. */
const interrupted = new WeakMap<ClientTab, Baseline | undefined>();
const toldProblems = new WeakMap<ClientTab, string[]>();

/** Takes note of the page as it is before the call acts. */
export async function beginOutcome(page: Page): Promise<Baseline | undefined> {
  watchOf(page);
  if (openDialog(page.tab.id)) return interrupted.get(page.tab);
  try {
    return (await Promise.all([baseline(page), watchFrame(page, 0)]))[0];
  } catch (error) {
    if (hasCode(error, 'timeout')) throw error;
    return undefined;
  }
}

async function problemLines(page: Page, { form }: Account): Promise<string[]> {
  if (!form || hasNewDocument(page)) return [];
  const problems = await formProblems(page, form.near).catch(() => []);
  const told = form.insisted ? [] : (toldProblems.get(page.tab) ?? []);
  toldProblems.set(page.tab, problems);
  const news = problems.filter((line) => !told.includes(line));
  return news.length > PROBLEMS_LISTED
    ? [...news.slice(0, PROBLEMS_LISTED), `${news.length - PROBLEMS_LISTED} more fields need attention`]
    : news;
}

/** Reads the page, again if it was replaced meanwhile. */
export async function steadily<T>(page: Page, read: () => Promise<T>, tries = 3): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof DocumentGone) || tries === 1) throw error;
    await settle(page, 'call');
    return steadily(page, read, tries - 1);
  }
}

function closedLine({ call, tab }: Page): string {
  const opener = tab.opener?.released.aborted === false && call.client.defaultTab === tab.name ? tab.opener : undefined;
  if (opener) call.client.makeDefault(opener);
  return `${tab.name} has closed${opener ? `; calls now go to ${opener.name}, which opened it` : ''}`;
}

async function pageLines(page: Page, before: Baseline | undefined, account: Account, spent: number): Promise<string[]> {
  const { tab } = page;
  try {
    const problems = await problemLines(page, account);
    const maxTokens = Math.max(LEAST_CHANGES_TOKENS, OUTCOME_TOKENS - spent - estimateTokens(problems.join('\n')));
    const changes = await steadily(page, () =>
      before ? describeChanges(page, before, maxTokens, account) : arrive(page, { maxTokens }),
    );
    return [...problems.filter((line) => !changes.includes(line.replace(/^invalid: /, ''))), changes];
  } catch (error) {
    const dialog = openDialog(tab.id);
    if (dialog) interrupted.set(tab, before);
    if (dialog) return [describeDialog(dialog)];
    if (tab.released.aborted) return [closedLine(page)];
    if (page.loadFailure()) return [`${tab.name} shows the browser's error page`];
    return [`the page cannot be read now (${errorLine(toFailure(error)).replace(/^error /, '')})`];
  }
}

function awaitedPage({ tab }: Page): string[] {
  const { phase, requestedUrl = '' } = loadOf(tab.id);
  const isAwaited = phase === 'requested' && !openDialog(tab.id);
  return isAwaited ? [`${quote(requestedUrl.split('?')[0] ?? '', 120)} has not answered yet`] : [];
}

/** To be called once the page has settled. `preface` is what the reply says before this. */
export async function tellOutcome(
  page: Page,
  before: Baseline | undefined,
  account: Account,
  preface = '',
): Promise<string> {
  const headline = [account.tally, ...writesSent(page), ...failedReads(page), ...awaitedPage(page)].join(' · ');
  const lines = [
    headline,
    ...account.lines,
    ...watchOf(page).asides,
    ...pageErrorLines(page),
    ...(await downloadAndTabLines(page)),
  ];
  return [...lines, ...(await pageLines(page, before, account, estimateTokens([preface, ...lines].join('\n'))))].join(
    '\n',
  );
}

/** For a tool that changes the page in one go. `run` may give a line of its own. */
export function withOutcome(page: Page, run: () => Promise<string | undefined>): Promise<string> {
  return watching(page, async () => {
    const before = await beginOutcome(page);
    const line = await acting(page, 0, run);
    await settle(page, 'call');
    return tellOutcome(page, before, { tally: 'ok', lines: line === undefined ? [] : [line] });
  });
}
