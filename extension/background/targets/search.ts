// One look for a target in every frame of a page.
import type { Found, Match, Purpose, Query } from '#messages/act';
import { hasCode } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import { BEHIND_MODAL } from '#shared/targets/fit';
import { DocumentGone } from '../browser/content-script';
import { within as inTime } from '../browser/time';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Frame, Page } from '../clients/page';

/** A stuck advertisement must not hide what the other frames hold. */
const CHILD_FRAME_MS = 3000;

const lastSearchOf = ownedState((_: ClientTab) => ({ hadFrames: false }));

export type Container = Query | { kind: 'node'; node: NodeId };

export interface Search {
  query: Query;
  within?: Container;
  purpose: Purpose;
}

export interface SearchResult {
  /** The best matches, all equally good; at most ten a frame. */
  matches: Match[];
  count: number;
  concealedIn: NodeId[];
  hasContainer: boolean;
  /** False when a frame was between documents, so that finding nothing proves nothing. */
  isComplete: boolean;
}

async function askFrame(page: Page, frameId: number, search: Search, frames: NodeId[]): Promise<Found | undefined> {
  const asked = page.ask(frameId, 'find', { ...search, frames });
  try {
    return frameId === 0 ? await asked : await inTime(asked, CHILD_FRAME_MS);
  } catch (error) {
    if (
      error instanceof DocumentGone ||
      hasCode(error, 'stale_ref') ||
      (frameId !== 0 && hasCode(error, 'unsupported'))
    )
      return undefined;
    throw error;
  }
}

async function askFrames(page: Page, search: Search): Promise<(Found | undefined)[]> {
  const frames = (await page.frames()).filter(({ blocked }) => !blocked);

  async function visit(frame: Frame, within: Container | undefined, penalty: number): Promise<(Found | undefined)[]> {
    const children = frames.filter(({ parentId }) => parentId === frame.frameId);
    const owners = children.flatMap(({ owner }) => owner ?? []);
    const found = await askFrame(page, frame.frameId, { ...search, within }, owners);
    if (!found) return [undefined];
    const below = children.map(async (child, i) => {
      const state = found.frames[i];
      if (state === 'hidden' || (within?.kind === 'node' && state !== 'contained')) return [];
      return visit(child, state === 'contained' ? undefined : within, state === 'behind' ? BEHIND_MODAL : penalty);
    });
    return [{ ...found, rank: found.rank + penalty }, ...(await Promise.all(below)).flat()];
  }

  const startId = search.within?.kind === 'node' ? homeOf(search.within.node).frameId : 0;
  const start = frames.find(({ frameId }) => frameId === startId);
  return start ? visit(start, search.within, 0) : [];
}

/** Listing frames costs a round trip, which a page that has none is spared. */
async function askPage(page: Page, search: Search): Promise<(Found | undefined)[]> {
  const last = lastSearchOf(page.tab);
  if (!last.hadFrames && search.within?.kind !== 'node') {
    const top = await askFrame(page, 0, search, []);
    if (!top?.hasFrames) return [top];
    last.hadFrames = true;
  }
  const answers = await askFrames(page, search);
  if (answers[0]?.hasFrames === false) last.hadFrames = false;
  return answers;
}

export async function searchPage(page: Page, search: Search): Promise<SearchResult> {
  const answers = await askPage(page, search);
  const found = answers.filter((answer) => answer !== undefined);
  const bestRank = Math.min(...found.map(({ rank }) => rank));
  // A selector such as `main` or `table` means the page's own, where there is one to read.
  const isTopEnough = search.query.kind === 'css' && search.purpose === 'read' && answers[0]?.count === 1;
  const best = isTopEnough ? found.slice(0, 1) : found.filter(({ rank }) => rank === bestRank);
  return {
    matches: best.flatMap(({ matches }) => matches),
    count: best.reduce((sum, { count }) => sum + count, 0),
    concealedIn: found.flatMap(({ concealedIn }) => concealedIn),
    hasContainer: found.some(({ hasContainer }) => hasContainer),
    isComplete: answers[0] !== undefined,
  };
}
