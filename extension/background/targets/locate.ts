// From a target, as the agent wrote it, to exactly one element.
import type { Point, Purpose, Query } from '#messages/act';
import { hasCode, PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { parseTarget } from '#shared/targets/parse';
import { DocumentGone } from '../browser/content-script';
import { poll, within } from '../browser/time';
import type { Page } from '../clients/page';
import { locateCell, searchCell } from './cells';
import { ownersOf } from './geometry';
import { type Container, type SearchResult, searchPage } from './search';

const APPEAR_MS = 2000;
/** How long a partial match waits for the whole one that the last step may be about to reveal. */
const BETTER_MATCH_MS = 250;
const LISTED = 10;
const SUGGESTED = 4;
const LEAST_LIKENESS = 0.2;

export interface Located {
  node: NodeId;
  /** In the notation. */
  label: string;
  /** Only part of its label matched. */
  partial: boolean;
  /** For an `xy=` target, in the viewport of the node's frame. */
  point?: Point;
}

interface Wanted {
  target: string;
  in?: string;
  purpose: Purpose;
  timeoutMs?: number;
  /** Hovers an element, to bring out a control that shows only then. */
  reveal?: (node: NodeId) => Promise<void>;
}

async function byRef(page: Page, ref: string): Promise<Located & { isDrawn: boolean }> {
  const { client } = page.call;
  const node = client.refs.nodeOf(ref);
  const { tabId, frameId } = homeOf(node);
  if (tabId !== page.tab.id) {
    throw new PillionError(
      'bad_args',
      `${ref} is in ${client.nameTab(tabId)}, not ${page.tab.name}. One call works in one tab.`,
    );
  }
  try {
    await ownersOf(page, frameId);
    return { node, partial: false, ...(await page.ask(node, 'inspect', { node })) };
  } catch (error) {
    throw error instanceof DocumentGone
      ? new PillionError('stale_ref', `The page of ${ref} has gone. Take a snapshot for new refs.`)
      : error;
  }
}

async function byPoint(page: Page, { x, y }: Point): Promise<Located> {
  const shot = page.tab.screenshot ?? { scale: 1, x: 0, y: 0 };
  const point = { x: x / shot.scale + shot.x, y: y / shot.scale + shot.y };
  let hit = await page.ask(0, 'elementAt', { point, inDocument: shot.page });
  while (hit.inner) {
    const { node } = hit;
    const frame = (await page.frames()).find(({ owner }) => owner === node);
    if (frame?.blocked) throw new PillionError('not_allowed', frame.blocked);
    // The guard could not tell what a click there would do.
    if (!frame)
      throw new PillionError(
        'unsupported',
        `That point is in ${hit.label}, a frame that cannot be read. The person can click there.`,
      );
    hit = await page.ask(frame.frameId, 'elementAt', { point: hit.inner });
  }
  return { node: hit.node, label: hit.label, point: hit.point, partial: false };
}

async function containerOf(page: Page, written: string | undefined): Promise<Container | undefined> {
  if (written === undefined || written.trim() === '') return undefined;
  const target = parseTarget(written);
  if (target.kind === 'css' || target.kind === 'text') return target;
  return { kind: 'node', node: (await locate(page, { target: written, purpose: 'read' })).node };
}

function ambiguous({ target }: Wanted, { matches, count }: SearchResult): PillionError {
  const lines = matches
    .slice(0, LISTED)
    .map(({ label, context }) => `* ${label}${context && ` by "${quote(context, 70)}"`}`);
  if (count > lines.length) lines.push(`* ${count - lines.length} more`);
  return new PillionError(
    'ambiguous',
    `${count} things match "${quote(target, 80)}". Use a ref, or narrow it with in or a role.\n${lines.join('\n')}`,
  );
}

async function nearMatches(page: Page, query: Query): Promise<string> {
  if (query.kind !== 'text') return '';
  const frames = (await page.frames()).filter(({ blocked }) => !blocked);
  const lists = await Promise.all(
    frames.map(({ frameId }) => within(page.ask(frameId, 'suggest', { text: query.text }), APPEAR_MS).catch(() => [])),
  );
  const best = lists
    .flatMap((list) => list ?? [])
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, SUGGESTED);
  const near = best
    .filter(({ likeness }) => likeness >= Math.max(LEAST_LIKENESS, (best[0]?.likeness ?? 0) / 2))
    .map(({ label }) => label);
  return near.length > 0 ? ` Nearest: ${near.join(' ')}.` : '';
}

