// Every step that could send something passes through here.
import type { Commit, Inspection, Intent, PageIntent, Trap } from '#messages/guard';
import { PillionError } from '#shared/protocol/errors';
import { homeOf } from '#shared/snapshot/marks';
import { loadOf } from '../browser/loading';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { heldError, modeAcross, permit, readOnlyError } from './permission';
import { checkUrl } from './policy';
import { endStepProtection, expectSite, protectStep } from './protect';
import { hookScripts } from './script-hooks';
import { addressCommit, notePost, type TabIntent, tabCommit } from './tab-steps';
import {
  awaitExpectedSubmit,
  endStep,
  expectSubmit,
  keepLateSubmit,
  moveTrap,
  releaseSubmit,
  stopExpectingSubmit,
  takeLateSubmit,
  trapFrame,
} from './traps';

export type { Intent };

export function trapFor(call: Call, ...urls: string[]): Trap {
  const mode = modeAcross(call.policy, ...urls);
  if (mode === 'read-only') return 'writes';
  return mode === 'off' || (mode === 'trust' && call.allowSubmit) ? 'none' : 'commits';
}

/** Lets a stopped submit happen, or throws what keeps it from that. */
async function release(page: Page, frameId: number, commit: Commit): Promise<void> {
  stopExpectingSubmit(page);
  const { url: pageUrl } = await page.info();
  await permit(page, { commit, pageUrl, reread: () => page.ask(frameId, 'stoppedSubmit', {}) });
  await releaseSubmit(page, frameId);
}

export async function releaseLateSubmit(page: Page): Promise<boolean> {
  const frameId = trapFrame(page);
  if (frameId === undefined || !takeLateSubmit(page.tab)) return false;
  const late = await page.ask(frameId, 'stoppedSubmit', {}).catch(() => undefined);
  if (late)
    await release(page, frameId, {
      ...late,
      why: `${late.why} a moment later, so the step on it is the one to repeat`,
    });
  return late !== undefined;
}

function checkDestination(call: Call, { leadsTo, posts, commit }: Inspection, trap: Trap): void {
  const blocked = leadsTo && call.policy.blockReason(leadsTo);
  if (blocked) throw new PillionError('not_allowed', blocked);
  const isReadOnly = trap === 'writes' || (leadsTo && modeAcross(call.policy, leadsTo) === 'read-only');
  // The browser would refuse the POST too, but with an error page in place of the form.
  if (isReadOnly && posts) throw readOnlyError('This submits a form by POST');
  if (isReadOnly && commit) throw readOnlyError(`${commit.subject}: ${commit.why}`);
  if (leadsTo) expectSite(call.client, leadsTo);
}

export async function runWithTrap<T>(
  page: Page,
  frameId: number,
  submit: Inspection['submit'],
  run: () => Promise<T>,
): Promise<T> {
  const [outcome] = await Promise.allSettled([run()]);
  const ending = endStep(page, frameId);
  // Outside a form nothing waits for the answer, which the next step or the call's end takes up.
  if (!submit) void ending.then((late) => late && keepLateSubmit(page.tab, late.subject));
  const stopped = submit && (await ending);
  if (stopped) await release(page, frameId, stopped);
  else if (submit === 'likely') expectSubmit(page);
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}

async function guardPageStep<T>(page: Page, intent: PageIntent, run: () => Promise<T>): Promise<T | undefined> {
  const { call } = page;
  const frameId = intent.node ? homeOf(intent.kind === 'drag' ? intent.to : intent.node).frameId : 0;
  const inspect = (trap: Trap) => page.ask(frameId, 'inspectStep', { intent, trap });
  await moveTrap(page, frameId);
  // The trap depends on the addresses, which come back with the inspection. A wrong guess costs a second one.
  const guess = trapFor(call, loadOf(page.tab.id).committedUrl ?? '');
  const [first, around] = await Promise.all([inspect(guess), frameId === 0 ? undefined : page.info()]);
  const trap = trapFor(call, around?.url ?? first.url, first.url);
  const inspection = trap === guess ? first : await inspect(trap);
  const { commit, resumes, posts, leadsTo, submit, hooks } = inspection;

  if (commit && intent.partial) {
    throw new PillionError(
      'not_found',
      `The target is only part of the name of ${commit.subject}, and ${commit.why}. Nothing was done. Give its ref or its whole name.`,
    );
  }
  checkDestination(call, inspection, trap);
  if (commit || posts) notePost(page.tab, commit ? undefined : leadsTo);
  if (commit && resumes) {
    await release(page, frameId, commit);
    return undefined;
  }
  if (commit) {
    const { url: pageUrl } = around ?? (await page.info());
    await permit(page, { commit, pageUrl, reread: async () => (await inspect(trap)).commit });
  }
  await Promise.all([protectStep(call), hooks && hookScripts(page, frameId, hooks)]);
  return commit || trap === 'none' ? run() : runWithTrap(page, frameId, submit, run);
}

/** The script that asked is still to run, under the trap of the step that made it ask. */
async function accept<T>(page: Page, isPermitted: boolean, run: () => Promise<T>): Promise<T | undefined> {
  const frameId = trapFrame(page);
  if (frameId === undefined) return run();
  if (!isPermitted) return runWithTrap(page, frameId, 'possible', run);
  const result = await run();
  const stopped = await endStep(page, frameId);
  await (stopped ? releaseSubmit(page, frameId) : moveTrap(page, undefined));
  return result;
}

async function guardTabStep<T>(page: Page, intent: TabIntent, run: () => Promise<T>): Promise<T | undefined> {
  const { call } = page;
  if (intent.kind === 'navigate') {
    checkUrl(call, intent.url);
    expectSite(call.client, intent.url);
  }
  const commit = await tabCommit(page, intent);
  if (commit) await permit(page, { commit, pageUrl: commit.url, reread: () => tabCommit(page, intent) });
  await protectStep(call);
  if (intent.kind === 'accept') return accept(page, commit !== undefined, run);
  // Not awaited: a stuck page must not keep the agent from leaving it.
  if (commit || intent.kind === 'history') void moveTrap(page, undefined);
  return run();
}

/**
 * Runs a step if it is no commit, or one that is allowed. Gives nothing, without calling `run`, when the step was done
 * before and only its submit remained.
 */
export async function guarded<T>(page: Page, intent: Intent, run: () => Promise<T>): Promise<T | undefined> {
  if (intent.kind !== 'set') await awaitExpectedSubmit(page);
  await releaseLateSubmit(page);
  const isOnPage =
    intent.kind === 'click' ||
    intent.kind === 'press' ||
    intent.kind === 'type' ||
    intent.kind === 'set' ||
    intent.kind === 'drag';
  try {
    return await (isOnPage ? guardPageStep(page, intent, run) : guardTabStep(page, intent, run));
  } finally {
    endStepProtection(page.call);
  }
}

/** For when the page has settled. Says whether a late submit was let go, which has to settle in turn. */
export async function finishGuard(page: Page): Promise<boolean> {
  await awaitExpectedSubmit(page);
  return releaseLateSubmit(page);
}

/** For a tab that is not open yet. */
export function guardUrl(call: Call, url: string): void {
  checkUrl(call, url);
  expectSite(call.client, url);
  const commit = addressCommit(url);
  const mode = call.policy.modeFor(url);
  if (!commit || mode === 'off') return;
  throw mode === 'read-only' ? readOnlyError(`${commit.subject}: ${commit.why}`) : heldError(call, commit);
}
