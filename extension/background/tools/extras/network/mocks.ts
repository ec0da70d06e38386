import { agentTabs } from '../../../clients/registry';
import { isAtResponse, type PausedRequest, type RequestPattern, requestHeader } from '../../../network/interceptor';
import { toBase64 } from '../../save';
import { type Session, sendTo } from '../../../network/sessions';
import { leaveFor } from '../scripts/permission';
import { type Mock, matchesUrl } from './shaping';

/** With `nosniff`, the browser runs neither of these as a page or a script. */
export function isInert(contentType: string): boolean {
  return /^(text\/plain|application\/([\w.-]+\+)?json)(\s*;\s*charset=[\w-]+)?$/i.test(contentType);
}

export function patternsFor(mocks: Mock[]): RequestPattern[] {
  return mocks.map(({ url }) => ({ urlPattern: `*${url.replace(/[?\\]/g, '\\$&')}*` }));
}

/** A mock that is script answers only where script may run unasked, wherever the tab has gone since it was set. */
async function mayAnswer({ tabId }: Session, { contentType }: Mock, url: string): Promise<boolean> {
  if (isInert(contentType)) return true;
  const urls = [url, (await chrome.tabs.get(tabId)).url ?? url];
  const leaves = await Promise.all(agentTabs(tabId).map(({ client }) => leaveFor(client.settings, urls)));
  return leaves.every((leave) => leave === 'free');
}

/** Says whether a mock has answered. */
export async function answer(paused: PausedRequest, mocks: Mock[]): Promise<boolean> {
  const { session, requestId, request } = paused;
  const mock = mocks.findLast(({ url }) => matchesUrl(url, request.url));
  if (!mock || isAtResponse(paused) || !(await mayAnswer(session, mock, request.url))) return false;

  const asked = (name: string) => requestHeader(paused, name);
  const isPreflight = request.method === 'OPTIONS' && !!asked('access-control-request-method');
  const headers = {
    'content-type': mock.contentType,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'access-control-allow-origin': asked('origin'),
    'access-control-allow-credentials': asked('origin') && 'true',
    'access-control-allow-methods': asked('access-control-request-method'),
    'access-control-allow-headers': asked('access-control-request-headers'),
    'access-control-max-age': isPreflight && '0',
  };
  await sendTo(session, 'Fetch.fulfillRequest', {
    requestId,
    responseCode: isPreflight ? 204 : mock.status,
    // The browser refuses a status that it has no phrase for.
    responsePhrase: 'Mocked',
    responseHeaders: Object.entries(headers).flatMap(([name, value]) => (value ? [{ name, value }] : [])),
    body: isPreflight || !mock.body ? '' : await toBase64(new Blob([mock.body])),
  });
  return true;
}
