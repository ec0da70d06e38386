// Decides what becomes of each write that is about to leave an agent's tab.
import type { WriteFacts } from '#shared/policy/operations';
import { isKeepAlive, isTelemetry } from '#shared/policy/request-kinds';
import { judgeLateWrite, judgeWrite, signalOfWrite } from '#shared/policy/requests';
import type { Ruling } from '#shared/policy/signals';
import { type Standing, treatmentOf } from '#shared/policy/treatment';
import { isAttached } from '../browser/debugger';
import { loadOf } from '../browser/loading';
import type { RequestRecord } from '../browser/requests';
import type { ClientTab } from '../clients/client';
import { agentTabs, clientsRestored } from '../clients/registry';
import type { ParkedRequest } from '../network/parking';
import { isRememberedHarmless } from '../person/harmless';
import { noteCaused, noteUnsent } from './account';
import {
  awaitsRequest,
  type Cause,
  causeAt,
  isAnswering,
  isInItsDocument,
  LATEST_WRITE_MS,
  personActedAt,
} from './causes';
import { askFrameGuard } from './frame-guard';
import { describeWrite, harmlessWriteOf } from './held-write';
import { addToHold, dropHold, screenings } from './holds';
import { modeAcross, permit } from './permission';
import { syncProtection } from './protect';
import { forgive, isOfStep, refusalOf } from './refusals';
import { isHarmlessHabit, isRoutine, noteIfHarmless, noteUnprompted } from './routines';
import { noteScreening } from './undecided';

/** Sooner than this after an input, a write is that input's, whatever timer has fired. */
const REACTION_MS = 300;
/** A page retries later than this, so a refused write this soon after an input is a new one. */
const OWN_DOING_MS = 1000;

/** A write on its way out, whether the debugger has paused it or a hook in the page has. */
export interface OutgoingWrite {
  facts: WriteFacts;
  /** Its entry in the tab's log. */
  record(): Promise<RequestRecord | undefined>;
  /** It comes from a frame of another site than the page's and the step's. */
  isFromOtherFrame?(stepFrameId: number): Promise<boolean>;
  send(): Promise<void>;
  fail(): void;
  park(cause: Cause): Promise<ParkedRequest>;
}

interface Attribution {
  cause: Cause;
  /** The page made it in answer to the step, and not merely some time after. */
  isAnswer: boolean;
  /** The moment by which the frame finds the step. */
  at: number;
}

async function attribute(tab: ClientTab, latest: Cause, at: number, facts: WriteFacts): Promise<Attribution> {
  const isSameDocument = isInItsDocument(latest) && !latest.leaves;
  const isAnswer =
    (awaitsRequest(latest, at) && judgeLateWrite(facts).kind !== 'harmless') ||
    (isAnswering(latest, at) && (isSameDocument || (facts.isNavigation === true && facts.method === 'GET')));
  const isReaction = at <= (latest.endedAt ?? at) + REACTION_MS;
  if (!isSameDocument || (isAnswer && (isReaction || latest.permission))) return { cause: latest, isAnswer, at };
  const origin = await askFrameGuard(tab, latest.frameId, 'timerOrigin', { at });
  const timed = origin === undefined ? undefined : causeAt(tab, origin);
  // An earlier permission does not cover what may be the answer to a later step.
  if (!timed || origin === undefined || (isAnswer && timed.permission)) return { cause: latest, isAnswer, at };
  return { cause: timed, isAnswer: true, at: origin };
}

async function judge(tab: ClientTab, write: OutgoingWrite, { cause, isAnswer, at }: Attribution): Promise<Ruling> {
  const { facts } = write;
  if (!isAnswer) return judgeLateWrite(facts);
  if (cause.evidence?.saves) return judgeWrite(facts, isHarmlessHabit(tab, facts) ? {} : cause.evidence);
  // Asking the frame takes time, and it could add nothing to these.
  const level = signalOfWrite(facts, cause.evidence)?.level;
  if (level === 'commits' || (level === 'reads' && cause.evidence)) return judgeWrite(facts, cause.evidence);
  const submitsForm = facts.isNavigation === true && facts.method !== 'GET';
  const evidence = await askFrameGuard(tab, cause.frameId, 'stepEvidence', { at, submitsForm });
  return judgeWrite(facts, evidence ?? cause.evidence);
}

/** `true` for a retry of a write that was refused. The same step again may ask for it anew. */
async function isRefusedRetry(tab: ClientTab, facts: WriteFacts, cause: Cause | undefined, at: number) {
  const refusal = await refusalOf(tab, facts);
  if (!refusal) return false;
  const isNew = cause !== undefined && cause.startedAt > refusal.refusedAt;
  const isAllowedNow = cause?.permission !== undefined && at <= (cause.endedAt ?? at) + OWN_DOING_MS;
  if (!isNew || !(isAllowedNow || (await isOfStep(refusal, cause.keys)))) return true;
  forgive(tab, facts);
  // Without the debugger, a rule of the browser blocks its address.
  if (!isAttached(tab.id)) await syncProtection();
  return false;
}

async function send(write: OutgoingWrite, cause: Cause, isNews: boolean): Promise<void> {
  const record = await write.record();
  if (record) noteCaused(cause, record, { isNews });
  await write.send();
}

