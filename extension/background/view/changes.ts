// The last part of an outcome: how the page differs from what the client last saw of it.
import { hasCode } from '#shared/protocol/errors';
import { changesAcrossLoads, changesBetween, condense, isShorter, unveiled } from '#shared/snapshot/changes';
import { type Entry, lengthOf } from '#shared/snapshot/entries';
import type { NodeId } from '#shared/snapshot/marks';
import { withDragged } from '#shared/snapshot/moves';
import { quote } from '#shared/snapshot/notation';
import { isMessage } from '#shared/snapshot/rank';
import { type Ticks, withoutTickers } from '#shared/snapshot/tickers';
import { isControl, isField } from '#shared/snapshot/tree';
import { counted } from '#shared/text/counted';
import type { Page } from '../clients/page';
import { type Draft, printAfresh, quickLook } from './draft';
import { type Header, headerOf } from './header';
import type { Look } from './look';
import { memoryOf } from './memory';
import { onceDrawn } from './once-drawn';
import { draftView } from './show';
import { draftSummary } from './summaries';

/** A page this short is described by its changes even if they are all of it. */
const FEW_LINES = 6;
/** A reloaded page of fewer characters is shown whole, since that gives its new refs at little cost. */
const SMALL_PAGE_LENGTH = 1500;
const NOTE_TOKENS = 30;
const FIELDS_LISTED = 4;

/** The page just before a call acts. */
export interface Baseline {
  /** Nothing if the page could not be read, or is one that the client has not been shown. */
  page?: { documentToken: string; entries: Entry[]; lastSeen: Entry[]; ticks: Ticks };
  url: string;
}

/** What the steps moved, which the page's lines do not tell by themselves. */
export interface Motion {
  hasScrolled?: boolean;
  dragged?: NodeId;
  /** Messages and errors are shown, and other changes only counted. */
  quiet?: boolean;
}

export async function baseline(page: Page): Promise<Baseline> {
  const [seen, { url }] = await Promise.all([lookUnlessBlocked(page), page.info()]);
  if (!seen) return { url };
  const { documentToken, entries } = seen;
  const memory = memoryOf(page.tab, documentToken);
  const ticks = memory.noteIdleChanges(entries);
  if (memory.hasMissedLoad) return { url };
  return { url: memory.lastUrl ?? url, page: { documentToken, entries, lastSeen: memory.lastSeen ?? entries, ticks } };
}

/** While a native dialog is open the page cannot be read, nor has it changed since it last was. */
async function lookUnlessBlocked(page: Page): Promise<Pick<Look, 'entries' | 'documentToken'> | undefined> {
  try {
    return await quickLook(page);
  } catch (error) {
    if (hasCode(error, 'timeout', 'paused')) throw error;
    const memory = hasCode(error, 'dialog_open') ? memoryOf(page.tab) : undefined;
    return memory?.lastSeen && { entries: memory.lastSeen, documentToken: memory.documentToken };
  }
}

/** A diff with refs, the new page, or `no change`. After a step that scrolled, what came into view counts too. */
export async function describeChanges(
  page: Page,
  before: Baseline,
  maxTokens: number,
  motion: Motion,
): Promise<{ text: string; isUnchanged: boolean }> {
  const first = await onceDrawn(page, () => quickLook(page));
  const header = await headerOf(page);
  let isUnchanged = false;
  const text = await printAfresh(page, first, (seen) => {
    const isSameDocument = before.page?.documentToken === seen.documentToken;
    const found = isSameDocument
      ? changesInPlace(page, before, seen, header, motion)
      : changesOnReload(before, seen, header);
    isUnchanged = !!found?.isUnchanged;
    const asides = isSameDocument && found ? [] : valuesChangedBefore(before);
    const budget = maxTokens - NOTE_TOKENS * asides.length;
    const draft =
      found || motion.quiet
        ? draftChanges(
            page,
            seen,
            header,
            found ?? { entries: seen.entries, notes: [], isNewPage: true },
            budget,
            motion,
          )
        : draftView(page, { maxTokens: budget, diff: false }, seen, header, 'led');
    return { ...draft, finish: () => [...asides, draft.finish()].join('\n') };
  });
  return { text, isUnchanged };
}

interface Found {
  /** The steps changed nothing, though the page may have changed before them. */
  isUnchanged?: boolean;
  entries: Entry[];
  notes: string[];
  hasMoved?: boolean;
  isNewPage?: boolean;
}

