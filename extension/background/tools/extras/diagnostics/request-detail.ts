import { isUnsafeToFetch } from '#shared/policy/addresses';
import { MASK } from '#shared/policy/mask';
import { quote } from '#shared/snapshot/notation';
import { type RequestRecord, responseHeader } from '../../../browser/requests';
import { within } from '../../../browser/time';
import type { Page } from '../../../clients/page';
import { checkUrl } from '../../../guard/policy';
import { credentialsIn, type Direction, isCredentialName, redact } from '../redact';
import { asBlock, briefUrl } from '../reply';
import { keptBody } from './bodies';

const LONGEST_BODY = 200_000;
const LONGEST_SENT_BODY = 2000;
const REFETCH_MS = 8000;
const TEXT_TYPE = /^$|^text\/(?!event-stream)|json|xml|javascript|urlencoded|graphql/;
/** The browser sends these with everything. */
const ROUTINE_HEADER =
  /^(sec-|user-agent$|upgrade-insecure-requests$|connection$|keep-alive$|date$|transfer-encoding$)/i;

export function outcomeOf({ status, error, endedAt }: RequestRecord): string {
  if (error === 'net::ERR_BLOCKED_BY_CLIENT') return 'blocked';
  if (error === 'net::ERR_ABORTED') return String(status ?? 'cancelled');
  return error?.replace('net::', '') ?? String(status ?? (endedAt ? 'ended' : 'pending'));
}

function sentBody({ body }: RequestRecord): string {
  const fields = Object.entries(body?.formData ?? {}).flatMap(([name, values]) =>
    values.map((value) => [name, typeof value === 'string' ? value : '(binary)']),
  );
  const parts = body?.raw?.map(({ bytes }) => (bytes ? new TextDecoder().decode(bytes) : '(file)')) ?? [];
  return new URLSearchParams(fields).toString() + parts.join('');
}

async function receivedBody(page: Page, record: RequestRecord): Promise<{ label: string; text?: string }> {
  const { url, method, status = 0, frameId, endedAt } = record;
  const type = responseHeader(record, 'content-type') ?? '';
  if (!endedAt) return { label: 'body: still arriving' };
  if (status < 200 || status === 204 || (status >= 300 && status < 400)) return { label: 'no body' };
  if (!TEXT_TYPE.test(type)) return { label: 'body: not text' };
  const kept = await keptBody(page.tab.id, record);
  if (kept !== undefined) return { label: 'body:', text: kept };
  if (method === 'GET' && !isUnsafeToFetch({ url, label: '' })) {
    const asked = page.ask(Math.max(0, frameId), 'fetchAgain', { url, maxLength: LONGEST_BODY }).catch(() => undefined);
    const again = await within(asked, REFETCH_MS, page.call.signal);
    if (again?.status === status) return { label: 'body (not kept, so fetched again):', text: again.text };
  }
  return { label: 'body: not kept. Bodies are kept from the first diagnostics call until the page is left' };
}

function headerLines(headers: RequestRecord['requestHeaders'], direction: Direction, known: string[]): string[] {
  return (headers ?? [])
    .filter(({ name }) => !ROUTINE_HEADER.test(name))
    .map(({ name, value = '' }) => {
      const isCredential = !/^access-control-/i.test(name) && (/key$/i.test(name) || isCredentialName(name, 'sent'));
      return `  ${quote(name.toLowerCase(), 60)}: ${isCredential ? MASK : quote(redact(value, direction, known), 160)}`;
    });
}

export async function requestDetail(page: Page, name: string, record: RequestRecord, secrets: string[]) {
  checkUrl(page.call, record.url);
  const { method, url, type, startedAt, endedAt, requestHeaders = [], responseHeaders } = record;
  const sent = sentBody(record);
  const headers = requestHeaders.map((header) => `${header.name}: ${header.value}`);
  const known = [...secrets, ...credentialsIn([url, ...headers, sent].join('\n'))];
  const { label, text } = await receivedBody(page, record);
  const shownSent = sent && quote(redact(sent, 'sent', known), LONGEST_SENT_BODY);
  const address = briefUrl(url, (await page.info()).url, known, 500);
  const took = endedAt ? ` · ${Math.max(0, Math.round(endedAt - startedAt))} ms` : '';
  return [
    `${name} ${outcomeOf(record)} ${method} ${address} · ${type.replace('xmlhttprequest', 'fetch')}${took}`,
    'sent:',
    ...headerLines(requestHeaders, 'sent', known),
    ...(shownSent ? [`sent body: ${shownSent}`] : []),
    'received:',
    ...headerLines(responseHeaders, 'received', known),
    text === undefined ? label : `${label} ${asBlock(redact(text.slice(0, LONGEST_BODY), 'received', known))}`,
  ].join('\n');
}
