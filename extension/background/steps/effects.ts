// What a call did beyond the page's content: writes, errors, downloads and new tabs.
import { judgeAddress } from '#shared/policy/addresses';
import { maskSecrets } from '#shared/policy/mask';
import { quote } from '#shared/snapshot/notation';
import { type Download, downloadsOf } from '../browser/downloads';
import { loadOf } from '../browser/loading';
import { pageErrorsSince } from '../browser/page-errors';
import type { RequestRecord } from '../browser/requests';
import type { ClientTab } from '../clients/client';
import type { Page } from '../clients/page';
import { openedTabLines } from './opened-tabs';
import { isFromElsewhere, isWrite, ownRequests } from './own-requests';
import { hasNewDocument, watchOf } from './watch';

const WRITES_LISTED = 6;
const ERRORS_LISTED = 3;

const unanswered = new WeakMap<ClientTab, RequestRecord[]>();

/** The query is left out: it may hold tokens. */
function describeRequest(page: Page, request: RequestRecord): string {
  const { host, pathname } = new URL(request.url);
  const isHome = loadOf(page.tab.id).committedUrl?.split('/')[2] === host;
  return `${request.method} ${quote((isHome ? '' : host) + pathname, 80)}`;
}

function describeWrite(page: Page, request: RequestRecord): string {
  const { status, error } = request;
  const what = describeRequest(page, request);
  const isReadOnly = page.call.policy.modeFor(loadOf(page.tab.id).committedUrl ?? request.url) === 'read-only';
  if (error === 'net::ERR_BLOCKED_BY_CLIENT') return `blocked ${what}${isReadOnly ? ' (read-only)' : ''}`;
  const silence = page.tab.released.aborted ? 'no answer before the tab closed' : 'no answer yet, loading';
  return `sent ${what} ${status ?? `(${error ? `failed: ${error}` : silence})`}`;
}

/** Older sites delete and publish by a plain link. */
function actsByAddress(page: Page, request: RequestRecord): boolean {
  const isPageOrData =
    request.type === 'main_frame' || (request.type === 'xmlhttprequest' && !isFromElsewhere(page, request));
  return isPageOrData && judgeAddress(request.url).kind === 'commit';
}

/** Parts of the outcome's first line. */
export function writesSent(page: Page): string[] {
  const isOpen = ({ status, error }: RequestRecord) => status === undefined && error === undefined;
  const own = ownRequests(page);
  const arrivedAt = hasNewDocument(page) ? own.findLast(({ type }) => type === 'main_frame')?.respondedAt : undefined;
  const isTracking = (request: RequestRecord) =>
    isFromElsewhere(page, request) &&
    (request.type === 'ping' || request.startedAt > (arrivedAt ?? Number.POSITIVE_INFINITY));
  // The later hops of a redirect only show the result.
  const acts = (request: RequestRecord) =>
    isWrite(request) || (actsByAddress(page, request) && own.find(({ id }) => id === request.id) === request);
  const writes = own.filter((request) => acts(request) && request.type !== 'csp_report' && !isTracking(request));
  const earlier = unanswered.get(page.tab) ?? [];
  unanswered.set(page.tab, [...earlier, ...writes].filter(isOpen).slice(-WRITES_LISTED));

  const counted = [...Map.groupBy(writes, (request) => describeWrite(page, request))];
  const parts = counted.slice(0, WRITES_LISTED).map(([text, { length }]) => (length > 1 ? `${text} ×${length}` : text));
  if (counted.length === 0 && page.tab.released.aborted) parts.push('no write was seen before the tab closed');
  if (counted.length > WRITES_LISTED) parts.push(`${counted.length - WRITES_LISTED} more writes`);
  const answered = earlier.filter((request) => !isOpen(request));
  return [
    ...parts,
    ...answered.map(
      (request) => `the earlier ${describeRequest(page, request)} ended: ${request.status ?? request.error}`,
    ),
  ];
}

/** Reads that the call caused and the server refused, and a new page's own error status. */
export function failedReads(page: Page): string[] {
  const isContent = (request: RequestRecord) =>
    request.type === 'main_frame' || (request.type === 'xmlhttprequest' && !hasNewDocument(page));
  const failed = ownRequests(page).filter(
    (request) =>
      !isWrite(request) && isContent(request) && (request.status ?? 0) >= 400 && !isFromElsewhere(page, request),
  );
  return [...new Set(failed.map((request) => `${describeRequest(page, request)} answered ${request.status}`))].slice(
    0,
    ERRORS_LISTED,
  );
}

export function pageErrorLines(page: Page): string[] {
  const errors = pageErrorsSince(page.tab.id, watchOf(page).since ?? Number.POSITIVE_INFINITY);
  const lines = errors
    .slice(0, ERRORS_LISTED)
    .map((text) => `page error: ${quote(maskSecrets(text, page.call.settings.secrets), 200)}`);
  return errors.length > ERRORS_LISTED ? [...lines, `${errors.length - ERRORS_LISTED} more page errors`] : lines;
}

async function describeDownload({ id }: Download): Promise<string> {
  const [item] = id === undefined ? [] : await chrome.downloads.search({ id });
  if (item?.state === 'complete') return `downloaded ${quote(item.filename, 500)} (${item.fileSize} bytes)`;
  if (item?.state === 'interrupted') return `download failed: ${item.error}`;
  if (!item?.filename) return 'a download is waiting, perhaps for the person to allow it or choose a folder';
  return `still downloading ${quote(item.filename, 500)} (${item.bytesReceived} bytes so far)`;
}

async function downloadLines({ tab }: Page): Promise<string[]> {
  const downloads = downloadsOf(tab.id);
  const news = downloads.filter(({ state, announced }) => state !== 'in_progress' || !announced);
  for (const download of news) download.announced = true;
  downloads.splice(0, downloads.length, ...downloads.filter(({ state }) => state === 'in_progress'));
  return Promise.all(news.map(describeDownload));
}

/** Downloads and tabs that have come of this page since its last reply. */
export async function downloadAndTabLines(page: Page): Promise<string[]> {
  return [...(await downloadLines(page)), ...(await openedTabLines(page))];
}