/** Nothing if the page is better shown whole. */
function changesInPlace(page: Page, before: Baseline, seen: Look, header: Header, motion: Motion): Found | undefined {
  if (!before.page) return undefined;
  const { entries: atStart, lastSeen, ticks } = before.page;
  const memory = memoryOf(page.tab, seen.documentToken);
  const own = changesBetween(atStart, seen.entries);
  const all = lastSeen === atStart ? own : changesBetween(lastSeen, seen.entries);
  if (!all) return undefined;
  // The steps may have undone what came after the last reply, such as a banner. That is no "no change".
  const [old, changes] = all.length === 0 && own ? [atStart, own] : [lastSeen, all];
  const uncovered = unveiled(old, seen.entries);
  if (uncovered.length > 0 && !uncovered.some((entry) => memory.wasShown(entry))) return undefined;

  const moves = motion.dragged ? withDragged(changes, old, seen.entries, motion.dragged) : changes;
  const { kept, notes } = withoutTickers(moves, own ?? [], ticks);
  if (own?.length === 0 && kept.length > 0) notes.unshift('note: these changes came before this call, which made none');
  const entries = [...condense(kept), ...(motion.hasScrolled ? memory.scrolledIn(old, seen.entries, changes) : [])];
  const hasMoved = header.url !== before.url;
  const added = entries.filter(({ sign }) => sign === '+');
  const isReplaced = hasMoved
    ? added.length * 2 > seen.entries.length || added.some(isTitle)
    : added.length > FEW_LINES && !isShorter(entries, seen.entries, { withBehind: true });
  return isReplaced ? undefined : { entries, notes, hasMoved, isUnchanged: own?.length === 0 && !hasMoved };
}

/** A save often loads the same page again with a notice. Nothing if it is another page, or much of it is new. */
function changesOnReload(before: Baseline, seen: Look, header: Header): Found | undefined {
  const pathOf = (url: string) => url.split(/[?#]/, 1)[0];
  if (!before.page || pathOf(before.url) !== pathOf(header.url)) return undefined;
  const changes = changesAcrossLoads(before.page.lastSeen, seen.entries);
  if (!changes || changes.some(({ entry }) => isTitle(entry))) return undefined;
  const entries = condense(changes);
  const needsRefs = seen.entries.some(
    ({ behind, line }) => behind || line.parts.some((part) => isControl(part) && part.flags?.includes('invalid')),
  );
  const least = Math.max(SMALL_PAGE_LENGTH, 3 * lengthOf(entries));
  let length = 0;
  if (needsRefs || !seen.entries.some((entry) => (length += lengthOf([entry])) > least)) return undefined;
  const what = entries.length > 0 ? 'only what differs is shown' : 'it looks as it did';
  const note = `note: the page loaded again, and ${what}. Earlier refs are stale: use labels, or take a snapshot.`;
  return { entries, notes: [note], hasMoved: true };
}

function draftChanges(page: Page, seen: Look, header: Header, found: Found, maxTokens: number, motion: Motion): Draft {
  const { hasMoved, isNewPage } = found;
  const entries = motion.quiet
    ? found.entries.filter((entry) => isMessage(entry) || isInNewDialog(entry))
    : found.entries;
  const untold = found.entries.length - entries.length;
  const head = [
    ...(hasMoved || isNewPage ? header.lines : header.lines.slice(1)),
    ...(found.entries.length === 0 && !hasMoved && !isNewPage ? ['no change'] : []),
    ...found.notes,
    ...(untold > 0
      ? [`note: not shown, ${isNewPage ? `a new page of ${counted(untold, 'line')}` : counted(untold, 'change')}`]
      : []),
  ];
  const memory = memoryOf(page.tab, seen.documentToken);
  const body = draftSummary(page, seen, entries, {
    header,
    withHeader: false,
    maxTokens: maxTokens - NOTE_TOKENS * head.length,
    onShown: (shown) => memory.noteShown(shown),
  });
  return {
    printed: body.printed,
    finish() {
      memory.noteSeen(seen.entries, header.url);
      return [...head, body.finish()].filter(Boolean).join('\n');
    },
  };
}

/** A dialog asks for an answer, which its opening line alone does not allow. */
function isInNewDialog({ sign, behind, path }: Entry): boolean {
  return (sign === undefined || sign === '+') && !behind && path.some(({ role }) => role === 'dialog');
}

function isTitle({ line }: Entry): boolean {
  return line.kind === 'heading' && line.level === 1;
}

/** What the page put in its fields after the last reply may just have been sent, and a new page does not show it. */
function valuesChangedBefore({ page }: Baseline): string[] {
  const changes = (page && changesBetween(page.lastSeen, page.entries)) ?? [];
  const fieldsOf = (entry: Entry | undefined) =>
    entry?.line.parts.filter(isControl).filter(({ role }) => isField(role)) ?? [];
  const stateOf = ({ value, flags }: { value?: string; flags?: string[] }) =>
    flags?.includes('checked') ? 'checked' : `"${quote(value ?? '', 60)}"`;
  return changes
    .flatMap(({ entry, was }) =>
      fieldsOf(entry).filter((field) =>
        fieldsOf(was).some((old) => old.id === field.id && stateOf(old) !== stateOf(field)),
      ),
    )
    .slice(0, FIELDS_LISTED)
    .map((field) => `note: before this call, the page had changed "${quote(field.name, 40)}" to ${stateOf(field)}`);
}
