// Drafts of ranked replies: the best lines first, and a cursor that goes through what was folded.
import { linesOf } from '#shared/snapshot/details';
import { type Entry, textOf } from '#shared/snapshot/entries';
import { type Pages, pagesOf } from '#shared/snapshot/pager';
import { summarize, type Summary, type SummaryOptions } from '#shared/snapshot/summary';
import type { Page } from '../clients/page';
import { cutPage, type PagedReply, withCursor } from './cursors';
import type { Draft } from './draft';
import { type Look, look } from './look';

interface SummaryRequest extends SummaryOptions, Pick<PagedReply, 'header' | 'maxTokens'> {
  withHeader?: boolean;
  onShown(shown: Entry[]): void;
}

/** `entries` are the lines of the look, or changes that were found in it. */
export function draftSummary(page: Page, seen: Look, entries: Entry[], request: SummaryRequest): Draft {
  const { header, maxTokens, withHeader, known } = request;
  let summary: Summary = { lines: [], shown: [], quoted: [], left: [] };
  const pages: Pages = (budget) => {
    const { lines, left } = (summary = summarize(entries, budget, request));
    return { lines, rest: left.some((entry) => !known?.has(entry)) ? pagesOf(linesOf(left)) : undefined };
  };
  const first = cutPage({ header, pages, maxTokens, size: entries.length }, withHeader);
  const { shown, quoted, left } = summary;
  const isWhole = entries === seen.entries;
  if (first.rest && isWhole && left.some((entry) => seen.isRemembered(entry)))
    first.rest.renewal = { tab: page.tab, read: (later) => allBut(later, shown, seen.documentToken) };
  return {
    printed: isWhole ? [...shown, ...quoted] : entries,
    isWhole,
    finish() {
      request.onShown(shown);
      return withCursor(page.tab.client, first);
    },
  };
}

async function allBut(page: Page, shown: Entry[], documentToken: string): Promise<Pages | undefined> {
  const now = await look(page);
  if (now.documentToken !== documentToken) return undefined;
  const told = new Map(shown.map((entry) => [entry.key, textOf(entry)]));
  const isNews = (entry: Entry) => !entry.behind && (!told.has(entry.key) || told.get(entry.key) !== textOf(entry));
  return pagesOf(linesOf(now.entries.filter(isNews)));
}
