// Whether the site took a row. `done` must be true, and a row that may have arrived must never be called refused.
import type { ErrorCode } from '#shared/protocol/errors';
import { isRefused, type Write } from '#shared/protocol/results';
import type { Reaction, RowResult } from '#shared/protocol/rows';

export interface RowEnding {
  status: 'done' | 'failed' | 'unknown' | 'skipped' | 'not run';
  message: string;
  code?: ErrorCode;
  /** The site may have some of it, so it is not to be sent again. */
  mayHaveArrived?: boolean;
}

/** A gateway answers with these when it has given up on a server that may yet do the work. */
const GATEWAY_STATUSES = new Set([502, 504, 520, 522, 524]);
const INTERRUPTIONS: ErrorCode[] = ['timeout', 'unknown_outcome', 'paused', 'no_tab'];
const MESSAGES_GIVEN = 4;

const NO_REACTION: Reaction = {
  refusals: [],
  successes: [],
  alerts: [],
  oldRefusals: [],
  invalid: [],
  unsubmittable: [],
  passwords: [],
  kept: [],
  chosen: [],
};

/** A field's message is often on the page as well, and is given once. */
function sentence(...lists: string[][]): string {
  const texts = [...new Set(lists.flat())];
  const distinct = texts.filter((text) => !texts.some((other) => other !== text && other.includes(text)));
  return distinct.slice(0, MESSAGES_GIVEN).join(' · ');
}

const nameOf = ({ method, route }: Write) => `${method} ${route}`;
const refused = (message: string): RowEnding => ({ status: 'failed', code: 'rejected', message });
const unknown = (message: string): RowEnding => ({
  status: 'unknown',
  code: 'unknown_outcome',
  message,
  mayHaveArrived: true,
});

function sentWrites({ writes }: RowResult): Write[] {
  return writes.filter(({ state, isEarlier }) => !isEarlier && state !== 'held' && state !== 'blocked');
}

function byStatus(sent: Write[], { arrival }: RowResult, reaction: Reaction): RowEnding | undefined {
  const { invalid, refusals, alerts, successes, kept } = reaction;
  // A write that was tried again stands or falls with its last try.
  const latest = [...new Map(sent.map((write) => [`${nameOf(write)} ${write.operation}`, write])).values()];
  const isLost = ({ state, status = 0, method }: Write) =>
    method !== 'WS' && (state !== 'answered' || GATEWAY_STATUSES.has(status));
  const [lost, denied] = [latest.find(isLost), latest.find(isRefused)];
  // Among several writes, only the page can say which one was the row.
  const isMixed = latest.some((write) => !isLost(write) && !isRefused(write));
  const objects = invalid.length + refusals.length > 0;
  if (isMixed && !objects && (successes.length > 0 || arrival?.isRedirected)) return;
  if (lost) return unknown(`${nameOf(lost)} ${lost.status ? `answered ${lost.status}` : 'got no answer'}`);
  if (!denied) return;
  const message = sentence([`${nameOf(denied)} answered ${denied.status}`], invalid, refusals, alerts);
  const isPlain = !isMixed || objects || (kept.length > 0 && isRefused(sent.at(-1) ?? denied));
  return isPlain ? refused(message) : unknown(`${message}, and another write was accepted`);
}

function byPage({ arrival, commits }: RowResult, reaction: Reaction, hasSent: boolean): RowEnding | undefined {
  const { refusals, successes, alerts, oldRefusals, invalid, unsubmittable, passwords, kept } = reaction;
  const isStillFilled = kept.length > 0;
  if (passwords.length > 0 && successes.length === 0) return unknown('the site answered with a sign-in page');
  // The page that a search or a link leads to refuses nothing, whatever it says.
  if (!hasSent && commits === 0 && arrival) return;
  if (!hasSent && !arrival && successes.length === 0 && invalid.length + unsubmittable.length > 0) {
    return refused(sentence(invalid, unsubmittable, refusals));
  }
  // A form that a script has emptied after a success often calls its required fields invalid.
  if (!arrival && !isStillFilled && invalid.length > 0 && successes.length > 0) return;
  const faults = isStillFilled || arrival || refusals.length > 0 ? invalid : [];
  if (faults.length > 0) return refused(sentence(faults, refusals));
  if (refusals.length > 0) {
    const mayBeBanner = arrival?.isRedirected && arrival.isElsewhere && !isStillFilled;
    if (successes.length === 0 && !mayBeBanner) return refused(sentence(refusals));
    return arrival && !isStillFilled && successes.length > 0 ? undefined : unknown(sentence(successes, refusals));
  }
  if (successes.length > 0 || !isStillFilled || arrival?.isRedirected) return;
  const words = sentence(alerts, oldRefusals);
  if (alerts.length > 0 && arrival) return refused(words);
  if (words) return unknown(`the form is still filled, and the page says: ${words}`);
  if (!hasSent && commits > 0) return unknown('no request was seen, and the form is still filled');
  return arrival && hasSent ? unknown('the form came back filled, with no word that it was taken') : undefined;
}

export function judgeRow(result: RowResult): RowEnding {
  const { failure, dialog, commits, reaction = NO_REACTION } = result;
  const sent = sentWrites(result);
  const hasSent = sent.length > 0;
  const verdict = byStatus(sent, result, reaction) ?? byPage(result, reaction, hasSent);
  const mayHaveArrived = hasSent && !sent.every(isRefused);
  if (verdict) return commits > 1 && mayHaveArrived ? { ...verdict, mayHaveArrived } : verdict;
  if (dialog?.isQuestion) {
    const message = `the page asked "${dialog.message}", and no step answered. Add an accept step.`;
    return { status: 'failed', code: 'dialog_open', message, mayHaveArrived: commits > 0 && mayHaveArrived };
  }
  if (!failure && !hasSent && result.mayHaveSent && !result.reaction)
    return unknown('the page was gone before any request was seen');
  if (!failure) return { status: 'done', message: sentence(reaction.successes), mayHaveArrived: true };
  const message = `step ${failure.step + 1}: ${failure.message}`;
  if (result.mayHaveSent && failure.reachedPage && INTERRUPTIONS.includes(failure.code) && !mayHaveArrived) {
    return unknown(message);
  }
  // Writes from before the row's first click, such as a search in a list of options, are not the row.
  if (!(commits > 0 || (result.mayHaveSent && mayHaveArrived)))
    return { status: 'failed', code: failure.code, message };
  return { status: 'failed', code: failure.code, message: `sent, but then ${message}`, mayHaveArrived: true };
}
