// What is known of a tab while the debugger is attached: the sessions of its cross-site frames, and its script worlds.
import type { Protocol } from 'devtools-protocol';
import { debuggerEvents, onCdp, send } from '../../../browser/debugger';
import { Emitter } from '../../../browser/emitter';
import { within } from '../../../browser/time';

/** A hung frame must not hold up the others. */
const FRAME_MS = 1500;

/** A tab's own session, or that of a cross-site frame in it. */
export interface Session {
  tabId: number;
  sessionId?: string;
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
  frames: Map<string, Promise<unknown>>;
  worlds: World[];
  following?: Promise<unknown>;
  holdsFrames: boolean;
}

const attachments = new Map<number, Attachment>();

/** The debugger has attached to a tab. Listeners on it should last until `ended`. */
export const attachmentBegan = new Emitter<{ tabId: number; ended: AbortSignal }>();
/** Commands sent at once reach a held frame before it runs. */
export const frameJoined = new Emitter<Session>();

export function startAttachments(): void {
  debuggerEvents.attached.on(begin);
  debuggerEvents.detached.on(({ tabId }) => {
    attachments.get(tabId)?.ended.abort();
    attachments.delete(tabId);
  });
}

function begin(tabId: number): void {
  const attachment: Attachment = { ended: new AbortController(), frames: new Map(), worlds: [], holdsFrames: false };
  const ended = attachment.ended.signal;
  attachments.set(tabId, attachment);
  const forget = (session?: string, id?: number) => {
    attachment.worlds = attachment.worlds.filter((world) => world.sessionId !== session || (id && world.id !== id));
  };
  const created = ({ context }: Protocol.Runtime.ExecutionContextCreatedEvent, sessionId?: string) => {
    const { id, origin, auxData } = context;
    attachment.worlds.push({ tabId, sessionId, id, origin, frameId: auxData?.frameId, isPage: auxData?.isDefault });
  };
  const joined = ({ sessionId }: Protocol.Target.AttachedToTargetEvent) =>
    attachment.frames.set(sessionId, join({ tabId, sessionId }, attachment));
  const left = ({ sessionId }: Protocol.Target.DetachedFromTargetEvent) => {
    attachment.frames.delete(sessionId);
    forget(sessionId);
  };
  onCdp(tabId, 'Runtime.executionContextCreated', created, ended);
  onCdp(tabId, 'Runtime.executionContextDestroyed', (gone, session) => forget(session, gone.executionContextId), ended);
  onCdp(tabId, 'Runtime.executionContextsCleared', (_, session) => forget(session), ended);
  onCdp(tabId, 'Target.attachedToTarget', joined, ended);
  onCdp(tabId, 'Target.detachedFromTarget', left, ended);
  attachmentBegan.emit({ tabId, ended });
}

function join(session: Session, { holdsFrames }: Attachment): Promise<unknown> {
  const setUp = [sendTo(session, 'Runtime.enable'), autoAttach(session, true, holdsFrames)];
  frameJoined.emit(session);
  return within(Promise.allSettled([...setUp, sendTo(session, 'Runtime.runIfWaitingForDebugger')]), FRAME_MS);
}

function autoAttach(session: Session, autoAttach: boolean, waitForDebuggerOnStart = false): Promise<void> {
  const filter = autoAttach ? [{ type: 'iframe' }] : undefined;
  return sendTo(session, 'Target.setAutoAttach', { autoAttach, waitForDebuggerOnStart, flatten: true, filter });
}

export function sendTo<Method extends Parameters<typeof send>[1]>(
  { tabId, sessionId }: Session,
  method: Method,
  params?: Parameters<typeof send<Method>>[2],
  timeoutMs?: number,
): ReturnType<typeof send<Method>> {
  return send(tabId, method, params, { sessionId, timeoutMs });
}

/** Attaches to the tab's cross-site frames, now and as they come. */
export async function followFrames(tabId: number): Promise<void> {
  const attachment = attachments.get(tabId);
  if (!attachment) return;
  // A session left by a stopped worker announces its frames only when switched off and on.
  attachment.following ??= autoAttach({ tabId }, false).then(() => autoAttach({ tabId }, true, attachment.holdsFrames));
  await attachment.following.catch((error: unknown) => {
    attachment.following = undefined;
    throw error;
  });
  // The loop takes in nested frames, which join as it runs.
  for (const setUp of attachment.frames.values()) await setUp;
}

/** Makes each new cross-site frame wait for the listeners of `frameJoined`. */
export async function holdNewFrames(tabId: number, hold: boolean): Promise<void> {
  const attachment = attachments.get(tabId);
  if (!attachment || attachment.holdsFrames === hold) return;
  attachment.holdsFrames = hold;
  await followFrames(tabId);
  await inEachSession(tabId, (session) => autoAttach(session, true, hold));
}

/** Only a failure in the tab's own session counts, since frames come and go. */
export async function inEachSession(tabId: number, work: (session: Session) => Promise<unknown>): Promise<void> {
  const frames = [...(attachments.get(tabId)?.frames.keys() ?? [])].map((sessionId) => work({ tabId, sessionId }));
  await Promise.all([work({ tabId }), within(Promise.allSettled(frames), FRAME_MS)]);
}

export function worldsOf(tabId: number): World[] {
  return attachments.get(tabId)?.worlds ?? [];
}

/** The world of the top document's own scripts. */
export async function topWorld(tabId: number): Promise<World | undefined> {
  const { frame } = (await send(tabId, 'Page.getFrameTree')).frameTree;
  const find = () => worldsOf(tabId).findLast(({ frameId, isPage }) => isPage && frameId === frame.id);
  if (!find()) {
    // As with frames, a session left by a stopped worker does not announce its worlds again.
    await send(tabId, 'Runtime.disable');
    await send(tabId, 'Runtime.enable');
  }
  return find();
}
