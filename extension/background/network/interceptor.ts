// The one user of the debugger's Fetch domain. The guard and the tools say what they want paused, and are offered each
// paused request in turn.
import type { Protocol } from 'devtools-protocol';
import { isAttached, onCdp } from '../browser/debugger';
import { attachmentBegan, inEachSession, type Session, sendTo, setUpEachSession } from './sessions';

export type RequestPattern = Protocol.Fetch.RequestPattern;

export interface PausedRequest extends Protocol.Fetch.RequestPausedEvent {
  session: Session;
}

interface Interceptor {
  /** What it wants paused in this tab now. After a change, call `refreshInterception`. */
  patterns(tabId: number): RequestPattern[];
  /** Says whether it has taken the request, which it must then answer. It is also offered those that others wanted. */
  take(paused: PausedRequest): boolean | Promise<boolean>;
  /** It is asked before the others. */
  goesFirst?: boolean;
}

export interface DocumentResponse {
  tabId: number;
  /** The debugger's id, which is not the extension's. */
  frameId: string;
  url: string;
  method: string;
  status: number;
  /** `name` is in lower case. */
  header(name: string): string | undefined;
  /** As base64, once all of it has come. */
  body(): Promise<string>;
}

const DOCUMENT_RESPONSES: RequestPattern = { resourceType: 'Document', requestStage: 'Response' };

const interceptors: Interceptor[] = [];
const responseListeners: ((response: DocumentResponse) => unknown)[] = [];

export function addInterceptor(interceptor: Interceptor): void {
  if (interceptor.goesFirst) interceptors.unshift(interceptor);
  else interceptors.push(interceptor);
}

/** For the response to any frame's navigation. The tab gets it once the listener has returned or thrown. */
export function onDocumentResponse(listener: (response: DocumentResponse) => unknown): void {
  responseListeners.push(listener);
}

export function startInterceptor(): void {
  setUpEachSession(enable);
  attachmentBegan.on(({ tabId, ended }) => {
    const paused = (event: Protocol.Fetch.RequestPausedEvent, sessionId?: string) =>
      void offer({ ...event, session: { tabId, sessionId } }).catch(() => {});
    onCdp(tabId, 'Fetch.requestPaused', paused, ended);
  });
}

function enable(session: Session): Promise<void> {
  const patterns = [...interceptors.flatMap((each) => each.patterns(session.tabId)), DOCUMENT_RESPONSES];
  return sendTo(session, 'Fetch.enable', { patterns });
}

export async function refreshInterception(tabId: number): Promise<void> {
  if (isAttached(tabId)) await inEachSession(tabId, enable, { serviceWorkersToo: true });
}

export function isAtResponse({ responseStatusCode, responseErrorReason }: PausedRequest): boolean {
  return responseStatusCode !== undefined || responseErrorReason !== undefined;
}

export function requestHeader({ request }: PausedRequest, wanted: string): string | undefined {
  return Object.entries(request.headers).find(([name]) => name.toLowerCase() === wanted)?.[1];
}

export function continueRequest({ session, requestId }: PausedRequest): Promise<void> {
  return sendTo(session, 'Fetch.continueRequest', { requestId });
}

async function offer(paused: PausedRequest): Promise<void> {
  for (const interceptor of interceptors) if (await interceptor.take(paused)) return;
  if (paused.resourceType === 'Document' && paused.responseStatusCode !== undefined) {
    const response = documentResponse(paused, paused.responseStatusCode);
    await Promise.allSettled(responseListeners.map(async (listener) => listener(response)));
  }
  await continueRequest(paused);
}

function documentResponse(paused: PausedRequest, status: number): DocumentResponse {
  const { session, requestId, frameId, request, responseHeaders } = paused;
  return {
    tabId: session.tabId,
    frameId,
    url: request.url,
    method: request.method,
    status,
    header: (wanted) => responseHeaders?.find(({ name }) => name.toLowerCase() === wanted)?.value,
    async body() {
      const { body, base64Encoded } = await sendTo(session, 'Fetch.getResponseBody', { requestId });
      return base64Encoded
        ? body
        : btoa(Array.from(new TextEncoder().encode(body), (byte) => String.fromCharCode(byte)).join(''));
    },
  };
}
