// Each agent tab's console. The debugger reports it anyway, and on attaching repeats what the page has logged so far.
import type { Protocol } from 'devtools-protocol';
import { onCdp } from '../../../browser/debugger';
import { perTab } from '../../../browser/watched-tabs';
import { worldsOf } from '../../../network/sessions';
import { consoleText, valueText } from './console-text';

/** Of each level, so that chatter never pushes out an error. */
const LINES_KEPT = 300;
const LONGEST_LINE = 4000;
const NO_MESSAGE = /^(endGroup|clear|profile|profileEnd)$/;

export type Level = 'error' | 'warning' | 'log';

export interface ConsoleLine {
  at: number;
  level: Level;
  text: string;
  source?: { url: string; line: number };
  /** Of the frame that logged it. */
  origin?: string;
  /** The address that it says failed to load. */
  failedUrl?: string;
}

const logOf = perTab(() => ({
  lines: { error: [], warning: [], log: [] } as Record<Level, ConsoleLine[]>,
  dropped: 0,
}));

export function consoleOf(tabId: number): { lines: ConsoleLine[]; dropped: number } {
  const { lines, dropped } = logOf(tabId);
  return { lines: Object.values(lines).flat(), dropped };
}

function levelOf(type: string): Level {
  return type === 'error' || type === 'assert' ? 'error' : type === 'warning' ? 'warning' : 'log';
}

function sourceOf(place: { url?: string; lineNumber?: number } | undefined): ConsoleLine['source'] {
  return place?.url ? { url: place.url, line: (place.lineNumber ?? 0) + 1 } : undefined;
}

export function recordConsole(tabId: number, until: AbortSignal): void {
  const add = (line: ConsoleLine, sessionId?: string, worldId?: number) => {
    const world = worldsOf(tabId).find((known) => known.sessionId === sessionId && known.id === worldId);
    // Other extensions log here too.
    if (world?.isPage === false || line.source?.url.startsWith('chrome-extension:')) return;
    const log = logOf(tabId);
    const lines = log.lines[line.level];
    const text = line.text.slice(0, LONGEST_LINE);
    // A repeated line comes without its previews, so its text may differ.
    if (lines.some(({ at, source }) => at === line.at && source?.line === line.source?.line)) return;
    if (lines.push({ ...line, text, origin: world?.origin ?? line.origin }) <= LINES_KEPT) return;
    lines.shift();
    log.dropped++;
  };

  const logged = (event: Protocol.Runtime.ConsoleAPICalledEvent, sessionId?: string) => {
    const { type, args, timestamp: at, stackTrace, executionContextId } = event;
    if (NO_MESSAGE.test(type)) return;
    const source = sourceOf(stackTrace?.callFrames[0]);
    add({ at, level: levelOf(type), text: consoleText(args), source }, sessionId, executionContextId);
  };
  const thrown = ({ timestamp: at, exceptionDetails }: Protocol.Runtime.ExceptionThrownEvent, sessionId?: string) => {
    const { text: heading, exception, executionContextId } = exceptionDetails;
    const what = exception ? valueText(exception) : '';
    const text = heading.includes(what) ? heading : `${heading} ${what}`;
    add({ at, level: 'error', text, source: sourceOf(exceptionDetails) }, sessionId, executionContextId);
  };
  // The browser's own complaints: content security policy, CORS, mixed content, failed loads.
  const complained = ({ entry }: Protocol.Log.EntryAddedEvent) => {
    const { source, level, text, timestamp: at, url = '' } = entry;
    const isLoad = source === 'network' && text.startsWith('Failed to load resource');
    const about = isLoad ? { failedUrl: url } : { source: sourceOf(entry) };
    add({ at, level: levelOf(level), text, origin: url, ...about });
  };
  onCdp(tabId, 'Runtime.consoleAPICalled', logged, until);
  onCdp(tabId, 'Runtime.exceptionThrown', thrown, until);
  onCdp(tabId, 'Log.entryAdded', complained, until);
}
