import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping';
import { messageOf, PillionError } from '#shared/protocol/errors';
import { Emitter } from './emitter';
import { within } from './time';
import { perTab } from './watched-tabs';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

const IDLE_MS = 120_000;
const COMMAND_MS = 20_000;
/** A hung page never acknowledges the set-up, and must not hold up the call that is to leave it. */
const SET_UP_MS = 2000;
const AWAITS_ANSWER = /^(Fetch\.|Target\.attachedToTarget)/;
/** These give no hold on a page, and are too frequent to look the tab up for. */
const NEEDS_NO_CHECK = /^Fetch\.(continue|fail)Request$/;

interface Session {
  attachedAt: number;
  idleTimer?: ReturnType<typeof setTimeout>;
}

/** The debugger went away while a command was on its way, so the command may or may not have run. */
export class Detached extends PillionError {
  readonly wasSent: boolean;

  constructor(wasSent: boolean) {
    super(
      'unknown_outcome',
      'The debugger was detached in the middle of the step. Take a snapshot before trying again.',
    );
    this.wasSent = wasSent;
  }
}

const sessions = new Map<number, Session>();
const attaching = new Map<number, Promise<boolean>>();
const holds = new Set<{ tabId: number }>();
const cdpEvents = new Emitter<{ tabId: number; method: string; params: unknown; sessionId?: string }>();

const refusalOf = perTab(() => ({ isByPolicy: false }));
const setUps: ((tabId: number) => Promise<unknown>)[] = [];

export const debuggerEvents = {
  attached: new Emitter<number>(),
  detached: new Emitter<{ tabId: number; reason: string }>(),
  /** An event of a session that a stopped worker left. Its listener ends that session. */
  orphaned: new Emitter<{ tabId: number; method: string; params: unknown; sessionId?: string }>(),
};

/** `setUp` runs at each attach, which waits for it. */
export function addSetUp(setUp: (tabId: number) => Promise<unknown>): void {
  setUps.push(setUp);
}

export function startDebugger(): void {
  chrome.debugger.onEvent.addListener(({ tabId, sessionId }, method, params) => {
    if (tabId === undefined) return;
    // A session outlives the worker that opened it, and would keep the page waiting for answers that never come.
    const isOrphan = !sessions.has(tabId) && !attaching.has(tabId) && AWAITS_ANSWER.test(method);
    if (isOrphan) debuggerEvents.orphaned.emit({ tabId, method, params, sessionId });
    else cdpEvents.emit({ tabId, method, params, sessionId });
  });
  chrome.debugger.onDetach.addListener(({ tabId }, reason) => tabId !== undefined && forget(tabId, reason));
}

function forget(tabId: number, reason: string): void {
  clearTimeout(sessions.get(tabId)?.idleTimer);
  sessions.delete(tabId);
  debuggerEvents.detached.emit({ tabId, reason });
}

/** The debugger could press Approve in the extension's own pages, so it is kept to web pages. */
async function isWebTab(tabId: number): Promise<boolean> {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  return tab !== undefined && /^(https?:|about:blank$|$)/.test(tab.url ?? '');
}

function postponeIdle(tabId: number): void {
  const session = sessions.get(tabId);
  if (!session) return;
  clearTimeout(session.idleTimer);
  session.idleTimer = setTimeout(() => {
    if ([...holds].some((hold) => hold.tabId === tabId)) postponeIdle(tabId);
    else void detach(tabId);
  }, IDLE_MS);
}

/** A session left by a stopped worker gives up the requests that it had paused, and announces its frames again. */
async function resetSession(tabId: number): Promise<void> {
  const unfollow = { autoAttach: false, waitForDebuggerOnStart: false, flatten: true };
  const reset = Promise.allSettled([
    chrome.debugger.sendCommand({ tabId }, 'Fetch.disable'),
    chrome.debugger.sendCommand({ tabId }, 'Target.setAutoAttach', unfollow),
  ]);
  await within(reset, SET_UP_MS);
}

