// The writes of one step that wait, unsent, for permission. A tab has at most one hold.
import type { Commit } from '#messages/guard';
import type { HarmlessWrite } from '#messages/prompts';
import type { WriteFacts } from '#shared/policy/operations';
import { PillionError } from '#shared/protocol/errors';
import { isAttached, keepAttached } from '../browser/debugger';
import { Emitter } from '../browser/emitter';
import type { RequestRecord } from '../browser/requests';
import { abortable } from '../browser/time';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import type { ParkedRequest } from '../network/parking';
import type { SentRecord } from '../person/sent';
import { noteReleased } from './account';
import { beginCause, type Cause, causeAt, isSameStep } from './causes';
import { askFrameGuard } from './frame-guard';
import { permit } from './permission';
import { refreshProtection } from './protect';
import { forgive, refuse, refuseIfWorkerStops } from './refusals';

interface HeldWrite {
  facts: WriteFacts;
  parked: ParkedRequest;
  record?: RequestRecord;
}

interface Hold {
  cause: Cause;
  /** The moment by which the frame finds the step. */
  at: number;
  commit: Commit;
  harmless?: HarmlessWrite;
  writes: HeldWrite[];
  isTold?: boolean;
  ended: AbortController;
}

interface HoldState {
  hold?: Hold;
  /** A hold that was dropped before any reply had told of it. */
  untold?: Commit;
  /** A step whose write was allowed but could no longer be sent. The permission covers doing it once more. */
  redo?: { keys: string[]; permission: SentRecord };
}

const stateOf = ownedState((tab: ClientTab): HoldState => {
  tab.defer(() => dropHold(tab));
  return {};
});

/** The writes that are being judged right now. */
export const screenings = ownedState((_tab: ClientTab) => new Set<Promise<void>>());

/** A held write is being let go. The page reacts to that as it does to input. */
export const writeReleased = new Emitter<{ page: Page; frameId: number; done: Promise<unknown> }>();

export function holdOf(tab: ClientTab): Hold | undefined {
  return stateOf(tab).hold;
}

export function addToHold(given: Pick<Hold, 'cause' | 'at' | 'commit' | 'harmless'>, write: HeldWrite): void {
  const { tab } = given.cause.page;
  const state = stateOf(tab);
  if (tab.ended.aborted) return write.parked.drop();
  if (state.hold && state.hold.cause !== given.cause) dropHold(tab);
  if (!state.hold) {
    state.hold = { ...given, writes: [], ended: new AbortController() };
    keepAttached(tab.id, state.hold.ended.signal);
  } else if (state.hold.harmless && !given.harmless) {
    // The question is about the gravest of the step's writes.
    Object.assign(state.hold, given);
  }
  state.hold.writes.push(write);
  refuseIfWorkerStops(tab, write.facts, given.cause.keys);
}

function end(tab: ClientTab, hold: Hold): void {
  hold.ended.abort();
  stateOf(tab).hold = undefined;
}

/** Otherwise the field would show a value that was never sent, and setting it again would do nothing. */
function undoStep(tab: ClientTab, { cause, at }: Hold): Promise<void> {
  return askFrameGuard(tab, cause.frameId, 'undoStep', { at });
}

/** The page is told that its writes have failed, so that it does not wait for ever. */
export function dropHold(tab: ClientTab): void {
  const state = stateOf(tab);
  const { hold } = state;
  if (!hold) return;
  end(tab, hold);
  if (!hold.isTold) state.untold = hold.commit;
  if (!tab.ended.aborted) void undoStep(tab, hold);
  for (const { facts, parked } of hold.writes) {
    refuse(tab, facts, hold.cause.keys);
    parked.drop();
  }
  // The hooks in the page refuse a retry only for a while, and only in one frame.
  if (!isAttached(tab.id)) refreshProtection();
}

/** For a step that is not the one whose write is held. A hold of its own call is settled when the page has. */
export function dropEarlierHold(page: Page): void {
  if (holdOf(page.tab)?.cause.page !== page) dropHold(page.tab);
}