async function fail(tab: ClientTab, write: OutgoingWrite): Promise<void> {
  const record = await write.record();
  if (record) noteUnsent(tab, record);
  write.fail();
}

async function hold(write: OutgoingWrite, attribution: Attribution, ruling: Ruling): Promise<void> {
  const { cause, at } = attribution;
  const [parked, record] = await Promise.all([write.park(cause), write.record()]);
  if (record) noteUnsent(cause.page.tab, record);
  const { commit, isSilent } = await describeWrite(cause, write.facts, ruling, at);
  const harmless = ruling.kind === 'unknown' ? harmlessWriteOf(commit, write.facts) : undefined;
  // A synchronous request would keep its page frozen for as long as it is held.
  if (isSilent) parked.drop();
  addToHold({ cause, at, commit, harmless }, { facts: write.facts, parked, record });
}

/** Under `trust`, `allowSubmit` is all the permission that there is, so the write need not wait for the call. */
async function permitAtOnce(write: OutgoingWrite, { cause, at }: Attribution, ruling: Ruling, pageUrl: string) {
  const { commit } = await describeWrite(cause, write.facts, ruling, at);
  const asked = permit(cause.page, { commit, pageUrl, allowSubmit: true, reread: async () => commit });
  cause.permission ??= await asked.catch(() => undefined);
  return cause.permission !== undefined;
}

async function screenForStep(tab: ClientTab, write: OutgoingWrite, latest: Cause, at: number): Promise<void> {
  const { facts } = write;
  const attribution = await attribute(tab, latest, at, facts);
  const { cause, isAnswer } = attribution;
  // A permission ends with its page, but for what that page sends as it is left.
  if (cause.permission && (isInItsDocument(cause) || isAnswering(cause, at)))
    return send(write, cause, (isAnswer && !isTelemetry(facts)) || judgeWrite(facts).kind === 'commit');

  const pageUrl = loadOf(tab.id).committedUrl ?? facts.url;
  const mode = modeAcross(cause.page.call.policy, pageUrl, facts.url);
  const ruling = await judge(tab, write, attribution);
  // The news of the person's own click may have come only while the frame was asked.
  if (personActedAt(tab) > latest.startedAt) return write.send();
  const isForeign = ruling.kind !== 'commit' && (await write.isFromOtherFrame?.(cause.frameId));
  const standing: Standing = { mode, ruling: ruling.kind, isAnswer: isAnswer && !isForeign };
  if (treatmentOf(standing) === 'send') {
    // With the guard off, a commit still goes on record.
    if (ruling.kind === 'commit') await permitAtOnce(write, attribution, ruling, pageUrl);
    if (!standing.isAnswer && ruling.kind !== 'commit') noteUnprompted(tab, facts);
    return standing.isAnswer || ruling.kind === 'commit'
      ? send(write, cause, ruling.kind !== 'harmless')
      : write.send();
  }
  if (ruling.kind === 'unknown') {
    const { commit } = await describeWrite(cause, facts, ruling, attribution.at);
    if (await isRememberedHarmless(harmlessWriteOf(commit, facts))) return send(write, cause, false);
  }
  const isAllowed = mode === 'trust' && cause.allowSubmit && (await permitAtOnce(write, attribution, ruling, pageUrl));
  return isAllowed ? send(write, cause, true) : hold(write, attribution, ruling);
}

async function screenIn(tab: ClientTab, write: OutgoingWrite): Promise<void> {
  const at = Date.now();
  const { facts } = write;
  const latest = causeAt(tab, at);
  const personAt = personActedAt(tab);
  const isPersons = personAt > (latest?.startedAt ?? 0);
  if (!(isPersons && at - personAt <= OWN_DOING_MS) && (await isRefusedRetry(tab, facts, latest, at)))
    return fail(tab, write);
  // A form may be sent in the same way as its drafts were saved.
  const isAwaited = latest !== undefined && awaitsRequest(latest, at) && isAnswering(latest, at);
  if (isKeepAlive(facts) || (isRoutine(tab, facts) && !isAwaited)) return write.send();
  if (!latest?.evidence?.saves) noteIfHarmless(tab, facts);
  if (isPersons) {
    // What they have done by hand must not be done again by a yes that comes later.
    if (judgeWrite(facts).kind !== 'harmless' && at - personAt <= OWN_DOING_MS) dropHold(tab);
    return write.send();
  }
  if (latest && at <= (latest.endedAt ?? at) + LATEST_WRITE_MS) return screenForStep(tab, write, latest, at);
  noteUnprompted(tab, facts);
  return write.send();
}

/** A failure of the guard itself fails the write. */
export async function screenWrite(tabId: number, write: OutgoingWrite): Promise<void> {
  // A write that a page's hook offers may be what has woken the worker.
  if (agentTabs(tabId).length === 0) await clientsRestored();
  const startOf = (tab: ClientTab) => causeAt(tab)?.startedAt ?? 0;
  const [tab] = agentTabs(tabId).sort((one, other) => startOf(other) - startOf(one));
  if (!tab) return write.send();
  const screening = screenIn(tab, write).catch(() => fail(tab, write));
  screenings(tab).add(screening);
  void write.record().then((record) => record && noteScreening(tabId, record, screening));
  await screening;
  screenings(tab).delete(screening);
}
