// Telling what really happened, so that no second look is needed.
import { hasCode, toFailure } from '#shared/protocol/errors';
import { briefly, type Report } from '#shared/render/report';
import type { NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { estimateTokens } from '#shared/text/tokens';
import { DocumentGone } from '../browser/content-script';
import { describeDialog, openDialog } from '../browser/dialogs';
import { loadOf } from '../browser/loading';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import { arrive } from '../view/arrive';
import { type Baseline, baseline, describeChanges, type Motion } from '../view/changes';
import { formProblems } from '../view/problems';
import { failedReads, downloadAndTabLines, pageErrorLines } from './effects';
import { settle } from './settle';
import { acting, hasNewDocument, startWatching, watchFrame, watchOf } from './watch';
import { writesSent } from './writes';

const OUTCOME_TOKENS = 1500;
const LEAST_CHANGES_TOKENS = 200;
const PROBLEMS_LISTED = 8;

export interface Account extends Motion {
  /** What the steps themselves had to say. */
  notes: string[];
  losses: string[];
  ifUnchanged?: string;
  /** Changes are only counted. */
  isMinimal?: boolean;
  /** The last field or button worked on. `insisted`: its form was filled or submitted, so its problems matter even if unchanged. */
  form?: { near: NodeId; insisted: boolean };
}

const earlierOf = ownedState(
  (
    _: ClientTab,
  ): {
    /** A page cannot be read while its dialog is open, so the call that answers it starts from the one that raised it. */
    interrupted?: Baseline;
    problems: string[];
  } => ({ problems: [] }),
);

/** Takes note of the page as it is before the call acts. */
export async function beginOutcome(page: Page): Promise<Baseline | undefined> {
  watchOf(page);
  if (openDialog(page.tab.id)) return earlierOf(page.tab).interrupted;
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
  const told = form.insisted ? [] : earlierOf(page.tab).problems;
  earlierOf(page.tab).problems = problems;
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

type PageNews = Pick<Report, 'problems' | 'changes' | 'isUnchanged'>;

function whyUnreadable(page: Page, before: Baseline | undefined, error: unknown): string {
  const { tab } = page;
  const dialog = openDialog(tab.id);
  if (dialog) earlierOf(tab).interrupted = before;
  if (dialog) return describeDialog(dialog);
  if (tab.released.aborted) return closedLine(page);
  if (page.loadFailure()) return `${tab.name} shows the browser's error page`;
  const { code, message } = toFailure(error);
  return `the page cannot be read now (${code}: ${message})`;
}

async function pageNews(page: Page, before: Baseline | undefined, account: Account, spent: number): Promise<PageNews> {
  try {
    const problems = await problemLines(page, account);
    const maxTokens = Math.max(LEAST_CHANGES_TOKENS, OUTCOME_TOKENS - spent - estimateTokens(problems.join('\n')));
    const motion = { ...account, quiet: account.isMinimal };
    const { text: changes, isUnchanged } = await steadily(page, async () =>
      before
        ? describeChanges(page, before, maxTokens, motion)
        : {
            text: await arrive(page, { maxTokens, detail: account.isMinimal ? 'minimal' : undefined }),
            isUnchanged: false,
          },
    );
    const untold = problems.filter((line) => !changes.includes(line.replace(/^invalid: /, '')));
    return { problems: untold, changes, isUnchanged };
  } catch (error) {
    return { problems: [], changes: whyUnreadable(page, before, error), isUnchanged: false };
  }
}

function awaitedPage({ tab }: Page): string[] {
  const { phase, requestedUrl = '' } = loadOf(tab.id);
  const isAwaited = phase === 'requested' && !openDialog(tab.id);
  return isAwaited ? [`${quote(requestedUrl.split('?')[0] ?? '', 120)} has not answered yet`] : [];
}

/** To be called once the page has settled. `preface` is what the reply says before this. */
export async function reportOutcome(
  page: Page,
  before: Baseline | undefined,
  account: Account,
  preface = '',
): Promise<Report> {
  const { losses, ifUnchanged } = account;
  const requests = [...writesSent(page), ...failedReads(page), ...awaitedPage(page)];
  const events = [...watchOf(page).asides, ...pageErrorLines(page), ...(await downloadAndTabLines(page))];
  const notes = [...briefly(account.notes), ...events];
  const news = await pageNews(
    page,
    before,
    account,
    estimateTokens([preface, ...requests, ...losses, ...notes].join('\n')),
  );
  if (ifUnchanged && news.isUnchanged && requests.length + events.length === 0) notes.push(ifUnchanged);
  return { requests, losses, notes, ...news };
}

/** For a tool that changes the page in one go. `run` may give a line of its own. */
export async function withOutcome(page: Page, run: () => Promise<string | undefined>): Promise<Report> {
  startWatching(page);
  const before = await beginOutcome(page);
  const note = await acting(page, 0, run);
  await settle(page, 'call');
  return reportOutcome(page, before, { notes: note === undefined ? [] : [note], losses: [] });
}