async function openSession(tabId: number): Promise<boolean> {
  if (!(await isWebTab(tabId))) return false;
  try {
    await chrome.debugger.attach({ tabId }, '1.3');
  } catch (error) {
    const cause = messageOf(error);
    refusalOf(tabId).isByPolicy = /policy/i.test(cause);
    if (!/already attached/i.test(cause)) return false;
    await resetSession(tabId);
  }
  sessions.set(tabId, { attachedAt: Date.now() });
  postponeIdle(tabId);
  debuggerEvents.attached.emit(tabId);
  const setUp = Promise.allSettled([
    ...setUps.map((each) => each(tabId)),
    send(tabId, 'Page.enable'),
    send(tabId, 'Runtime.enable'),
    // Together these make a hidden tab take input, run its timers and draw frames as a visible one does.
    send(tabId, 'Emulation.setFocusEmulationEnabled', { enabled: true }),
    send(tabId, 'Page.startScreencast', {
      format: 'jpeg',
      quality: 1,
      maxWidth: 16,
      maxHeight: 16,
      everyNthFrame: 1000,
    }),
  ]);
  await within(setUp, SET_UP_MS);
  return sessions.has(tabId);
}

/** Gives false when the browser refuses, as it does while another extension has a frame in the page. */
export function attach(tabId: number): Promise<boolean> {
  postponeIdle(tabId);
  const underWay = attaching.get(tabId);
  if (underWay) return underWay;
  if (sessions.has(tabId)) return Promise.resolve(true);
  const opened = openSession(tabId).finally(() => attaching.delete(tabId));
  attaching.set(tabId, opened);
  return opened;
}

/** Completes "The debugger is refused here (…)". */
export function refusalReason(tabId: number): string {
  return refusalOf(tabId).isByPolicy
    ? "by a policy of the browser's administrator"
    : "usually for another extension's frame";
}

export function isAttached(tabId: number): boolean {
  return sessions.has(tabId);
}

export function attachedAt(tabId: number): number | undefined {
  return sessions.get(tabId)?.attachedAt;
}

export async function detach(tabId: number): Promise<void> {
  if (!sessions.has(tabId)) await attaching.get(tabId);
  if (sessions.has(tabId)) forget(tabId, 'released');
  await chrome.debugger.detach({ tabId }).catch(() => {});
}

export async function detachAll(): Promise<void> {
  await Promise.all([...sessions.keys()].map(detach));
}

/** Keeps the debugger from letting go of an idle tab. */
export function keepAttached(tabId: number, until: AbortSignal): void {
  if (until.aborted) return;
  const hold = { tabId };
  holds.add(hold);
  until.addEventListener('abort', () => holds.delete(hold), { once: true });
}

export async function send<Method extends keyof Commands>(
  tabId: number,
  method: Method,
  params?: Commands[Method]['paramsType'][0],
  { sessionId, timeoutMs = COMMAND_MS }: { sessionId?: string; timeoutMs?: number } = {},
): Promise<Commands[Method]['returnType']> {
  if (!NEEDS_NO_CHECK.test(method) && !(await isWebTab(tabId)))
    throw new PillionError('no_tab', 'The tab has closed or left the web. List the tabs.');
  if (!sessions.has(tabId)) {
    throw new PillionError(
      'unsupported',
      `This needs the browser's debugger, which is refused here (${refusalReason(tabId)}). ${refusalOf(tabId).isByPolicy ? 'Only the administrator can change that.' : 'Reload the page, or ask the person to turn that extension off for this site.'}`,
    );
  }
  const sent = chrome.debugger.sendCommand({ tabId, sessionId }, method, params as Record<string, unknown>).then(
    (result) => ({ result }),
    (error: unknown) => {
      const cause = messageOf(error);
      // A session opened just before another extension's frame arrived gets no word that it is useless.
      if (/different extension/.test(cause)) void detach(tabId);
      throw /detached|not attached|different extension/i.test(cause) ? new Detached(/detached/i.test(cause)) : error;
    },
  );
  const answer = await within(sent, timeoutMs);
  if (!answer)
    throw new PillionError('timeout', 'The page did not answer the browser. If it is hung, close it with tabs.');
  return answer.result as Commands[Method]['returnType'];
}

export function onCdp<Name extends keyof Events>(
  tabId: number,
  event: Name,
  listener: (params: Events[Name][0], sessionId?: string) => void,
  until: AbortSignal,
): void {
  cdpEvents.on((seen) => {
    if (seen.tabId === tabId && seen.method === event) listener(seen.params as Events[Name][0], seen.sessionId);
  }, until);
}

export function onAnyCdp<Name extends keyof Events>(
  event: Name,
  listener: (tabId: number, params: Events[Name][0]) => void,
): void {
  cdpEvents.on(({ tabId, method, params }) => method === event && listener(tabId, params as Events[Name][0]));
}
