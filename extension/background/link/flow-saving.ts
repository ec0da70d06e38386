// A recorded flow goes to the relay, which is there even when no agent is.
import type { FromRelay, ToRelay } from '#shared/protocol/relay';
import { within } from '../browser/time';
import { useFlowStore } from '../person/recording';

const ANSWER_MS = 10_000;

type Saved = Extract<FromRelay, { type: 'flow-saved' }>;

/** Gives the function that takes the relay's answers. */
export function saveFlowsThrough(post: (message: ToRelay) => void, closed: AbortSignal): (saved: Saved) => void {
  const waiting: ((saved: Saved) => void)[] = [];
  useFlowStore(async (name, steps) => {
    const answered = new Promise<Saved>((resolve) => waiting.push(resolve));
    post({ type: 'save-flow', name, steps });
    const saved = await within(answered, ANSWER_MS);
    return saved ? saved.problem : 'The host did not answer. Save again in a moment.';
  }, closed);
  return (saved) => waiting.shift()?.(saved);
}