async function notFound(
  page: Page,
  wanted: Wanted,
  query: Query,
  { hasContainer, concealedIn }: SearchResult,
): Promise<PillionError> {
  const target = `"${quote(wanted.target, 80)}"`;
  const container = wanted.in && `"${quote(wanted.in, 80)}"`;
  if (container && !hasContainer)
    return new PillionError('not_found', `Nothing matches in: ${container}. Search for it with snapshot.`);
  const where = container ? ` in ${container}` : '';
  if (concealedIn.length > 0) {
    return new PillionError(
      'not_found',
      `${target} is not drawn${where}.${await nearMatches(page, query)} Open or hover what holds it first; for a row's action, name the row with in.`,
    );
  }
  return new PillionError(
    'not_found',
    `Nothing matches ${target}${where}.${await nearMatches(page, query)} Search with snapshot, or scroll if the list loads as it goes.`,
  );
}

async function byQuery(page: Page, wanted: Wanted, query: Query): Promise<Located> {
  const { purpose, timeoutMs = APPEAR_MS } = wanted;
  const search = { query, purpose, within: await containerOf(page, wanted.in) };
  const start = Date.now();
  let { reveal } = wanted;
  let row = search.within?.kind === 'text' ? search.within.text : search.within?.kind === 'node' && search.within;
  const located = await poll(
    async (isLast) => {
      const result = await searchPage(page, search);
      const [match] = result.matches;
      const [holder] = result.concealedIn;
      if (reveal && holder && result.concealedIn.length === 1 && !isLast) {
        await reveal(holder);
        reveal = undefined;
        return undefined;
      }
      // A column's heading with a row as `in` means their cell.
      if (row && query.kind === 'text' && (match || isLast || result.concealedIn.length === 0)) {
        const cell = await searchCell(page, {
          row,
          column: query.text,
          heading: match?.partial ? undefined : match?.node,
        });
        if (typeof cell !== 'string') return cell;
        if (cell || match) row = false;
      }
      if (!match && isLast) throw await notFound(page, wanted, query, result);
      const mayImprove = match?.partial && purpose !== 'read' && !isLast && Date.now() - start < BETTER_MATCH_MS;
      if (!match || mayImprove) return undefined;
      if (result.count > 1) throw ambiguous(wanted, result);
      return match;
    },
    timeoutMs,
    page.call.signal,
  );
  if (!located) throw new PillionError('not_found', `Nothing matches "${quote(wanted.target, 80)}".`);
  return located;
}

export async function locate(page: Page, wanted: Wanted): Promise<Located> {
  const target = parseTarget(wanted.target);
  if (target.kind === 'ref') return byRef(page, target.ref);
  if (target.kind === 'cell') {
    const near = wanted.in ? (await locate(page, { target: wanted.in, purpose: 'read' })).node : undefined;
    return locateCell(page, { row: target.row, column: target.column, near }, wanted.timeoutMs ?? APPEAR_MS);
  }
  return target.kind === 'xy' ? byPoint(page, target) : byQuery(page, wanted, target);
}

/** Whether anything drawn matches, or `undefined` while the page is between documents. */
export async function isShown(page: Page, wanted: { target: string; in?: string }): Promise<boolean | undefined> {
  const target = parseTarget(wanted.target);
  if (target.kind === 'xy')
    throw new PillionError('bad_args', 'A point cannot be waited for. Give a text, ref or selector.');
  try {
    if (target.kind === 'ref') return (await byRef(page, target.ref)).isDrawn;
    if (target.kind === 'cell') return typeof (await searchCell(page, target)) !== 'string';
    const { count, isComplete } = await searchPage(page, {
      query: target,
      purpose: 'read',
      within: await containerOf(page, wanted.in),
    });
    return count > 0 || (isComplete ? false : undefined);
  } catch (error) {
    if (hasCode(error, 'stale_ref', 'not_found')) return false;
    throw error;
  }
}
