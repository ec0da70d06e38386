// The worker's side of the trap in content/guard: where it is set, and what it has stopped that nobody knows of yet.
import type { Commit } from '#messages/guard';
import { Emitter } from '../browser/emitter';
import type { Call } from '../clients/call';
import type { ClientTab } from '../clients/client';
import type { Page } from '../clients/page';

interface TrapState {
  frameId: number;
  late?: Commit;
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

export function keepLateSubmit(tab: ClientTab, commit: Commit): void {
  const trap = traps.get(tab);
  if (trap) trap.late = commit;
}

export function takeLateSubmit(tab: ClientTab): Commit | undefined {
  const trap = traps.get(tab);
  const late = trap?.late;
  if (trap) trap.late = undefined;
  return late;
}

/** For a submit that came after its call had answered. */
export function noteLateSubmit(call: Call, tab: ClientTab): void {
  const late = takeLateSubmit(tab);
  if (late)
    call.notes.add(
      `After the last call, a submit that followed the step on ${late.subject} was stopped. It needs that step again, with allowSubmit.`,
    );
}
