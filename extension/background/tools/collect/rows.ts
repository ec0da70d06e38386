// One stretch of collecting: the next rows of a list, by scrolling, by turning its page, or by waiting for them.
import type { ListReading, Pager } from '#messages/collect';
import type { collectRows, ListPosition } from '#shared/protocol/collect';
import { hasCode, toFailure } from '#shared/protocol/errors';
import type { OutputOf } from '#shared/protocol/operation';
import type { NodeId } from '#shared/snapshot/marks';
import { DocumentGone } from '../../browser/content-script';
import { loadOf } from '../../browser/loading';
import { sleep } from '../../browser/time';
import type { Page } from '../../clients/page';
import type { OperationHandler } from '../handler';
import { withPage } from '../with-page';
import { findList, findNamedNext } from './find-list';
import { withoutCommits } from './no-commits';
import { describeFailure, failedFetch, failedPage, isFetching, pauseAskedBy } from './traffic';
import { clickForMore, movePointerAway, reloadPage } from './turn-page';

type Stretch = OutputOf<typeof collectRows>;
type Ending = { problem?: string };

/** How long a list that shows no sign of loading is given to bring more. */
const PATIENCE_MS = { placeholder: 2500, click: 5000, scroll: 1500, finished: 150 };
/** How long it is given while a request or a spinner says that more is on its way. */
const LOADING_MS = 20_000;
const POLL_MS = 15;
const MAX_TRIES = 3;
/** A stretch that has scrolled for this long without a row answers, so that the job can be stopped. */
const STRETCH_MS = 15_000;
const RESERVE_MS = 3000;

class Collector {
  readonly #page: Page;
  readonly #position: ListPosition;
  readonly #hasAll: boolean;
  readonly #start = Date.now();
  #wideRows = 0;
  #lastLoadingAt = 0;

  constructor(page: Page, position: ListPosition, hasAll: boolean) {
    this.#page = page;
    this.#position = { ...position };
    this.#hasAll = hasAll;
  }

  async run(isFirst: boolean): Promise<Stretch> {
    const page = this.#page;
    const position = this.#position;
    const { frameId, reader } = position;
    const isKnown = isFirst || (await page.ask(frameId, 'hasListReader', { reader }));
    const result = isKnown ? await this.#advance() : { problem: 'the page was left or loaded anew meanwhile' };
    const reading = 'state' in result ? result : undefined;
    const problem = 'state' in result ? undefined : result.problem;
    position.isDrained = !!reading?.batch && reading.isWhole;
    const needsTotals = !problem && (!reading || reading.isNewPage);
    return {
      position,
      url: (await page.info()).url,
      batch: reading?.batch,
      isNewPage: reading?.isNewPage ?? false,
      totals: needsTotals ? await page.ask(frameId, 'listTotals', { reader }).catch(() => []) : [],
      wideRows: this.#wideRows,
      startsLate: isFirst && (await page.ask(frameId, 'listPager', { reader })).hasPrevious,
      isEnd: !reading,
      problem,
    };
  }

  async #advance(): Promise<ListReading | Ending> {
    // A list that has drawn all its rows and has a Next needs no scrolling.
    let pager = this.#position.isDrained ? await this.#pager() : undefined;
    if (pager?.next) {
      const late = await this.#read(true);
      return late.batch ? late : this.#turn(pager.next);
    }
    const scrolled = await this.#scroll(false);
    if (scrolled.state === 'missing') return { problem: await this.#whyMissing(this.#start) };
    if (scrolled.state !== 'end') return scrolled;
    pager = await this.#pager();
    return pager.next ? this.#turn(pager.next) : this.#awaitEndless(scrolled, pager);
  }

  async #read(isTurning: boolean, passesBlanks = false): Promise<ListReading> {
    const { frameId, reader, shape } = this.#position;
    const reading = await this.#page.ask(frameId, 'readList', { reader, shape, isTurning, passesBlanks });
    this.#wideRows += reading.wideRows;
    if (reading.state !== 'hovered') return reading;
    await movePointerAway(this.#page).catch(() => {});
    return this.#read(isTurning, passesBlanks);
  }

