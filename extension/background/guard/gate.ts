// Every step that could send something passes through here. A commit that its label gives away is stopped before any
// input. Any other step is noted as a cause, so that the writes which follow it can be judged as they leave.
import type { FrameTerms, Inspection, Intent, PageIntent } from '#messages/guard';
import { isSurelyHarmless, mayBeHarmless } from '#shared/policy/model/likeness';
import { PillionError } from '#shared/protocol/errors';
import type { GuardMode } from '#shared/protocol/settings';
import { homeOf } from '#shared/snapshot/marks';
import { isAttached, refusalReason } from '../browser/debugger';
import { loadOf } from '../browser/loading';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { expectSiteWorkers } from '../network/site-workers';
import { beginCause, type Cause, causeAt, keysOf } from './causes';
import { dropEarlierHold, holdOf, resumeHold, settleOwnHold, takeRedoPermission } from './holds';
import { heldError, modeAcross, permit, readOnlyError } from './permission';
import { checkUrl } from './policy';
import { endStepProtection, expectSite, protectStep } from './protect';
import { addressCommit, notePost, type TabIntent, tabCommit } from './tab-steps';
import { checkCarried, checkNewSite, checkTravel } from './travel';

export type { Intent };

export function termsFor({ call, tab }: Page, mode: GuardMode): FrameTerms {
  const isOpen = mode === 'off' || (mode === 'trust' && call.allowSubmit);
  if (mode === 'read-only') return { isOpen, hooks: 'forms' };
  if (mode === 'off' || isAttached(tab.id)) return { isOpen, hooks: 'none' };
  const cause = `the debugger is refused here (${refusalReason(tab.id)})`;
  if (mode === 'strict')
    throw new PillionError(
      'not_allowed',
      `Strict mode cannot hold every write, since ${cause}. Nothing was done. The person can remove that cause, or set this site to Ask in Pillion's side panel.`,
    );
  call.notes.add(`note: the guard is weaker, since ${cause}: it can miss a request that a script sends.`);
  return { isOpen, hooks: 'all' };
}

/** Runs a step's input as the cause of the writes that follow. */
export async function asCause<T>(
  page: Page,
  given: Parameters<typeof beginCause>[1],
  run: (cause: Cause) => Promise<T>,
): Promise<T | undefined> {
  await Promise.all([protectStep(page.call), expectSiteWorkers(page.tab.id)]);
  dropEarlierHold(page);
  const cause = beginCause(page, given);
  const [outcome] = await Promise.allSettled([run(cause)]);
  cause.endedAt = Date.now();
  endStepProtection(page.call);
  if (outcome.status === 'fulfilled') return outcome.value;
  // A widget that waits for the answer to a held write fails, but the hold is the real cause.
  if (holdOf(page.tab)?.cause !== cause || !(await settleOwnHold(page))) throw outcome.reason;
  page.call.notes.add(
    'note: the step was cut short while its write waited for permission, so its value was not read back.',
  );
  return undefined;
}

async function checkDestination(call: Call, { leadsTo, posts, commit }: Inspection, mode: GuardMode): Promise<void> {
  const blocked = leadsTo && call.policy.blockReason(leadsTo);
  if (blocked) throw new PillionError('not_allowed', blocked);
  const isReadOnly = mode === 'read-only' || (leadsTo && modeAcross(call.policy, leadsTo) === 'read-only');
  // The browser would refuse the POST too, but with an error page in place of the form.
  if (isReadOnly && posts) throw readOnlyError('This submits a form by POST');
  if (isReadOnly && commit) throw readOnlyError(`${commit.subject}: ${commit.why}`);
  if (!leadsTo) return;
  await checkNewSite(call, leadsTo);
  expectSite(call.client, leadsTo);
}

/** "Submit" also ends a search. Where the words around it suggest one, the request is left to show which it is. */
function leavesToRequest({ allowSubmit }: Call, { ambiguous }: Inspection, mode: GuardMode): boolean {
  if (!ambiguous || allowSubmit || (mode !== 'ask' && mode !== 'trust')) return false;
  // A GET is no write, so nothing would judge it again.
  return ambiguous.isGet ? isSurelyHarmless(ambiguous.words) : mayBeHarmless(ambiguous.words);
}

