// The worker's side of the trap in content/guard: where it is set, and what it has stopped that nobody knows of yet.
import type { Commit } from '#messages/guard';
import { hasCode } from '#shared/protocol/errors';
import { notifyFrame } from '../browser/notify-frame';
import { Emitter } from '../browser/emitter';
import { poll } from '../browser/time';
import type { Call } from '../clients/call';
import type { ClientTab } from '../clients/client';
import type { Page } from '../clients/page';

/** How long a call waits for a submit that is likely but may be debounced. */
const DEBOUNCE_MS = 700;

interface TrapState {
  frameId: number;
  /** Names the step whose submit was stopped after it had ended. */
  late?: string;
  expectedUntil?: number;
}

const traps = new WeakMap<ClientTab, TrapState>();

/** A stopped submit is being let go. The page reacts to that as it does to input. */
export const submitReleased = new Emitter<{ page: Page; frameId: number; done: Promise<void> }>();

export function releaseSubmit(page: Page, frameId: number): Promise<void> {
  const done = page.ask(frameId, 'releaseSubmit', {});
  submitReleased.emit({ page, frameId, done: done.catch(() => {}) });
  return done;
}

export function trapFrame({ tab }: Page): number | undefined {
  return traps.get(tab)?.frameId;
}

/** A trap left in another frame would stop a submit that the next step is allowed to cause. */
export async function moveTrap(page: Page, frameId: number | undefined): Promise<void> {
  const before = trapFrame(page);
  if (before === frameId) return;
  if (frameId === undefined) traps.delete(page.tab);
  else traps.set(page.tab, { frameId });
  if (before !== undefined) await page.ask(before, 'removeTrap', {}).catch(() => {});
}

/** Gives the submit that the step has caused, if the trap stopped one. */
export async function endStep(page: Page, frameId: number): Promise<Commit | undefined> {
  try {
    return await page.ask(frameId, 'endStep', {});
  } catch (error) {
    // A trap that took its step to be still running would stop the person's own submits. The message waits for the page.
    if (hasCode(error, 'dialog_open') || page.call.signal.aborted) {
      void notifyFrame({ tabId: page.tab.id, frameId }, 'abandonStep', {});
    }
    return undefined;
  }
}

export function expectSubmit({ tab }: Page): void {
  const trap = traps.get(tab);
  if (trap) trap.expectedUntil = Date.now() + DEBOUNCE_MS;
}

export function stopExpectingSubmit({ tab }: Page): void {
  const trap = traps.get(tab);
  if (trap) trap.expectedUntil = undefined;
}

export async function awaitExpectedSubmit(page: Page): Promise<void> {
  const { tab, call } = page;
  const trap = traps.get(tab);
  if (trap?.expectedUntil === undefined) return;
  await poll(async () => trap.late, Math.max(0, trap.expectedUntil - Date.now()), call.signal);
  stopExpectingSubmit(page);
  // The page may have stopped one a moment ago, with its word still on the way.
  trap.late ??= (await endStep(page, trap.frameId))?.subject;
}

export function keepLateSubmit(tab: ClientTab, subject: string): void {
  const trap = traps.get(tab);
  if (trap) trap.late = subject;
}

export function takeLateSubmit(tab: ClientTab): string | undefined {
  const trap = traps.get(tab);
  const late = trap?.late;
  if (trap && late) traps.set(tab, { frameId: trap.frameId });
  return late;
}

/** For a submit that came after its call had answered. */
export function noteLateSubmit(call: Call, tab: ClientTab): void {
  const subject = takeLateSubmit(tab);
  if (subject)
    call.notes.add(
      `note: after the last reply, the step on ${subject} made the page submit, which was stopped. If the person wants it sent, repeat that step with allowSubmit: true.`,
    );
}
