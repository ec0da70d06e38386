// Keeps a paused request unsent, even if the debugger goes. A plain pause does not: on a detach the browser sends it.
//
// The request is pointed at a blob that does not exist and paused again at that failure, so a detach can only deliver
// the failure. To let it go, the failure is replaced by a 307 to the real address, which keeps method, body and cookies.
import { isAttached, onCdp } from '../browser/debugger';
import { scoped, within } from '../browser/time';
import { addInterceptor, continueRequest, isAtResponse, type PausedRequest, requestHeader } from './interceptor';
import { sendTo } from './sessions';

const BROWSER_MS = 3000;

export interface ParkedRequest {
  /** Says whether it went. It does not if the page has given up on it. */
  release(): Promise<boolean>;
  drop(): void;
}

/** By the id of the request, what waits for its second pause. */
const arriving = new Map<string, (paused: PausedRequest) => void>();
/** The requests whose 307 is on its way. */
const released = new Set<string>();

export function startParking(): void {
  addInterceptor({
    goesFirst: true,
    patterns: () => [],
    async take(paused) {
      const waiter = isAtResponse(paused) && arriving.get(paused.requestId);
      if (waiter) waiter(paused);
      else if (released.delete(paused.redirectedRequestId ?? '')) await continueRequest(paused);
      else return false;
      return true;
    },
  });
}

/** `Aborted` leaves a page whose navigation it was as it stood. Scripts take `Failed` for a network error. */
export function failRequest({ session, requestId, resourceType }: PausedRequest): void {
  const errorReason = resourceType === 'Document' ? 'Aborted' : 'Failed';
  sendTo(session, 'Fetch.failRequest', { requestId, errorReason }).catch(() => {});
}

async function redirectToSelf(paused: PausedRequest): Promise<boolean> {
  const { session, requestId, request } = paused;
  const responseHeaders = [
    { name: 'location', value: request.url },
    { name: 'cache-control', value: 'no-store' },
    { name: 'access-control-allow-origin', value: requestHeader(paused, 'origin') ?? '*' },
    { name: 'access-control-allow-credentials', value: 'true' },
  ];
  released.add(requestId);
  try {
    return await scoped(async (ended) => {
      const followed = new Promise<true>((resolve) => {
        onCdp(
          session.tabId,
          'Fetch.requestPaused',
          (next) => next.redirectedRequestId === requestId && resolve(true),
          ended,
        );
      });
      await sendTo(session, 'Fetch.fulfillRequest', { requestId, responseCode: 307, responseHeaders, body: '' });
      if (!(await within(followed, BROWSER_MS))) return false;
      // The interceptors are offered it a moment after this listener has heard of it.
      setTimeout(() => released.delete(requestId), BROWSER_MS);
      return true;
    });
  } catch {
    return false;
  }
}

export async function park(paused: PausedRequest): Promise<ParkedRequest> {
  const { session, requestId, request } = paused;
  const failure = new Promise<PausedRequest>((resolve) => arriving.set(requestId, resolve));
  const url = `blob:${new URL(request.url).origin}/${crypto.randomUUID()}`;
  const isParked = await sendTo(session, 'Fetch.continueRequest', { requestId, url, interceptResponse: true }).then(
    () => within(failure, BROWSER_MS),
    () => undefined,
  );
  arriving.delete(requestId);
  if (!isParked) failRequest(paused);
  return {
    async release() {
      const went = isParked !== undefined && isAttached(session.tabId) && (await redirectToSelf(paused));
      if (!went) released.delete(requestId);
      return went;
    },
    drop: () => failRequest(paused),
  };
}
