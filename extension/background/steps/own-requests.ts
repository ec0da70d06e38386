// Telling the requests that a call caused from the page's polling, streams and beacons.
import { operationOf, pollKey } from '#shared/policy/operations';
import { isKeepAlive } from '#shared/policy/request-kinds';
import { siteOf } from '#shared/policy/sites';
import { loadOf } from '../browser/loading';
import { bodyTextOf, type RequestRecord, responseHeader } from '../browser/requests';
import type { Page } from '../clients/page';
import { hasNewDocument, watchOf } from './watch';

/** A request this soon after an input is the input's, even if the page also makes it on a timer. */
const REACTION_MS = 120;
/** So many unprompted repeats make a request a poll. */
const POLL_REPEATS = 2;
const NEXT_PART_MS = 80;
const PATIENCE_MS = {
  write: 8000,
  data: 5000,
  asset: 3000,
  elsewhere: 1500,
  body: 2000,
  onArrival: 3000,
  startUp: 7000,
};
const AWAITED_TYPES = /^(xmlhttprequest|script|stylesheet|sub_frame)$/;
const STREAM = /event-stream|ndjson|json-seq|mixed-replace|grpc/;

const attributions = new WeakMap<RequestRecord, { isOwn: boolean; key: string }>();

export function isWrite({ method }: RequestRecord): boolean {
  return !/^(GET|HEAD|OPTIONS)$/.test(method);
}

export function isFromElsewhere({ tab }: Page, { url }: RequestRecord): boolean {
  const { committedUrl } = loadOf(tab.id);
  return committedUrl !== undefined && siteOf(url) !== siteOf(committedUrl);
}

function judge(page: Page, request: RequestRecord, earlier: RequestRecord[]): { isOwn: boolean; key: string } {
  const { since = Number.POSITIVE_INFINITY, inputStartedAt, inputEndedAt } = watchOf(page);
  const outgoing = { method: request.method, url: request.url, body: bodyTextOf(request) };
  const key = pollKey(outgoing);
  if (request.startedAt < since) return { isOwn: false, key };
  if (request.type.endsWith('_frame')) return { isOwn: true, key };
  if (isWrite(request) && isKeepAlive({ ...outgoing, operation: operationOf(outgoing) })) return { isOwn: false, key };
  const same = earlier.filter((other) => attributions.get(other)?.key === key);
  const isLongPoll =
    !isWrite(request) &&
    same.some(({ startedAt, endedAt }) => startedAt < since && endedAt !== undefined && endedAt >= inputStartedAt);
  const isReaction = inputEndedAt < inputStartedAt || request.startedAt <= inputEndedAt + REACTION_MS;
  const unprompted = same.filter((other) => !attributions.get(other)?.isOwn);
  const repeats = same.filter(({ startedAt }) => startedAt > inputEndedAt);
  // Writes that go out together, or each as the last one ends, are one job, such as an upload in parts.
  const last = repeats.at(-1);
  const isNextPart =
    isWrite(request) &&
    [last?.startedAt, last?.endedAt].some((at = 0) => Math.abs(request.startedAt - at) < NEXT_PART_MS);
  const isPoll = unprompted.length >= POLL_REPEATS || (repeats.length > POLL_REPEATS && !isNextPart);
  return { isOwn: !isLongPoll && (isReaction || !isPoll), key };
}

/** The requests that this call has caused, oldest first. */
export function ownRequests(page: Page): RequestRecord[] {
  const { requests: log, since = Number.POSITIVE_INFINITY } = watchOf(page);
  log.forEach((request, i) => {
    if (!attributions.has(request)) attributions.set(request, judge(page, request, log.slice(0, i)));
  });
  return log.filter(
    (request) =>
      request.startedAt >= since && !request.isUnsent && (request.isCaused || attributions.get(request)?.isOwn),
  );
}

/** Whether the page's content is still waiting on this request. */
export function isAwaited(request: RequestRecord): boolean {
  return (
    !request.endedAt &&
    !request.isUnsent &&
    AWAITED_TYPES.test(request.type) &&
    !STREAM.test(responseHeader(request, 'content-type') ?? '')
  );
}

/** When to give up on a request that is under way. */
export function giveUpAt(page: Page, request: RequestRecord): number {
  const { startedAt, respondedAt, type } = request;
  const load = loadOf(page.tab.id);
  const isPartOfArrival = hasNewDocument(page) && load.phaseSince > watchOf(page).inputStartedAt;
  const kind = isWrite(request) ? 'write' : type === 'xmlhttprequest' ? 'data' : 'asset';
  const isAside = isFromElsewhere(page, request) && (isPartOfArrival || kind === 'asset');
  const own = respondedAt ? respondedAt + PATIENCE_MS.body : startedAt + PATIENCE_MS[isAside ? 'elsewhere' : kind];
  if (!isPartOfArrival) return own;
  // An application that fetches its parts one after another is still starting, for as long as each of them is quick.
  const countedFrom = isAside ? load.phaseSince : Math.max(load.phaseSince, startedAt);
  return Math.min(own, countedFrom + PATIENCE_MS.onArrival, load.phaseSince + PATIENCE_MS.startUp);
}
