// The writes that a call has caused.
import { actionNamedIn, judgeAddress } from '#shared/policy/addresses';
import type { Write } from '#shared/protocol/results';
import { renderWrites } from '#shared/render/writes';
import { loadOf } from '../browser/loading';
import type { RequestRecord } from '../browser/requests';
import { untilTab } from '../browser/watched-tabs';
import type { Page } from '../clients/page';
import { noteTold, writeOf } from '../guard/account';
import { isUndecided, PAUSED_WITHIN_MS } from '../guard/undecided';
import { isFromElsewhere, isWrite, ownRequests } from './own-requests';
import { hasNewDocument, watchOf } from './watch';

/** Older sites delete and publish by a plain link. */
function actsByAddress(page: Page, request: RequestRecord): boolean {
  if (request.type === 'main_frame') return judgeAddress(request.url).kind === 'commit';
  return (
    request.type === 'xmlhttprequest' && !isFromElsewhere(page, request) && actionNamedIn(request.url) !== undefined
  );
}

function ownWrites(page: Page): RequestRecord[] {
  const own = ownRequests(page);
  const arrivedAt = hasNewDocument(page) ? own.findLast(({ type }) => type === 'main_frame')?.respondedAt : undefined;
  const isTracking = (request: RequestRecord) =>
    !request.isCaused &&
    isFromElsewhere(page, request) &&
    (request.type === 'ping' || request.startedAt > (arrivedAt ?? Number.POSITIVE_INFINITY));
  // The later hops of a redirect only show the result.
  const acts = (request: RequestRecord) =>
    isWrite(request) || (actsByAddress(page, request) && own.find(({ id }) => id === request.id) === request);
  return own.filter((request) => acts(request) && request.type !== 'csp_report' && !isTracking(request));
}

/** The others are news for a later line or reply, once the guard has held them or let them go. */
function writesLetGo(page: Page): RequestRecord[] {
  return ownWrites(page).filter((request) => !isUndecided(page.tab.id, request));
}

/** For writes that began after the guard was last heard. */
export async function untilWritesJudged(page: Page): Promise<void> {
  const { id } = page.tab;
  await untilTab(id, () => !ownWrites(page).some((request) => isUndecided(id, request)), PAUSED_WITHIN_MS);
}

function heldWrites(page: Page): RequestRecord[] {
  const { requests, since = Number.POSITIVE_INFINITY } = watchOf(page);
  return requests.filter(({ isUnsent, wasReleased, startedAt }) => isUnsent && !wasReleased && startedAt >= since);
}

/**
 * So far. Another site's are left out, unless the guard took them for the step's own doing. One that is still being
 * judged counts as unanswered, so that a job waits for it and never takes its row for unsent.
 */
export function writesOf(page: Page): Write[] {
  const sent = ownWrites(page).filter((request) => request.isCaused || !isFromElsewhere(page, request));
  return [...sent, ...heldWrites(page)].map((request) => writeOf(page.tab, request));
}

/** For a job, whose results stand for its writes: no later reply is to list them as news. */
export function noteWritesTold(page: Page): void {
  if (!page.call.signal.aborted) noteTold(page.tab, writesLetGo(page));
}

/** Parts of the outcome's first line. What they tell is not told again. */
export function writesSent(page: Page): string[] {
  const { call, tab } = page;
  const own = writesLetGo(page);
  // The reply to a cancelled call reaches nobody.
  if (!call.signal.aborted) noteTold(tab, own);
  const writes = [...own, ...heldWrites(page)].map((request) => writeOf(tab, request));
  const hasTabClosed = tab.released.aborted;
  if (writes.length === 0 && hasTabClosed) return ['no write was seen before the tab closed'];
  const isReadOnly = call.policy.modeFor(loadOf(tab.id).committedUrl ?? '') === 'read-only';
  return renderWrites(writes, { isReadOnly, hasTabClosed });
}
