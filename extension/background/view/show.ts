// A view of a page as a reply: whole, or as what has changed since the same view was last asked for.
import { changesBetween, condense } from '#shared/snapshot/changes';
import { controlsOnly, linesOf, outline } from '#shared/snapshot/details';
import type { NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { type Pages, pagesOf } from '#shared/snapshot/pager';
import { findHits, type Hit, renderHits } from '#shared/snapshot/search';
import { type Entry, lengthOf, textOf } from '#shared/snapshot/entries';
import { summarize } from '#shared/snapshot/summary';
import { counted } from '#shared/text/counted';
import { diffLines, renderDiff } from '#shared/text/diff';
import type { Page } from '../clients/page';
import { type Look, look } from './capture';
import { firstPage } from './cursors';
import { type Header, headerOf } from './header';
import { type Arrival, type Memory, memoryOf, noteNavigation, repeatedNavigation, type SeenView } from './memory';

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
const HITS_PER_PAGE = 10;
const WHOLE = 'diff: false gives it all';

export async function show(page: Page, request: ViewRequest): Promise<string> {
  const [seen, header] = await Promise.all([
    look(page, { scope: request.scope, byText: request.byText, forSearch: !!request.search }),
    headerOf(page),
  ]);
  return present(page, request, seen, header);
}

/** An `arrival` folds the navigation that the site's last page showed. */
export function present(page: Page, request: ViewRequest, seen: Look, header: Header, arrival?: Arrival): string {
  const { detail = 'summary', scope, search, focus, diff = !search } = request;
  const { tab } = page;
  const maxTokens = request.maxTokens ?? (search ? BUDGETS.summary : BUDGETS[detail]);
  // A scope may lie in a frame, whose document is not the tab's.
  const memory = memoryOf(tab, scope ? undefined : seen.documentToken);
  if (!scope && !search) memory.latest = seen.entries;
  const entries = detail === 'controls' && !search ? controlsOnly(seen.entries) : seen.entries;
  const hits = search ? findHits(entries, search) : undefined;
  const lines = hits
    ? renderHits(hits.slice(0, HITS_PER_PAGE), hits)
    : detail === 'minimal'
      ? outline(entries)
      : undefined;
  const view = { entries: lines ? [] : entries, lines };
  const before = memory.swapView(
    JSON.stringify([detail, scope, search, focus, maxTokens, header.url.split('#')[0]]),
    view,
  );

  const whole = (): Pages => {
    if (hits) return hitPages(hits, search ?? '', unsearched(entries));
    if (entries.length === 0) return pagesOf([scope ? 'nothing is drawn there' : 'nothing is drawn on this page']);
    if (lines) return pagesOf(lines);
    if (detail !== 'summary') return pagesOf(linesOf(entries, detail === 'full' ? maxTokens : undefined));
    if (scope && !request.detail && !focus) return pagesOf(linesOf(entries, maxTokens));
    const known = arrival && repeatedNavigation(tab, header.url, entries, arrival);
    return summaryPages(entries, { focus, known }, (shown) => {
      memory.noteShown(shown);
      noteNavigation(tab, header.url, shown);
    });
  };
  const changed = diff && before ? difference(before, view, memory, detail === 'summary' && !scope) : undefined;
  const reply = (pages: Pages, head = header) =>
    firstPage(tab.client, { header: head, pages, maxTokens, size: entries.length });
  if (!changed) return reply(whole());
  const short = { ...header, lines: header.lines.with(0, `${tab.name} ${changed.said} (${WHOLE})`) };
  return reply(changed.pages, short);
}

/** The best of `entries` first; the cursor then goes through what was folded. */
export function summaryPages(
  entries: Entry[],
  options: Parameters<typeof summarize>[2],
  onShown: (shown: Entry[]) => void,
): Pages {
  return (maxTokens) => {
    const { lines, shown, left } = summarize(entries, maxTokens, options);
    onShown(shown);
    return {
      lines,
      rest: left.some((entry) => !options?.known?.has(entry)) ? pagesOf(linesOf(left)) : undefined,
    };
  };
}

/** The parts of the page that a search could not reach. */
function unsearched(entries: Entry[]): string[] {
  const partial = entries.filter(
    ({ opens, path }) => opens && /^(?:only the first|not read)|drawn; scroll/.test(path.at(-1)?.note ?? ''),
  );
  return partial.slice(0, 2).map((entry) => `note: not all searched: ${textOf(entry)}`);
}

function hitPages(hits: Hit[], query: string, notes: string[], start = 0): Pages {
  if (hits.length === 0) return pagesOf([`no hits for "${quote(query)}"`, ...notes]);
  const end = Math.min(start + HITS_PER_PAGE, hits.length);
  const count =
    hits.length > HITS_PER_PAGE ? [`hits ${start + 1}-${end} of ${hits.length}, ${hits.length - end} more`] : [];
  const thenNext =
    (pages: Pages): Pages =>
    (maxTokens) => {
      const { lines, rest } = pages(maxTokens);
      return { lines, rest: rest ? thenNext(rest) : end < hits.length ? hitPages(hits, query, [], end) : undefined };
    };
  return thenNext(pagesOf([...renderHits(hits.slice(start, end), hits), ...count, ...notes]));
}

/** Nothing when the whole view is no longer. */
function difference(
  before: SeenView,
  now: SeenView,
  memory: Memory,
  ranked: boolean,
): { said: string; pages: Pages } | undefined {
  const unchanged = { said: 'no change', pages: pagesOf([]) };
  if (before.lines && now.lines) {
    const found = diffLines(before.lines, now.lines);
    if (found?.length === 0) return unchanged;
    const text = found && renderDiff(found);
    return text && text.length < now.lines.join('\n').length
      ? { said: 'changes', pages: pagesOf(text.split('\n')) }
      : undefined;
  }
  const changes =
    unveiled(before.entries, now.entries).length > 0 ? undefined : changesBetween(before.entries, now.entries);
  if (!changes) return undefined;
  const entries = [
    ...condense(changes),
    ...(ranked
      ? scrolledIn(
          before.entries,
          now.entries,
          changes.map(({ entry }) => entry),
          memory,
        )
      : []),
  ];
  if (entries.length === 0) return unchanged;
  if (!isShorter(entries, now.entries)) return undefined;
  const pages = ranked ? summaryPages(entries, {}, (shown) => memory.noteShown(shown)) : pagesOf(linesOf(entries));
  return { said: counted(entries.length, 'change'), pages };
}

export function isShorter(diff: Entry[], page: Entry[]): boolean {
  const length = lengthOf(diff);
  let whole = 0;
  return page.some((entry) => !entry.behind && (whole += lengthOf([entry])) > length);
}

/** Lines that scrolling has brought into the viewport, and that no reply has shown. */
export function scrolledIn(before: Entry[], now: Entry[], changed: Entry[], memory: Memory): Entry[] {
  const told = new Set([...before.filter(({ inView }) => inView), ...changed].map(({ key }) => key));
  const fresh = now.filter((entry) => entry.inView && !entry.behind && !told.has(entry.key) && !memory.wasShown(entry));
  return fresh.map((entry) => ({ ...entry, sign: '+' }));
}

/** Lines that a modal was keeping out of view. */
export function unveiled(before: Entry[], now: Entry[]): Entry[] {
  const veiled = new Set(before.filter(({ behind }) => behind).map(({ key }) => key));
  return veiled.size > 0 ? now.filter(({ key, behind }) => !behind && veiled.has(key)) : [];
}
