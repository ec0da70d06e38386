// What a tab's requests say about a list that is loading more.
import { type RequestRecord, requestsOf, responseHeader } from '../../browser/requests';
import type { Page } from '../../clients/page';
import { isAwaited, isFromElsewhere } from '../../steps/own-requests';

const MAX_PAUSE_MS = 15_000;

function requestsSince(page: Page, since: number): RequestRecord[] {
  return requestsOf(page.tab.id).filter(
    ({ startedAt, type }) => startedAt >= since && /frame|xmlhttprequest/.test(type),
  );
}

export function isFetching(page: Page, since: number): boolean {
  return requestsSince(page, since).some(isAwaited);
}

/** The last page or data that the site itself did not deliver, unless a later try did. */
export function failedFetch(page: Page, since: number): RequestRecord | undefined {
  const pathOf = ({ url }: RequestRecord) => url.split('?', 1)[0];
  const own = requestsSince(page, since).filter((request) => request.endedAt && !isFromElsewhere(page, request));
  const hasFailed = ({ status = 0, error }: RequestRecord) =>
    status >= 400 || (!!error && !/ABORTED|BLOCKED/.test(error));
  return own.findLast(
    (request, at) => hasFailed(request) && !own.slice(at + 1).some((later) => pathOf(later) === pathOf(request)),
  );
}

export function failedPage(page: Page, since: number): RequestRecord | undefined {
  const last = requestsSince(page, since).findLast(({ type }) => type === 'main_frame');
  return last && (last.status ?? 0) >= 400 ? last : undefined;
}

export function describeFailure({ status, error }: RequestRecord): string {
  return status && status >= 400 ? `the site answered ${status}` : `a request failed (${error})`;
}

/** How long to wait before asking again, if the site said that it is being asked too much. `tries` counts from 1. */
export function pauseAskedBy(request: RequestRecord | undefined, tries: number): number | undefined {
  if (request?.status !== 429 && request?.status !== 503) return undefined;
  const asked = Number(responseHeader(request, 'retry-after')) * 1000;
  return Math.min(MAX_PAUSE_MS, asked > 0 ? asked : 500 * 2 ** tries);
}
