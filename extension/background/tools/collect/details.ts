// Values from each row's own page, read in a few background tabs that are closed again.
import browser from 'webextension-polyfill';
import type { collectDetails } from '#shared/protocol/collect';
import { hasCode, toFailure } from '#shared/protocol/errors';
import type { OutputOf } from '#shared/protocol/operation';
import { attach } from '../../browser/debugger';
import { poll, sleep } from '../../browser/time';
import type { Call } from '../../clients/call';
import type { ClientTab } from '../../clients/client';
import type { Page } from '../../clients/page';
import type { OperationHandler } from '../handler';
import { inTab, openTab } from '../with-page';
import { withoutCommits } from './no-commits';
import { describeFailure, failedPage, pauseAskedBy } from './traffic';
import { openPage } from './turn-page';

type Details = OutputOf<typeof collectDetails>['pages'][number];

const MAX_TABS = 4;
const MAX_TRIES = 5;
const APPEAR_MS = 2500;
/** No page is begun later than this, so that the last ones can end within the call. */
const BEGIN_WITHIN_MS = 15_000;

/** Spaces the pages out once the site has asked for that, and closes up again while it does not. */
class Pace {
  pauseMs: number;
  #nextAt = 0;

  constructor(pauseMs: number) {
    this.pauseMs = pauseMs;
  }

  async turn(signal: AbortSignal): Promise<void> {
    while (Date.now() < this.#nextAt) await sleep(this.#nextAt - Date.now(), signal);
    this.#nextAt = Date.now() + this.pauseMs;
  }

  slowDown(waitMs: number): void {
    if (Date.now() + waitMs / 2 > this.#nextAt) this.pauseMs = Math.min(5000, Math.max(300, 2 * this.pauseMs));
    this.#nextAt = Math.max(this.#nextAt, Date.now() + waitMs);
  }

  speedUp(): void {
    this.pauseMs = Math.floor(0.95 * this.pauseMs);
  }
}

async function valuesOn(page: Page, labels: string[]): Promise<Details> {
  const read = async () => {
    const values = await page.ask(0, 'labelledValues', { labels });
    return values.some((value) => value !== null) ? values : undefined;
  };
  const values = await read();
  if (!values && (await page.ask(0, 'asksToSignIn', {})))
    return { values: [], problem: 'the site showed a sign-in page' };
  return { values: values ?? (await poll(read, APPEAR_MS, page.call.signal)) ?? [] };
}

/** Gives nothing when the site wants a longer pause than the call has time for. */
async function readPage(
  call: Call,
  tab: ClientTab,
  url: string,
  labels: string[],
  pace: Pace,
): Promise<Details | undefined> {
  for (let tries = 1; ; tries++) {
    await pace.turn(call.signal);
    const since = Date.now();
    const result = await inTab(call, tab, async (page) => {
      await attach(tab.id);
      await openPage(page, url);
      return failedPage(page, since) ?? valuesOn(page, labels);
    });
    if ('values' in result) {
      pace.speedUp();
      return result;
    }
    const waitMs = pauseAskedBy(result, tries);
    if (waitMs !== undefined) pace.slowDown(waitMs);
    if (waitMs === undefined || tries === MAX_TRIES) return { values: [], problem: describeFailure(result) };
    if (Date.now() + waitMs + 10_000 > call.deadline) return undefined;
  }
}

export const collectDetailsHandler: OperationHandler<typeof collectDetails> = async (
  { urls, labels, pauseMs },
  given,
) => {
  const call = withoutCommits(given);
  const pace = new Pace(pauseMs);
  const end = Date.now() + BEGIN_WITHIN_MS;
  const pages: (Details | undefined)[] = [];
  let next = 0;
  const work = async () => {
    const tab = await openTab(call, { show: false });
    try {
      while (next < urls.length && Date.now() < end) {
        const at = next++;
        pages[at] = await readPage(call, tab, urls[at] ?? '', labels, pace).catch((error: unknown) => {
          if (call.signal.aborted || hasCode(error, 'paused')) throw error;
          const problem = hasCode(error, 'held') ? 'opening the link would commit something' : toFailure(error).message;
          return { values: [], problem };
        });
      }
    } finally {
      await browser.tabs.remove(tab.id).catch(() => {});
    }
  };
  const ends = await Promise.allSettled(urls.slice(0, MAX_TABS).map(work));
  const open = Array.from(pages).indexOf(undefined);
  const read = pages.slice(0, open < 0 ? pages.length : open).filter((page) => page !== undefined);
  const failure = ends.find((each) => each.status === 'rejected');
  if (failure && read.length === 0) throw failure.reason;
  return { pages: read, pauseMs: pace.pauseMs };
};