  async #pager(): Promise<Pager> {
    const page = this.#page;
    const { frameId, reader, next } = this.#position;
    if (!next) return page.ask(frameId, 'listPager', { reader });
    const node = await findNamedNext(page, next);
    const isOff = node !== undefined && (await page.ask(node, 'isSwitchedOff', { node }));
    return { next: isOff ? undefined : node, isLast: false, hasPrevious: false };
  }

  /** Whether a wait that began at `since` may go on. */
  #mayWait(since: number, patienceMs: number, reading: ListReading | undefined): boolean {
    const page = this.#page;
    const isLoading = reading?.isBusy || isFetching(page, this.#start - 1000) || loadOf(page.tab.id).phase !== 'idle';
    if (isLoading) this.#lastLoadingAt = Date.now();
    const until = Math.max(
      since + patienceMs,
      Math.min(this.#lastLoadingAt + Math.min(patienceMs, 600), since + LOADING_MS),
    );
    return Date.now() < Math.min(until, page.call.deadline - RESERVE_MS);
  }

  #pause(since: number): Promise<void> {
    return sleep(Math.min(150, POLL_MS + (Date.now() - since) / 10), this.#page.call.signal);
  }

  /** Reads and scrolls until there are rows, or the list is at its end. */
  async #scroll(passesBlanks: boolean): Promise<ListReading> {
    let blankSince: number | undefined;
    for (let passes = passesBlanks; ; ) {
      const reading = await this.#read(false, passes);
      if (reading.batch || reading.state === 'end' || reading.state === 'missing') return reading;
      if (reading.state === 'blank') {
        blankSince ??= Date.now();
        passes = !this.#mayWait(blankSince, PATIENCE_MS.placeholder, reading);
        await this.#pause(blankSince);
      } else if (Date.now() - this.#start > STRETCH_MS) return reading;
      // A chat loads earlier messages when it is scrolled to its start.
      const since = Date.now();
      while (reading.state === 'rewound' && this.#mayWait(since, PATIENCE_MS.finished, reading))
        await this.#pause(since);
    }
  }

  /** At the bottom of a list with no control for more: an endless list loads it by itself. */
  async #awaitEndless(atEnd: ListReading, { isLast }: Pager): Promise<ListReading | Ending> {
    const since = Date.now();
    const patienceMs = isLast || this.#hasAll ? PATIENCE_MS.finished : PATIENCE_MS.scroll;
    let reading = atEnd;
    while (this.#mayWait(since, patienceMs, reading)) {
      await this.#pause(since);
      reading = await this.#scroll(!reading.isWhole);
      if (reading.state === 'missing') return { problem: await this.#whyMissing(this.#start) };
      if (reading.state !== 'end') return reading;
    }
    // A button for more may come only now, or have been switched off while it loaded.
    const { next } = await this.#pager();
    if (next) return this.#turn(next);
    if (isLast || this.#hasAll) return {};
    const failed = failedFetch(this.#page, this.#start);
    if (failed) return { problem: describeFailure(failed) };
    if (reading.isBusy) return { problem: 'the list was still loading' };
    return reading.isWhole ? {} : { problem: 'the list keeps room for rows that it did not draw' };
  }

  async #turn(next: NodeId): Promise<ListReading | Ending> {
    const page = this.#page;
    let since = Date.now();
    try {
      await clickForMore(page, next);
      for (let tries = 1; tries <= MAX_TRIES; tries++) {
        const pauseMs = pauseAskedBy(failedPage(page, since), tries);
        if (pauseMs === undefined || Date.now() + pauseMs + 4 * RESERVE_MS > page.call.deadline) break;
        await sleep(pauseMs, page.call.signal);
        since = Date.now();
        await reloadPage(page);
      }
    } catch (error) {
      if (hasCode(error, 'held'))
        return { problem: 'the control for more would commit something, so nothing was sent' };
      if (hasCode(error, 'paused')) throw error;
      return { problem: toFailure(error).message };
    }
    return this.#awaitTurned(since);
  }

  async #awaitTurned(clickedAt: number): Promise<ListReading | Ending> {
    const page = this.#page;
    const since = Date.now();
    let reading: ListReading | undefined;
    do {
      reading = await this.#read(true).catch((error: unknown) => {
        if (error instanceof DocumentGone) return undefined;
        throw error;
      });
      if (reading?.batch) return reading;
      if (reading?.state === 'more' || reading?.state === 'rewound') continue;
      if (failedPage(page, clickedAt)) break;
      await this.#pause(since);
    } while (this.#mayWait(since, this.#hasAll ? PATIENCE_MS.finished : PATIENCE_MS.click, reading));
    if (!reading || reading.state === 'missing')
      return this.#hasAll ? {} : { problem: await this.#whyMissing(clickedAt) };
    // A virtual list draws what was added only when it is scrolled to.
    if (!reading.isWhole) return this.#scroll(false);
    if (await page.ask(0, 'asksToSignIn', {})) return { problem: 'the site showed a sign-in page' };
    const failed = failedFetch(page, clickedAt);
    if (failed) return { problem: describeFailure(failed) };
    const isSpent = this.#hasAll || !(await this.#pager()).next;
    return isSpent ? {} : { problem: 'the control for more brought no new rows' };
  }

  async #whyMissing(since: number): Promise<string> {
    const page = this.#page;
    if (await page.ask(0, 'asksToSignIn', {}).catch(() => false)) return 'the site showed a sign-in page';
    const failed = failedPage(page, since) ?? failedFetch(page, since);
    return failed ? describeFailure(failed) : 'the next page does not have the list';
  }
}

export const collectRowsHandler: OperationHandler<typeof collectRows> = (input, call) => {
  const { position, scope, next, hasAll } = input;
  const { client } = call;
  // The agent may work in another tab while a job runs.
  const usual = position && client.defaultTab;
  const stretch = withPage(
    withoutCommits(call),
    { tab: position?.tab ?? input.tab, target: [scope, next] },
    async (page) => new Collector(page, position ?? (await findList(page, input)), hasAll).run(!position),
  );
  if (usual) client.defaultTab = usual;
  return stretch;
};
