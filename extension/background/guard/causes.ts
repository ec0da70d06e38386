// Which step a write goes back to. Nothing in a request says so, so this goes by time, and by the page's timers.
import type { StepEvidence } from '#shared/policy/requests';
import type { Step } from '#shared/tools/acting';
import { loadOf } from '../browser/loading';
import { type RequestRecord, requestsOf } from '../browser/requests';
import type { ClientTab } from '../clients/client';
import { ownedState } from '../clients/owner';
import type { Page } from '../clients/page';
import type { SentRecord } from '../person/sent';
import { lastUsedAt } from '../person/takeover';

/** A write can follow its step by this much, as one does when an offer to undo runs out. */
export const LATEST_WRITE_MS = 31_000;
/** A write this soon after the input is its answer. */
const AFTER_INPUT_MS = 2000;
/** So is one this soon after the response to a request that was. */
const AFTER_RESPONSE_MS = 1000;
const STEPS_KEPT = 50;

/** A step whose input went to the page. */
export interface Cause {
  page: Page;
  frameId: number;
  /** The step as the agent gave it, and as it was resolved. A step that shares either is the same step again. */
  keys: string[];
  given?: Step;
  allowSubmit: boolean;
  /** It goes to another page, so what the present one then sends is no answer to it. */
  leaves?: boolean;
  startedAt: number;
  endedAt?: number;
  /** The tab's count of documents when it began. */
  documents: number;
  /** For when its frame cannot be asked. */
  evidence?: StepEvidence;
  /** Set once it has been allowed as a commit, which covers the writes that follow. */
  permission?: SentRecord;
  writes: RequestRecord[];
}

const historyOf = ownedState((_tab: ClientTab) => ({ causes: [] as Cause[], personAt: 0 }));

export function keyOf(step: object): string {
  const entries = Object.entries(step).filter(
    ([name, value]) => value !== undefined && !/^(allowSubmit|timeout|partial)$/.test(name),
  );
  return JSON.stringify(entries.sort(([one], [other]) => one.localeCompare(other)));
}

export function keysOf({ call }: Page, intent?: object): string[] {
  return [call.step?.given, intent].flatMap((step) => (step ? keyOf(step) : []));
}

export function isSameStep(one: string[], other: string[]): boolean {
  return one.some((key) => other.includes(key));
}

export function beginCause(
  page: Page,
  known: Pick<Cause, 'frameId' | 'keys' | 'evidence' | 'permission' | 'leaves'>,
): Cause {
  const { causes } = historyOf(page.tab);
  const { documents } = loadOf(page.tab.id);
  const { step, allowSubmit } = page.call;
  const cause = { ...known, page, given: step?.given, allowSubmit, startedAt: Date.now(), documents, writes: [] };
  if (causes.push(cause) > STEPS_KEPT) causes.shift();
  return cause;
}

/** The step that was the latest at that moment. */
export function causeAt(tab: ClientTab, at = Date.now()): Cause | undefined {
  return historyOf(tab).causes.findLast(({ startedAt }) => startedAt <= at);
}

/** When the person last pressed a key or a button in the tab. The agent is told only once, so this keeps it. */
export function personActedAt(tab: ClientTab): number {
  const history = historyOf(tab);
  history.personAt = Math.max(history.personAt, lastUsedAt(tab) ?? 0);
  return history.personAt;
}

export function isInItsDocument({ page, documents }: Cause): boolean {
  return loadOf(page.tab.id).documents === documents;
}

/** An ambiguous commit went ahead only so that its request could be judged, so any write of its page may be that one. */
export function awaitsRequest(cause: Cause, at: number): boolean {
  const isAwaited = cause.evidence?.signal?.level === 'ambiguous' && isInItsDocument(cause);
  return isAwaited && at <= (cause.endedAt ?? at) + LATEST_WRITE_MS;
}

/** Whether the page is still answering the step: at once, or at the end of a chain of requests. */
export function isAnswering(cause: Cause, at: number): boolean {
  let until = (cause.endedAt ?? at) + AFTER_INPUT_MS;
  // A poll would keep the chain going for ever, so each address counts once.
  const seen = new Set<string>();
  for (const { startedAt, endedAt, url, type } of requestsOf(cause.page.tab.id)) {
    const path = url.split('?', 1)[0] ?? url;
    const isLink =
      /^(xmlhttprequest|script|main_frame)$/.test(type) && startedAt >= cause.startedAt && startedAt <= until;
    if (!isLink || seen.has(path)) continue;
    seen.add(path);
    if (endedAt) until = Math.max(until, endedAt + AFTER_RESPONSE_MS);
  }
  return at <= until;
}
