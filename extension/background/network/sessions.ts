// What is known of a tab while the debugger is attached: the sessions of its cross-site frames and service workers,
// and its script worlds.
import type { Protocol } from 'devtools-protocol';
import { addSetUp, debuggerEvents, onCdp, send } from '../browser/debugger';
import { Emitter } from '../browser/emitter';
import { within } from '../browser/time';

/** A hung frame must not hold up the others. */
const FRAME_MS = 1500;
/** A dedicated worker needs no session, since its requests pass through its page's. It waits unless it is let go. */
const CHILD_TYPES = ['iframe', 'service_worker'];

/** A tab's own session, or that of a cross-site frame in it, or that of a service worker that serves it. */
export interface Session {
  tabId: number;
  sessionId?: string;
  isServiceWorker?: boolean;
}

export interface World extends Session {
  id: number;
  /** The debugger's id, which is not the extension's. */
  frameId: string;
  origin: string;
  isPage: boolean;
}

interface Attachment {
  ended: AbortController;
  /** With each, its set-up. */
  children: Map<string, { session: Session; setUp: Promise<unknown> }>;
  worlds: World[];
}

const attachments = new Map<number, Attachment>();
const setUps: ((session: Session) => Promise<unknown>)[] = [];

/** The debugger has attached to a tab. Listeners on it should last until `ended`. */
export const attachmentBegan = new Emitter<{ tabId: number; ended: AbortSignal }>();
/** Commands sent at once reach a new frame before it runs. */
export const frameJoined = new Emitter<Session>();

/** `setUp` runs in every session. A new frame or service worker waits for it. */
export function setUpEachSession(setUp: (session: Session) => Promise<unknown>): void {
  setUps.push(setUp);
}

export function startSessions(): void {
  debuggerEvents.attached.on(begin);
  addSetUp(async (tabId) => {
    await setUpSession({ tabId });
    await framesJoined(tabId);
  });
  debuggerEvents.detached.on(({ tabId }) => {
    attachments.get(tabId)?.ended.abort();
    attachments.delete(tabId);
  });
}

function begin(tabId: number): void {
  const attachment: Attachment = { ended: new AbortController(), children: new Map(), worlds: [] };
  const ended = attachment.ended.signal;
  attachments.set(tabId, attachment);
  const forget = (session?: string, id?: number) => {
    attachment.worlds = attachment.worlds.filter((world) => world.sessionId !== session || (id && world.id !== id));
  };
  const created = ({ context }: Protocol.Runtime.ExecutionContextCreatedEvent, sessionId?: string) => {
    const { id, origin, auxData } = context;
    attachment.worlds.push({ tabId, sessionId, id, origin, frameId: auxData?.frameId, isPage: auxData?.isDefault });
  };
  const joined = ({ sessionId, targetInfo }: Protocol.Target.AttachedToTargetEvent) => {
    const session = { tabId, sessionId, isServiceWorker: targetInfo.type === 'service_worker' };
    if (CHILD_TYPES.includes(targetInfo.type)) attachment.children.set(sessionId, { session, setUp: join(session) });
    else sendTo(session, 'Runtime.runIfWaitingForDebugger').catch(() => {});
  };
  const left = ({ sessionId }: Protocol.Target.DetachedFromTargetEvent) => {
    attachment.children.delete(sessionId);
    forget(sessionId);
  };
  onCdp(tabId, 'Runtime.executionContextCreated', created, ended);
  onCdp(tabId, 'Runtime.executionContextDestroyed', (gone, session) => forget(session, gone.executionContextId), ended);
  onCdp(tabId, 'Runtime.executionContextsCleared', (_, session) => forget(session), ended);
  onCdp(tabId, 'Target.attachedToTarget', joined, ended);
  onCdp(tabId, 'Target.detachedFromTarget', left, ended);
  attachmentBegan.emit({ tabId, ended });
}

function setUpSession(session: Session): Promise<unknown> {
  const filter = [...CHILD_TYPES, 'worker'].map((type) => ({ type }));
  const following = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter };
  return Promise.allSettled([
    ...setUps.map((setUp) => setUp(session)),
    !session.isServiceWorker && sendTo(session, 'Target.setAutoAttach', following),
  ]);
}

async function join(session: Session): Promise<void> {
  const setUp = setUpSession(session);
  if (!session.isServiceWorker) {
    sendTo(session, 'Runtime.enable').catch(() => {});
    frameJoined.emit(session);
  }
  await within(setUp, FRAME_MS);
  await within(sendTo(session, 'Runtime.runIfWaitingForDebugger'), FRAME_MS).catch(() => {});
}

export function sendTo<Method extends Parameters<typeof send>[1]>(
  { tabId, sessionId }: Session,
  method: Method,
  params?: Parameters<typeof send<Method>>[2],
  timeoutMs?: number,
): ReturnType<typeof send<Method>> {
  return send(tabId, method, params, { sessionId, timeoutMs });
}

/** Waits until the tab's cross-site frames are set up. */
export async function framesJoined(tabId: number): Promise<void> {
  // The loop takes in nested frames, which join as it runs.
  for (const { setUp } of attachments.get(tabId)?.children.values() ?? []) await setUp;
}

/** Only a failure in the tab's own session counts, since frames come and go. */
export async function inEachSession(
  tabId: number,
  work: (session: Session) => Promise<unknown>,
  { serviceWorkersToo = false } = {},
): Promise<void> {
  const children = [...(attachments.get(tabId)?.children.values() ?? [])]
    .filter(({ session }) => serviceWorkersToo || !session.isServiceWorker)
    .map(({ session }) => work(session));
  await Promise.all([work({ tabId }), within(Promise.allSettled(children), FRAME_MS)]);
}

export function worldsOf(tabId: number): World[] {
  return attachments.get(tabId)?.worlds ?? [];
}

/** The world of the top document's own scripts. */
export async function topWorld(tabId: number): Promise<World | undefined> {
  const { frame } = (await send(tabId, 'Page.getFrameTree')).frameTree;
  const find = () => worldsOf(tabId).findLast(({ frameId, isPage }) => isPage && frameId === frame.id);
  if (!find()) {
    // A session left by a stopped worker does not announce its worlds again.
    await send(tabId, 'Runtime.disable');
    await send(tabId, 'Runtime.enable');
  }
  return find();
}
