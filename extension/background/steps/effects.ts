// What a call did beyond the page's content: failed reads, errors, downloads and new tabs.
import { maskSecrets } from '#shared/policy/mask';
import { quote } from '#shared/snapshot/notation';
import { type Download, downloadsOf } from '../browser/downloads';
import { pageErrorsSince } from '../browser/page-errors';
import type { RequestRecord } from '../browser/requests';
import type { Page } from '../clients/page';
import { routeFor } from '../guard/account';
import { openedTabLines } from './opened-tabs';
import { isFromElsewhere, isWrite, ownRequests } from './own-requests';
import { hasNewDocument, watchOf } from './watch';

const ERRORS_LISTED = 3;

/** Reads that the call caused and the server refused, and a new page's own error status. */
export function failedReads(page: Page): string[] {
  const isContent = (request: RequestRecord) =>
    request.type === 'main_frame' || (request.type === 'xmlhttprequest' && !hasNewDocument(page));
  const failed = ownRequests(page).filter(
    (request) =>
      !isWrite(request) && isContent(request) && (request.status ?? 0) >= 400 && !isFromElsewhere(page, request),
  );
  return [
    ...new Set(
      failed.map(
        (request) => `${request.method} ${quote(routeFor(page.tab, request.url), 80)} answered ${request.status}`,
      ),
    ),
  ].slice(0, ERRORS_LISTED);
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
