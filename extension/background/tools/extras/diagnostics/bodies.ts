// Response bodies. The browser keeps them only from the first `diagnostics` call on; see `enableNetwork`.
import type { Protocol } from 'devtools-protocol';
import { keepAttached, onCdp } from '../../../browser/debugger';
import type { RequestRecord } from '../../../browser/requests';
import { perTab } from '../../../browser/watched-tabs';
import type { ClientTab } from '../../../clients/client';
import { framesJoined, inEachSession, type Session, sendTo } from '../../../network/sessions';
import { enableNetwork } from '../../../network/network-domain';

const REQUESTS_KEPT = 400;
/** The debugger and webRequest see the same request at slightly different times, under different ids. */
const SAME_REQUEST_MS = 2000;
const STAY_ATTACHED_MS = 10 * 60_000;

interface Captured extends Session {
  requestId: string;
  method: string;
  url: string;
  at: number;
}

const capturedOf = perTab((): Captured[] => []);

export function recordBodies(tabId: number, until: AbortSignal): void {
  const sent = ({ requestId, request, wallTime }: Protocol.Network.RequestWillBeSentEvent, sessionId?: string) => {
    const captured = capturedOf(tabId);
    const { method, url } = request;
    if (!url.startsWith('http')) return;
    if (captured.push({ tabId, sessionId, requestId, method, url, at: wallTime * 1000 }) > REQUESTS_KEPT)
      captured.shift();
  };
  onCdp(tabId, 'Network.requestWillBeSent', sent, until);
}

/** Turns on what costs something: bodies, the browser's own complaints, and the consoles of cross-site frames. */
export async function listenClosely({ id, released }: ClientTab): Promise<void> {
  const stay = new AbortController();
  setTimeout(() => stay.abort(), STAY_ATTACHED_MS);
  released.addEventListener('abort', () => stay.abort(), { signal: stay.signal });
  keepAttached(id, stay.signal);
  await framesJoined(id);
  await inEachSession(id, (session) => Promise.all([sendTo(session, 'Log.enable'), enableNetwork(session)]));
}

function decoded({ body, base64Encoded }: Protocol.Network.GetResponseBodyResponse): string {
  return base64Encoded ? new TextDecoder().decode(Uint8Array.from(atob(body), (byte) => byte.charCodeAt(0))) : body;
}

export async function keptBody(tabId: number, record: RequestRecord): Promise<string | undefined> {
  const distance = ({ at }: Captured) => Math.abs(at - record.startedAt);
  const [match] = capturedOf(tabId)
    .filter(({ method, url }) => method === record.method && url === record.url.split('#')[0])
    .filter((captured) => distance(captured) < SAME_REQUEST_MS && captured.at <= (record.endedAt ?? Infinity))
    .sort((a, b) => distance(a) - distance(b));
  if (!match) return undefined;
  return sendTo(match, 'Network.getResponseBody', { requestId: match.requestId }).then(decoded, () => undefined);
}
