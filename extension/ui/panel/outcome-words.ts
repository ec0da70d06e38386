// How a call or a write went, in a person's words.
import { hasLeft, type TimelineEntry, writesOf } from '#messages/timeline';
import type { ErrorCode } from '#shared/protocol/errors';
import { isRefused, type Write } from '#shared/protocol/results';
import type { IconName } from '../common/icons';

export interface Rating {
  tone: string;
  icon: IconName;
  label: string;
}

export const ERROR_WORDS: Record<ErrorCode, string> = {
  bad_args: 'The agent’s request made no sense.',
  not_connected: 'The link to the agent was down.',
  no_tab: 'The tab was gone.',
  not_allowed: 'A rule or flag forbids it.',
  not_found: 'It was not found.',
  ambiguous: 'Several things have that name.',
  stale_ref: 'The page had changed.',
  covered: 'Something covers it.',
  disabled: 'It is disabled.',
  rejected: 'The page did not accept it.',
  held: 'Held, because it would send something.',
  pending: 'You had not answered yet.',
  denied: 'You said no.',
  paused: 'You paused, stopped or took over.',
  dialog_open: 'A dialog of the page is open.',
  timeout: 'It took too long.',
  unknown_outcome: 'It was cut off, and may have taken effect.',
  too_large: 'It was too large.',
  unsupported: 'Pillion cannot do that here.',
};

const HALTED: ErrorCode[] = ['held', 'pending', 'paused', 'denied'];

export function rateWrite(write: Write): Rating {
  const { state, status, method } = write;
  if (!hasLeft(write))
    return { tone: 'warn', icon: 'pause', label: `${state === 'held' ? 'Held' : 'Blocked'}, not sent` };
  if (isRefused(write)) return { tone: 'bad', icon: 'cross', label: `The site answered with error ${status}` };
  if (state === 'cut_off') return { tone: 'warn', icon: 'alert', label: 'Cut off; it may have arrived' };
  if (state === 'answered') return { tone: 'good', icon: 'check', label: `The site answered ${status ?? ''}`.trim() };
  // A socket message has no answer of its own.
  if (method === 'WS') return { tone: 'good', icon: 'check', label: 'Sent on the page’s open connection' };
  return { tone: 'warn', icon: 'alert', label: 'The site has not answered' };
}

/** The worst of those that left. `validation` is what the page said against the form afterwards. */
export function rateWrites(writes: Write[], validation: string[] = []): Rating {
  if (validation.length > 0 && !writes.some(isRefused))
    return { tone: 'warn', icon: 'alert', label: 'The page reports errors' };
  const rated = (writes.some(hasLeft) ? writes.filter(hasLeft) : writes).map(rateWrite);
  const worst = rated.find(({ tone }) => tone === 'bad') ?? rated.find(({ tone }) => tone === 'warn') ?? rated[0];
  return worst ?? { tone: 'warn', icon: 'alert', label: 'No request was seen' };
}

export function rateCall(entry: TimelineEntry): Rating {
  const { end, commits, validation } = entry;
  if (!end) return { tone: 'good busy', icon: 'dot', label: 'Running' };
  const left = writesOf(entry).filter(hasLeft);
  if (left.some(isRefused)) return { tone: 'bad', icon: 'cross', label: 'Failed' };
  if (end.error && (left.length > 0 || commits.length > 0))
    return { tone: 'warn', icon: 'alert', label: 'Partly done' };
  if (end.error && HALTED.includes(end.error)) return { tone: 'warn', icon: 'pause', label: 'Halted' };
  if (end.error) return { tone: 'bad', icon: 'cross', label: 'Failed' };
  if (left.length > 0 && rateWrites(left, validation).tone === 'warn')
    return { tone: 'warn', icon: 'alert', label: 'Unconfirmed' };
  return { tone: 'good', icon: 'check', label: 'Done' };
}
