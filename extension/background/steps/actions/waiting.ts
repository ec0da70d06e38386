import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { loadOf } from '../../browser/loading';
import { poll, sleep } from '../../browser/time';
import { hasOpenHold } from '../../guard/holds';
import { isShown } from '../../targets/locate';
import { REPLY_RESERVE_MS } from '../settle';
import type { Action } from './action';

const WAIT_MS = 10_000;

export function waiting(forPresence: boolean): Action {
  return async (page, { target, in: container, value, timeout }) => {
    const { signal, deadline } = page.call;
    const ms = Math.min(timeout || WAIT_MS, deadline - Date.now() - 2 * REPLY_RESERVE_MS);
    if (target === undefined && value === undefined) return sleep(ms, signal).then(() => ({}));
    const isMet = async () => {
      // The page that is being left is not the one that is meant.
      if (loadOf(page.tab.id).phase === 'requested') return undefined;
      if (value !== undefined && (await page.info()).url.includes(value) !== forPresence) return undefined;
      return target === undefined || (await isShown(page, { target, in: container })) === forPresence || undefined;
    };
    // What is awaited may be the answer to a write that the guard has held since the wait began.
    const ending = async () => ((await isMet()) ? {} : hasOpenHold(page) ? { isPostponed: true } : undefined);
    const ended = await poll(ending, ms, signal);
    if (ended) return ended;
    const isLoading = loadOf(page.tab.id).phase === 'requested';
    const what = isLoading
      ? 'the next page has not answered'
      : target === undefined
        ? `"${quote(value ?? '', 80)}" is ${forPresence ? 'not' : 'still'} in the address (for text on the page, give target)`
        : `"${quote(target, 80)}" is ${forPresence ? 'not' : 'still'} there`;
    throw new PillionError(
      'timeout',
      `After ${Math.round(ms / 100) / 10} s, ${what}. Wait again, or look at the page.`,
    );
  };
}
