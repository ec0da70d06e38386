// Console lines and requests as one list, without what the site rules forbid.
import { quote } from '#shared/snapshot/notation';
import { type RequestRecord, requestsOf } from '../../../browser/requests';
import type { Page } from '../../../clients/page';
import { redact } from '../redact';
import { briefUrl } from '../reply';
import { type ConsoleLine, consoleOf, type Level } from './console-log';
import { outcomeOf } from './request-detail';

const LONGEST_TEXT = 300;

export interface Entry {
  record: ConsoleLine | RequestRecord;
  at: number;
  level: Level;
  /** The address of the page that it belongs to, unless that is the one on show. */
  earlierPage?: string;
  text(): string;
}

export const isRequest = (record: Entry['record']): record is RequestRecord => 'method' in record;

/** The browser asks for one by itself. */
const isIcon = (url: string) => url.endsWith('/favicon.ico');

function requestLevel(record: RequestRecord): Level {
  const outcome = outcomeOf(record);
  if (!/^([45]\d\d|ERR_.*|blocked)$/.test(outcome)) return 'log';
  // What is blocked was blocked on purpose.
  return outcome === 'blocked' || isIcon(record.url) ? 'warning' : 'error';
}

export async function entriesOf(page: Page, known: string[]): Promise<Entry[]> {
  const { url: pageUrl } = await page.info();
  const frames = await page.frames().catch(() => []);
  const isAllowed = (url = '') => !/^https?:/.test(url) || !page.call.policy.blockReason(url);
  const requests = requestsOf(page.tab.id);
  const requested = new Set(requests.map(({ url }) => url));
  // The hops of a redirect share an id, and are one load.
  const hops = requests.filter(({ type }) => type === 'main_frame');
  const loadAt = (at: number) => {
    const id = hops.findLast(({ startedAt }) => startedAt <= at)?.id;
    return hops.findLast((hop) => hop.id === id);
  };

  const lineText = ({ level, text, source, failedUrl }: ConsoleLine) => {
    if (failedUrl) return `${level}: ${quote(text, LONGEST_TEXT)} ${briefUrl(failedUrl, pageUrl, known)}`;
    const file = source?.url.replace(/[?#].*/, '').replace(/.*\/(?=.)/, '');
    const isPage = source?.url === pageUrl;
    const place = source && level !== 'log' ? ` (${isPage ? 'page' : quote(file ?? '', 60)}:${source.line})` : '';
    return `${level}: ${quote(redact(text, 'received', known), LONGEST_TEXT)}${place}`;
  };
  const requestText = (record: RequestRecord) =>
    `${outcomeOf(record)} ${record.method} ${briefUrl(record.url, pageUrl, known)}`;

  return [
    ...requests
      .filter(({ frameId }) => !frames.find((frame) => frame.frameId === frameId)?.blocked)
      .map((record) => ({
        record,
        at: record.startedAt,
        level: requestLevel(record),
        text: () => requestText(record),
      })),
    ...consoleOf(page.tab.id)
      .lines.filter(({ origin }) => isAllowed(origin))
      // The browser's word on a failed load is wanted only from before the tab was the agent's.
      .filter(({ failedUrl }) => !failedUrl || !(isIcon(failedUrl) || requested.has(failedUrl)))
      .map((record) => ({ record, at: record.at, level: record.level, text: () => lineText(record) })),
  ]
    .flatMap((entry): Entry[] => {
      const load = loadAt(entry.at);
      if (!isAllowed(load?.url)) return [];
      if (load === hops.at(-1)) return [entry];
      return [{ ...entry, earlierPage: load ? briefUrl(load.url, pageUrl, known, 80) : 'another page' }];
    })
    .sort((a, b) => a.at - b.at);
}
