// A view of a page as a reply: whole, or as what has changed since the same view was last asked for.
import { changesBetween, condense, isShorter, unveiled } from '#shared/snapshot/changes';
import { controlsOnly, linesOf, outline } from '#shared/snapshot/details';
import type { Entry } from '#shared/snapshot/entries';
import { HITS_PER_PAGE, hitPages } from '#shared/snapshot/hit-pages';
import type { NodeId } from '#shared/snapshot/marks';
import { type Pages, pagesOf } from '#shared/snapshot/pager';
import { findHits, renderHits } from '#shared/snapshot/search';
import { counted } from '#shared/text/counted';
import { diffLines, renderDiff } from '#shared/text/diff';
import type { Page } from '../clients/page';
import { firstPage } from './cursors';
import { type Draft, printAfresh, quickLook } from './draft';
import { type Header, headerOf } from './header';
import { type Look, look } from './look';
import { type Memory, memoryOf, newMemory, type SeenView } from './memory';
import { type Arrival, noteNavigation, repeatedNavigation } from './navigation';
import { draftSummary } from './summaries';

export interface ViewRequest {
  detail?: 'minimal' | 'summary' | 'controls' | 'full';
  scope?: NodeId;
  /** The scope was named by its words, not by a ref or a selector. */
  byText?: boolean;
  search?: string;
  focus?: string;
  diff?: boolean;
  maxTokens?: number;
}

const BUDGETS = { minimal: 1500, summary: 1500, controls: 6000, full: 6000 };
const WHOLE = 'diff: false gives it all';

export async function show(page: Page, request: ViewRequest): Promise<string> {
  const { detail = 'summary', scope, byText, search, focus } = request;
  // Every other view prints or searches all of what it is given.
  const onlyCountsTheRest = detail === 'summary' && !scope && !search && !focus;
  const [first, header] = await Promise.all([
    onlyCountsTheRest ? quickLook(page) : look(page, { scope, byText, forSearch: !!search }),
    headerOf(page),
  ]);
  return printAfresh(page, first, (seen) => draftView(page, request, seen, header));
}

/** An `arrival` starts afresh, and folds the navigation that the site's last page showed. */
export function draftView(page: Page, request: ViewRequest, seen: Look, header: Header, arrival?: Arrival): Draft {
  const { detail = 'summary', scope, search, focus, diff = !search } = request;
  const { tab } = page;
  const maxTokens = request.maxTokens ?? (search ? BUDGETS.summary : BUDGETS[detail]);
  // A scope may lie in a frame, whose document is not the tab's.
  const memory = arrival ? newMemory(tab, seen.documentToken) : memoryOf(tab, scope ? undefined : seen.documentToken);
  const entries = detail === 'controls' && !search ? controlsOnly(seen.entries) : seen.entries;
  const hits = search ? findHits(entries, search) : undefined;
  const lines = hits
    ? renderHits(hits.slice(0, HITS_PER_PAGE), hits)
    : detail === 'minimal'
      ? outline(entries)
      : undefined;
  const view = { entries: lines ? [] : entries, lines };
  const kind = JSON.stringify([detail, scope, search, focus, maxTokens, header.url.split('#')[0]]);
  const isRanked = detail === 'summary' && !scope;

  const plain = (pages: Pages, head = header): Draft => ({
    printed: [],
    finish: () => firstPage(tab.client, { header: head, pages, maxTokens, size: entries.length }),
  });
  const whole = (): Draft => {
    if (hits) return plain(hitPages(hits, search ?? '', entries));
    if (entries.length === 0)
      return plain(pagesOf([scope ? 'nothing is drawn there' : 'nothing is drawn on this page']));
    if (lines) return plain(pagesOf(lines));
    if (detail !== 'summary') return plain(pagesOf(linesOf(entries, detail === 'full' ? maxTokens : undefined)));
    if (scope && !request.detail && !focus) return plain(pagesOf(linesOf(entries, maxTokens)));
    const known = arrival && repeatedNavigation(tab, header.url, entries, arrival);
    const onShown = (shown: Entry[]) => {
      memory.noteShown(shown);
      noteNavigation(tab, header.url, shown);
    };
    return draftSummary(page, seen, entries, { header, maxTokens, focus, known, onShown });
  };
  const changed = (before: SeenView): Draft | undefined => {
    const found =
      before.lines && lines
        ? changedLines(before.lines, lines)
        : changedEntries(before.entries, entries, isRanked && memory);
    if (!found) return undefined;
    const said = found.length === 0 ? 'no change' : lines ? 'changes' : counted(found.length, 'change');
    const short = { ...header, lines: header.lines.with(0, `${tab.name} ${said} (${WHOLE})`) };
    if (lines) return plain(pagesOf(found as string[]), short);
    if (!isRanked) return plain(pagesOf(linesOf(found as Entry[])), short);
    return draftSummary(page, seen, found as Entry[], {
      header: short,
      maxTokens,
      onShown: (shown) => memory.noteShown(shown),
    });
  };

  const before = diff ? memory.viewOf(kind) : undefined;
  const draft = (before && changed(before)) ?? whole();
  return {
    ...draft,
    finish() {
      if (!scope && !search) memory.noteSeen(seen.entries, header.url);
      memory.keepView(kind, view);
      return draft.finish();
    },
  };
}

/** Nothing when the whole view is no longer. */
function changedLines(before: string[], now: string[]): string[] | undefined {
  const found = diffLines(before, now);
  if (found?.length === 0) return [];
  const text = found && renderDiff(found);
  return text && text.length < now.join('\n').length ? text.split('\n') : undefined;
}

/** Nothing when the whole view is no longer. With a memory, what has been scrolled into view counts too. */
function changedEntries(before: Entry[], now: Entry[], memory: Memory | false): Entry[] | undefined {
  const changes = unveiled(before, now).length > 0 ? undefined : changesBetween(before, now);
  if (!changes) return undefined;
  const entries = [...condense(changes), ...(memory ? memory.scrolledIn(before, now, changes) : [])];
  return entries.length === 0 || isShorter(entries, now) ? entries : undefined;
}
