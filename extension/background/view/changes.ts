// The last part of an outcome: what an action did to the page.
import { hasCode } from '#shared/protocol/errors';
import { changesBetween, condense, mayBeTicker, shapeOf } from '#shared/snapshot/changes';
import type { NodeId } from '#shared/snapshot/marks';
import { withDragged } from '#shared/snapshot/moves';
import type { Change, Entry } from '#shared/snapshot/entries';
import { counted } from '#shared/text/counted';
import type { Page } from '../clients/page';
import { arrive } from './arrive';
import { type Look, look } from './capture';
import { firstPage } from './cursors';
import { headerOf } from './header';
import { type Memory, memoryOf } from './memory';
import { isShorter, scrolledIn, summaryPages, unveiled } from './show';

/** More lines than this that changed in their numbers alone are counted, unless a control stands in them. */
const MAX_NUMBER_CHANGES = 8;
/** A page this short is described by its changes even if they are all of it. */
const FEW_LINES = 6;

export interface Baseline {
  seen: Look | undefined;
  url: string;
  /** Shapes and keys of the lines that were changing before the action. */
  restless: Set<string>;
}

/** What the steps moved, which the page's lines do not tell by themselves. */
export interface Motion {
  hasScrolled?: boolean;
  dragged?: NodeId;
}

export async function baseline(page: Page): Promise<Baseline> {
  const [seen, { url }] = await Promise.all([lookUnlessBlocked(page), page.info()]);
  const restless = seen ? restlessLines(memoryOf(page.tab, seen.documentToken), seen.entries) : new Set<string>();
  return { seen, url, restless };
}

/** While a native dialog is open the page cannot be read, nor has it changed since it last was. */
async function lookUnlessBlocked(page: Page): Promise<Look | undefined> {
  try {
    return await look(page);
  } catch (error) {
    if (hasCode(error, 'timeout', 'paused')) throw error;
    const memory = hasCode(error, 'dialog_open') ? memoryOf(page.tab) : undefined;
    return memory?.latest && { entries: memory.latest, documentToken: memory.documentToken };
  }
}

function restlessLines(memory: Memory, entries: Entry[]): Set<string> {
  const idle = (memory.latest && changesBetween(memory.latest, entries)) ?? [];
  const ticked = new Set(idle.filter(mayBeTicker).flatMap(({ entry }) => [entry.key, shapeOf(entry)]));
  memory.latest = entries;
  for (const sign of ticked) memory.ticks.set(sign, (memory.ticks.get(sign) ?? 0) + 1);
  // Once may have been the late effect of an earlier action.
  return new Set([...ticked, ...[...memory.ticks].flatMap(([sign, count]) => (count > 1 ? [sign] : []))]);
}

/** A diff with refs, the new page, or `no change`. After a step that scrolled, what came into view counts too. */
export async function describeChanges(
  page: Page,
  before: Baseline,
  maxTokens: number,
  { hasScrolled, dragged }: Motion,
): Promise<string> {
  const [seen, header] = await Promise.all([look(page), headerOf(page)]);
  const memory = memoryOf(page.tab, seen.documentToken);
  const old = before.seen?.documentToken === seen.documentToken ? before.seen.entries : undefined;
  const changes = old && changesBetween(old, seen.entries);
  const uncovered = old ? unveiled(old, seen.entries) : [];
  const neverShown = uncovered.length > 0 && !uncovered.some((entry) => memory.wasShown(entry));
  if (!old || !changes || neverShown) return arrive(page, { maxTokens }, seen);

  const { kept, notes } = withoutTickers(
    dragged ? withDragged(changes, old, seen.entries, dragged) : changes,
    before.restless,
  );
  const entries = [
    ...condense(kept),
    ...(hasScrolled
      ? scrolledIn(
          old,
          seen.entries,
          changes.map(({ entry }) => entry),
          memory,
        )
      : []),
  ];
  const moved = header.url !== before.url;
  const added = entries.filter(({ sign }) => sign === '+');
  const replaced = moved
    ? added.length * 2 > seen.entries.length || added.some(isTitle)
    : added.length > FEW_LINES &&
      !isShorter(
        entries,
        seen.entries.map((entry) => ({ ...entry, behind: false })),
      );
  if (replaced) return arrive(page, { maxTokens }, seen);

  memory.latest = seen.entries;
  const head = [
    ...(moved ? header.lines : header.lines.slice(1)),
    ...(entries.length === 0 && !moved ? ['no change'] : []),
  ];
  const pages = summaryPages(entries, {}, (shown) => memory.noteShown(shown));
  const body =
    entries.length > 0
      ? [firstPage(page.tab.client, { header, pages, maxTokens: maxTokens - 30 * (head.length + notes.length) }, false)]
      : [];
  return [...head, ...notes, ...body].join('\n');
}

function isTitle({ line }: Entry): boolean {
  return line.kind === 'heading' && line.level === 1;
}

function withoutTickers(changes: Change[], restless: Set<string>): { kept: Change[]; notes: string[] } {
  const ticking = new Set(
    changes.filter(
      (change) => mayBeTicker(change) && (restless.has(change.entry.key) || restless.has(shapeOf(change.entry))),
    ),
  );
  const numeric = changes.filter(
    (change) =>
      !ticking.has(change) && mayBeTicker(change) && change.was && shapeOf(change.was) === shapeOf(change.entry),
  );
  const surplus = new Set(numeric.slice(MAX_NUMBER_CHANGES));
  // A few are shown all the same when nothing else changed, in case the action was what moved them.
  const hidden = ticking.size === changes.length && ticking.size <= 2 ? new Set<Change>() : ticking;
  const notes = [
    ...(hidden.size > 0 ? [`note: not shown, ${counted(hidden.size, 'line')} that also changed before this step`] : []),
    ...(surplus.size > 0 ? [`note: not shown, ${counted(surplus.size, 'more line')} whose numbers changed`] : []),
  ];
  return { kept: changes.filter((change) => !hidden.has(change) && !surplus.has(change)), notes };
}
