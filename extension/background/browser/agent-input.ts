// The debugger's input is as trusted as the person's, so only its timing tells the two apart.
import { perTab } from './watched-tabs';

const SPANS_KEPT = 200;
/** The page's clock and the worker's may differ by this much. */
const SLACK_MS = 50;

const spansOf = perTab((): { start: number; end: number }[] => []);

export async function asAgentInput<T>(tabId: number, input: () => Promise<T>): Promise<T> {
  const spans = spansOf(tabId);
  const span = { start: Date.now(), end: Number.POSITIVE_INFINITY };
  if (spans.push(span) > SPANS_KEPT) spans.shift();
  try {
    return await input();
  } finally {
    span.end = Date.now();
  }
}

export function isAgentInput(tabId: number, at: number): boolean {
  return spansOf(tabId).some(({ start, end }) => at >= start - SLACK_MS && at <= end + SLACK_MS);
}
