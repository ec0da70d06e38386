// Follows the timers that a call starts, and those that they start in turn.
import { hook } from './hook';

const REACTIONS = /^(click|dblclick|(mouse|pointer)(down|up)|input|change|keydown|keyup|submit)$/;
/** A call waits for a chain of timers that ends this soon after the input. */
const AWAITED_MS = 800;
/** A little past the timer, for what it starts to show itself. */
const GRACE_MS = 30;
/** For the request of a form or a link that the page has set off to reach the worker. */
const NAVIGATION_MS = 400;
/** On a busy machine a timer fires late. It is waited for this long past its time. */
const LATE_MS = 1000;
/** A chain is followed for this long after its start. */
const FOLLOWED_MS = 31_000;
/** A longer chain is a loop that polls or animates. */
const LONGEST_CHAIN = 10;
const LONGEST_AWAITED_CHAIN = 3;
/** What happens this soon after a timer is taken to follow from it. */
const EFFECT_MS = 700;
const FIRINGS_KEPT = 50;

interface Chain {
  startedAt: number;
  length: number;
  isReaction: boolean;
}

/** With each timer, the moment until which it is waited for. */
const awaited = new Map<unknown, number>();
const firings: { at: number; origin: number }[] = [];
let running: Chain | undefined;
let call: AbortSignal | undefined;

function runAsPartOf(chain: Chain, callback: () => unknown): unknown {
  if (firings.push({ at: Date.now(), origin: chain.startedAt }) > FIRINGS_KEPT) firings.shift();
  running = chain;
  const ran = new AbortController();
  if (call?.aborted) hook(window, 'setTimeout', setFollowedTimeout, ran.signal);
  try {
    return callback();
  } finally {
    // After the continuation of a promise that the timer has resolved.
    queueMicrotask(() => {
      running = undefined;
      ran.abort();
    });
  }
}

function setFollowedTimeout(proceed: (args?: unknown[]) => unknown, [callback, delay, ...rest]: unknown[]): unknown {
  const now = Date.now();
  const dueAt = now + (Number(delay) || 0);
  const isReaction = REACTIONS.test(window.event?.type ?? '');
  const chain = running ? { ...running, length: running.length + 1 } : { startedAt: now, length: 1, isReaction };
  const isFollowed = chain.length <= LONGEST_CHAIN && dueAt - chain.startedAt <= FOLLOWED_MS;
  if (typeof callback !== 'function' || !isFollowed) return proceed();
  const fire = () => {
    if (awaited.has(id)) awaited.set(id, Date.now() + GRACE_MS);
    return runAsPartOf(chain, () => Reflect.apply(callback, window, rest));
  };
  const id = proceed([fire, delay]);
  if (chain.isReaction && chain.length <= LONGEST_AWAITED_CHAIN && dueAt - chain.startedAt <= AWAITED_MS)
    awaited.set(id, dueAt + LATE_MS);
  return id;
}

/** A countdown that an input starts, such as that of an offer to undo. */
function setFollowedInterval(proceed: (args?: unknown[]) => unknown, [callback, delay, ...rest]: unknown[]): unknown {
  if (typeof callback !== 'function' || !REACTIONS.test(window.event?.type ?? '')) return proceed();
  const chain = { startedAt: Date.now(), length: 1, isReaction: false };
  const tick = () => Reflect.apply(callback, window, rest);
  return proceed([() => (Date.now() - chain.startedAt <= FOLLOWED_MS ? runAsPartOf(chain, tick) : tick()), delay]);
}

export function watchTimers(callEnded: AbortSignal): void {
  const clear = (proceed: () => unknown, [id]: unknown[]) => {
    awaited.delete(id);
    return proceed();
  };
  call = callEnded;
  awaited.clear();
  hook(window, 'setTimeout', setFollowedTimeout, callEnded);
  hook(window, 'setInterval', setFollowedInterval, callEnded);
  hook(window, 'clearTimeout', clear, callEnded);
  window.navigation?.addEventListener(
    'navigate',
    ({ destination }) => destination.sameDocument || awaited.set('navigation', Date.now() + NAVIGATION_MS),
    { signal: callEnded },
  );
}

export function hasPendingTimers(): boolean {
  return [...awaited.values()].some((until) => until > Date.now());
}

export function timerOrigin({ at }: { at: number }): number | undefined {
  return firings.findLast((firing) => firing.at <= at + GRACE_MS && at - firing.at <= EFFECT_MS)?.origin;
}
