// A short log of each watched tab's requests. It comes from webRequest, which, unlike the debugger's Network domain,
// sees every frame, buffers no stream and survives a detach.
import { loadOf } from './loading';
import { isWatched, perTab, tabActivity, watchedTabs, watchedTabsChanged } from './watched-tabs';

const REQUESTS_KEPT = 400;
const LARGEST_BODY = 64 * 1024;

export interface RequestRecord {
  /** The browser's id, which the hops of a redirect share. */
  id: string;
  method: string;
  url: string;
  type: string;
  frameId: number;
  initiator?: string;
  startedAt: number;
  respondedAt?: number;
  endedAt?: number;
  status?: number;
  error?: string;
  /** The guard has kept it back or refused it. If it is let go after all, it goes on as another entry. */
  isUnsent?: boolean;
  wasReleased?: boolean;
  /** The guard has found that a step caused it, and that it matters. */
  isCaused?: boolean;
  /** The browser is asking the person for a name and password for it. */
  asksPassword?: boolean;
  /** Left out when it is large. */
  body?: chrome.webRequest.OnBeforeRequestDetails['requestBody'];
  requestHeaders?: chrome.webRequest.HttpHeader[];
  responseHeaders?: chrome.webRequest.HttpHeader[];
}

/** Oldest first. */
export const requestsOf = perTab((): RequestRecord[] => []);

export function responseHeader({ responseHeaders }: RequestRecord, wanted: string): string | undefined {
  return responseHeaders?.find(({ name }) => name.toLowerCase() === wanted)?.value;
}

export function bodyTextOf({ body }: RequestRecord): string {
  const fields = Object.entries(body?.formData ?? {}).map(([name, [value]]) => [
    name,
    typeof value === 'string' ? value : '',
  ]);
  if (fields.length > 0) return String(new URLSearchParams(fields));
  return (body?.raw ?? []).map(({ bytes }) => new TextDecoder().decode(bytes)).join('');
}

interface Origin {
  tabId: number;
  requestId: string;
  initiator?: string;
}

/** A service worker's request belongs to no tab, so it is counted for the tabs of its origin. */
function tabsBehind({ tabId, initiator }: Origin): number[] {
  if (tabId >= 0) return isWatched(tabId) ? [tabId] : [];
  return initiator ? watchedTabs().filter((id) => loadOf(id).committedUrl?.startsWith(`${initiator}/`)) : [];
}

function update(details: Origin, change: Partial<RequestRecord>): void {
  for (const tabId of details.tabId >= 0 ? [details.tabId] : watchedTabs()) {
    const record = requestsOf(tabId).findLast(({ id }) => id === details.requestId);
    if (!record) continue;
    Object.assign(record, change);
    tabActivity.emit(tabId);
  }
}

/** A page with hundreds of pictures must not push out the write that led to it. */
function dropOldest(log: RequestRecord[]): void {
  const read = log.findIndex(({ method, type }) => method === 'GET' && type !== 'main_frame');
  log.splice(read >= 0 && read < REQUESTS_KEPT / 2 ? read : 0, 1);
}

function started(details: chrome.webRequest.OnBeforeRequestDetails): void {
  const { requestId: id, method, url, type, frameId, initiator } = details;
  const size = details.requestBody?.raw?.reduce((sum, { bytes }) => sum + (bytes?.byteLength ?? 0), 0) ?? 0;
  const body = size <= LARGEST_BODY ? details.requestBody : undefined;
  for (const tabId of tabsBehind(details)) {
    const log = requestsOf(tabId);
    if (log.push({ id, method, url, type, frameId, initiator, body, startedAt: details.timeStamp }) > REQUESTS_KEPT)
      dropOldest(log);
    tabActivity.emit(tabId);
  }
}

function sentHeaders(details: chrome.webRequest.OnSendHeadersDetails): void {
  update(details, { requestHeaders: details.requestHeaders });
}

function challenged(details: Origin): void {
  update(details, { asksPassword: true });
}

function responded(details: chrome.webRequest.OnResponseStartedDetails): void {
  update(details, { respondedAt: Date.now(), status: details.statusCode, responseHeaders: details.responseHeaders });
}

function ended(details: Origin & { statusCode?: number; error?: string }): void {
  update(details, {
    endedAt: Date.now(),
    ...(details.error ? { error: details.error } : { status: details.statusCode }),
  });
}

type RequestFilter = Omit<chrome.webRequest.RequestFilter, 'urls'>;

/** Gives the function that stops it. */
function listen(where: RequestFilter, isWanted = (_: Origin) => true): () => void {
  const events = chrome.webRequest;
  const filter = { ...where, urls: ['http://*/*', 'https://*/*'] };
  const endings = [events.onBeforeRedirect, events.onCompleted, events.onErrorOccurred];
  // An event takes a function only once, so each filter has functions of its own.
  const filtered =
    <Details extends Origin>(note: (details: Details) => void) =>
    (details: Details): undefined => {
      if (isWanted(details)) note(details);
    };
  const own = {
    started: filtered(started),
    sentHeaders: filtered(sentHeaders),
    challenged: filtered(challenged),
    responded: filtered(responded),
    ended: filtered(ended),
  };
  events.onBeforeRequest.addListener(own.started, filter, ['requestBody']);
  events.onSendHeaders.addListener(own.sentHeaders, filter, ['requestHeaders']);
  events.onAuthRequired.addListener(own.challenged, filter);
  events.onResponseStarted.addListener(own.responded, filter, ['responseHeaders']);
  for (const event of endings) event.addListener(own.ended, filter);
  return () => {
    events.onBeforeRequest.removeListener(own.started);
    events.onSendHeaders.removeListener(own.sentHeaders);
    events.onAuthRequired.removeListener(own.challenged);
    events.onResponseStarted.removeListener(own.responded);
    for (const event of endings) event.removeListener(own.ended);
  };
}

/** A watched tab, by its id, or what a filter cannot tie to a tab. */
type Source = number | 'pages' | 'workers';

const stops = new Map<Source, () => void>();
const siteWorkersOf = perTab(() => ({ areHeard: false }));

function listenTo(source: Source): () => void {
  // A popup's first request leaves before its tab is known.
  if (source === 'pages') return listen({ types: ['main_frame'] });
  // A filter cannot ask for the requests that belong to no tab.
  if (source === 'workers') return listen({ types: ['xmlhttprequest', 'ping', 'other'] }, ({ tabId }) => tabId < 0);
  const types = Object.values(chrome.webRequest.ResourceType).filter((type) => type !== 'main_frame');
  return listen({ tabId: source, types });
}

/** Each request that is heard of slows its page, so the person's own tabs are left out wherever a filter can do that. */
function updateListeners(): void {
  const tabIds = watchedTabs();
  const wanted = new Set<Source>(tabIds.length > 0 ? ['pages', ...tabIds] : []);
  if (tabIds.some((tabId) => siteWorkersOf(tabId).areHeard)) wanted.add('workers');
  for (const [source, stop] of stops) {
    if (wanted.delete(source)) continue;
    stop();
    stops.delete(source);
  }
  for (const source of wanted) stops.set(source, listenTo(source));
}

/** From now on, the tab's log takes in what the service workers and shared workers of its origin request. */
export function hearSiteWorkers(tabId: number): void {
  siteWorkersOf(tabId).areHeard = true;
  updateListeners();
}

export function startRequests(): void {
  watchedTabsChanged.on(updateListeners);
}
