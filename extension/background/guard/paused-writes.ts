// Puts the requests that the debugger has paused to the guard.
import { LONGEST_BODY, operationOf, type WriteFacts } from '#shared/policy/operations';
import { isWrite } from '#shared/policy/requests';
import { siteOf } from '#shared/policy/sites';
import { loadOf, setLoadPhase } from '../browser/loading';
import { bodyTextOf, type RequestRecord, requestsOf } from '../browser/requests';
import { untilTab } from '../browser/watched-tabs';
import { addInterceptor, continueRequest, isAtResponse, type PausedRequest } from '../network/interceptor';
import { failRequest, type ParkedRequest, park } from '../network/parking';
import type { Cause } from './causes';
import { askFrameGuard } from './frame-guard';
import { screenWrite } from './screening';
import { PAUSED_WITHIN_MS } from './undecided';

/** Patterns cannot select by method, so the reads of these types are paused too. */
const CAN_WRITE = ['Document', 'XHR', 'Fetch', 'Ping', 'Other'] as const;
/** The log hears of a request before it is paused, but by another way. */
const LOG_MS = 300;
const NAVIGATION_MS = 3000;

const claimed = new WeakSet<RequestRecord>();

export function isThirdParty(tabId: number, url: string): boolean {
  return siteOf(url) !== siteOf(loadOf(tabId).committedUrl ?? url);
}

function bodyOf({ postData, postDataEntries = [] }: PausedRequest['request']): string {
  // The parts of a body with files come one by one.
  const parts =
    postData === undefined ? postDataEntries.map(({ bytes = '' }) => atob(bytes.slice(0, LONGEST_BODY))) : [postData];
  return parts.join('').slice(0, LONGEST_BODY);
}

/** Nothing for a request that is no write. */
export function pausedWriteFacts({ request, resourceType, session }: PausedRequest): WriteFacts | undefined {
  const { method, url } = request;
  const isNavigation = resourceType === 'Document';
  if (!url.startsWith('http') || !isWrite({ method, url, isNavigation })) return undefined;
  const headers = Object.fromEntries(
    Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const isPrefetch =
    method === 'GET' && !isNavigation && Object.keys(headers).some((name) => /purpose$|prefetch/.test(name));
  if (isPrefetch || /csp-report|reports\+json/.test(headers['content-type'] ?? '')) return undefined;
  const outgoing = { method, url, headers, body: bodyOf(request) };
  return {
    ...outgoing,
    operation: operationOf(outgoing),
    isNavigation,
    isBeacon: resourceType === 'Ping',
    isThirdParty: isThirdParty(session.tabId, url),
  };
}

async function recordOf({ session: { tabId }, request }: PausedRequest): Promise<RequestRecord | undefined> {
  const isIt = (record: RequestRecord) =>
    !record.endedAt &&
    !claimed.has(record) &&
    !record.isCaused &&
    record.method === request.method &&
    record.url.split('#', 1)[0] === request.url;
  await untilTab(tabId, () => requestsOf(tabId).some(isIt), LOG_MS);
  const open = requestsOf(tabId).filter(isIt);
  // Writes to one address can start together, and one of them must not be told under the other's name.
  const recent = open.filter(({ startedAt }) => Date.now() - startedAt < PAUSED_WITHIN_MS);
  const record = open.findLast((each) => bodyTextOf(each) === request.postData) ?? recent[0] ?? open.at(-1);
  if (record) claimed.add(record);
  return record;
}

/** A paused navigation would freeze the page for the debugger. So it is stopped, and its frame starts it again. */
function stopNavigation(paused: PausedRequest, cause: Cause, record: RequestRecord | undefined): ParkedRequest {
  const { tab } = cause.page;
  const { method, url } = paused.request;
  const frameId = method === 'GET' ? (record?.frameId ?? 0) : cause.frameId;
  failRequest(paused);
  if (record?.type === 'main_frame') setLoadPhase(tab.id, 'idle');
  return {
    async release() {
      const since = Date.now();
      if (!(await askFrameGuard(tab, frameId, 'repeatNavigation', { method, url }))) return false;
      const hasStarted = () =>
        requestsOf(tab.id).some((next) => next.startedAt >= since && next.type.endsWith('_frame'));
      await untilTab(tab.id, hasStarted, NAVIGATION_MS);
      return true;
    },
    drop() {},
  };
}

function take(paused: PausedRequest): boolean {
  const facts = isAtResponse(paused) ? undefined : pausedWriteFacts(paused);
  if (!facts) return false;
  const { tabId } = paused.session;
  let found: Promise<RequestRecord | undefined> | undefined;
  const record = () => (found ??= recordOf(paused));
  void screenWrite(tabId, {
    facts,
    record,
    async isFromOtherFrame(stepFrameId) {
      const { frameId = 0, initiator } = (await record()) ?? {};
      return frameId > 0 && frameId !== stepFrameId && initiator !== undefined && isThirdParty(tabId, initiator);
    },
    send: () => continueRequest(paused).catch(() => {}),
    fail: () => failRequest(paused),
    park: async (cause) => (facts.isNavigation ? stopNavigation(paused, cause, await record()) : park(paused)),
  });
  return true;
}

export function screenPausedWrites(): void {
  addInterceptor({ patterns: () => CAN_WRITE.map((resourceType) => ({ resourceType })), take });
}