async function release(page: Page, hold: Hold, permission: SentRecord): Promise<void> {
  const { tab } = page;
  const { frameId, keys } = hold.cause;
  end(tab, hold);
  await askFrameGuard(tab, frameId, 'redoStep', { at: hold.at });
  hold.cause.permission = permission;
  const cause = beginCause(page, { frameId, keys, permission });
  const releasing = (async () => {
    const went: boolean[] = [];
    for (const { facts, parked, record } of hold.writes) {
      forgive(tab, facts);
      went.push(await parked.release());
      if (record && went.at(-1)) noteReleased(cause, record);
    }
    return went.includes(true);
  })();
  writeReleased.emit({ page, frameId, done: releasing });
  const hasGone = await releasing;
  cause.endedAt = Date.now();
  if (hasGone) return;
  await undoStep(tab, hold);
  stateOf(tab).redo = { keys, permission };
  throw new PillionError(
    'stale_ref',
    `The write of ${hold.commit.subject} was allowed, but the page no longer waits for it. Nothing was sent. Do the step again, with allowSubmit: true; the person is not asked twice.`,
  );
}

export function takeRedoPermission({ tab, call }: Page, keys: string[]): SentRecord | undefined {
  const state = stateOf(tab);
  const { redo } = state;
  state.redo = undefined;
  return redo && call.allowSubmit && isSameStep(redo.keys, keys) ? redo.permission : undefined;
}

export function isRedoAwaited(tab: ClientTab): boolean {
  return stateOf(tab).redo !== undefined;
}

async function permitAndRelease(page: Page, hold: Hold, allowSubmit: boolean): Promise<void> {
  const { tab } = page;
  const { harmless } = hold;
  const reread = async () => (hold.ended.signal.aborted ? undefined : hold.commit);
  let permission: SentRecord;
  try {
    const { url: pageUrl } = await page.info();
    permission = await permit(page, { commit: hold.commit, pageUrl, reread, harmless, allowSubmit });
  } catch (error) {
    hold.isTold = !page.call.signal.aborted;
    const mayStillGo = error instanceof PillionError && /^(held|pending|timeout)$/.test(error.code);
    if (!mayStillGo && holdOf(tab) === hold) dropHold(tab);
    else await undoStep(tab, hold);
    throw error;
  }
  await release(page, hold, permission);
}

async function currentHold({ tab, call }: Page): Promise<Hold | undefined> {
  if (screenings(tab).size > 0) await abortable(Promise.all(screenings(tab)), call.signal);
  return holdOf(tab);
}

/** A write of this call is held, and nobody has been asked or told of it yet. */
export function hasOpenHold(page: Page): boolean {
  const hold = holdOf(page.tab);
  return hold?.cause.page === page && !hold.isTold;
}

/** Lets go what a step of this call has had held, or throws why not. Says whether anything went. */
export async function settleOwnHold(page: Page): Promise<boolean> {
  const hold = await currentHold(page);
  if (!hold || !hasOpenHold(page)) return false;
  // The reply lays the hold on the last step that acted, so repeating that one must find it too.
  hold.cause.keys.push(...(causeAt(page.tab)?.keys ?? []));
  await permitAndRelease(page, hold, hold.cause.allowSubmit);
  return true;
}

/** If this is the step whose write is held, lets that write go or throws why not. The step is then done. */
export async function resumeHold(page: Page, keys: string[]): Promise<boolean> {
  const hold = await currentHold(page);
  if (!hold || hold.cause.page === page || !isSameStep(hold.cause.keys, keys)) return false;
  await permitAndRelease(page, hold, page.call.allowSubmit);
  return true;
}

/** For a write that was held when no step was there to fail. */
export function takeHoldNews(tab: ClientTab): string[] {
  const state = stateOf(tab);
  const { hold, untold } = state;
  const news = [];
  if (untold) news.push(`held: after the step on ${untold.subject}, ${untold.why}. It has been dropped since, unsent.`);
  if (hold && !hold.isTold) {
    const { subject, why } = hold.commit;
    news.push(
      `held: after the step on ${subject}, ${why}. It waits, unsent. If the person wants it, call act with resume: true and allowSubmit: true; any other step drops it.`,
    );
    hold.isTold = true;
  }
  state.untold = undefined;
  return news;
}