function textEntered(intent: PageIntent): string {
  if (intent.kind === 'type') return intent.text;
  return intent.kind === 'set'
    ? [intent.value ?? '', intent.markdown ?? '', ...(intent.values ?? [])].join('\n').trim()
    : '';
}

async function guardPageStep<T>(page: Page, intent: PageIntent, keys: string[], run: () => Promise<T>) {
  const { call, tab } = page;
  const frameId = intent.node ? homeOf(intent.kind === 'drag' ? intent.to : intent.node).frameId : 0;
  const pageUrl = loadOf(tab.id).committedUrl ?? (await page.info()).url;
  const inspect = (mode: GuardMode, awaitsRequest?: boolean) =>
    page.ask(frameId, 'inspectStep', { intent, terms: { ...termsFor(page, mode), awaitsRequest } });
  // The frame's own site may be stricter than the page's. Its address comes back with the inspection.
  const guess = modeAcross(call.policy, pageUrl);
  const first = await inspect(guess);
  const mode = modeAcross(call.policy, pageUrl, first.url);
  const inspection = mode === guess ? first : await inspect(mode);
  const { posts, leadsTo, url } = inspection;

  if (inspection.commit && intent.partial) {
    const { subject, why } = inspection.commit;
    throw new PillionError(
      'not_found',
      `The target is only part of the name of ${subject}, and ${why}. Nothing was done. Give its ref or its whole name.`,
    );
  }
  await checkDestination(call, inspection, mode);
  if (textEntered(intent)) await checkCarried(call, textEntered(intent), url, 'field');
  if (inspection.commit || posts) notePost(tab, inspection.commit ? undefined : leadsTo);
  const { commit, evidence } = leavesToRequest(call, inspection, mode) ? await inspect(mode, true) : inspection;
  const reread = async () => (await inspect(mode)).commit;
  const permission = takeRedoPermission(page, keys) ?? (commit && (await permit(page, { commit, pageUrl, reread })));
  return asCause(page, { frameId, keys, evidence, permission }, run);
}

async function guardTabStep<T>(page: Page, intent: TabIntent, keys: string[], run: () => Promise<T>) {
  const { call, tab } = page;
  if (intent.kind === 'navigate') {
    checkUrl(call, intent.url);
    await checkTravel(call, intent.url);
    expectSite(call.client, intent.url);
  }
  const commit = await tabCommit(page, intent);
  const reread = () => tabCommit(page, intent);
  const permission =
    takeRedoPermission(page, keys) ?? (commit && (await permit(page, { commit, pageUrl: commit.url, reread })));
  // The script that raised a dialog goes on as part of the step that ran it.
  const raisedBy = intent.kind === 'accept' ? causeAt(tab) : undefined;
  const { frameId = 0, evidence } = raisedBy ?? {};
  const leaves = intent.kind === 'navigate' || intent.kind === 'history';
  return asCause(page, { frameId, keys, evidence, leaves, permission: permission ?? raisedBy?.permission }, run);
}

/**
 * Runs a step if it is no commit, or one that is allowed. Gives nothing, without calling `run`, when the step was done
 * before and only its write remained.
 */
export async function guarded<T>(page: Page, intent: Intent, run: () => Promise<T>): Promise<T | undefined> {
  const keys = keysOf(page, intent);
  if (await resumeHold(page, keys)) return undefined;
  switch (intent.kind) {
    case 'accept':
    case 'navigate':
    case 'history':
    case 'declared':
      return guardTabStep(page, intent, keys, run);
    default:
      return guardPageStep(page, intent, keys, run);
  }
}

/** For before the running step's target is looked for, since that may be gone. Says whether the step is done. */
export function resumeHeld(page: Page): Promise<boolean> {
  return resumeHold(page, keysOf(page));
}

/** For when the page has settled. Says whether a held write was let go, which has to settle in turn. */
export async function finishGuard(page: Page): Promise<boolean> {
  const hasReleased = await settleOwnHold(page);
  // A redirect or a script may have led to a site that nobody has asked about.
  if (causeAt(page.tab)?.page === page) await checkNewSite(page.call, loadOf(page.tab.id).committedUrl ?? '');
  return hasReleased;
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
