// The page can move between aiming and clicking: a hover effect, a late image, the debugger's bar. So the press is
// checked as it arrives, and swallowed if it would land on something else.
import type { Landing } from '#messages/act';
import { hitAt } from './aim';

const EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
] as const;
/** If the worker never comes back for the result, the person's own clicks must not be judged. */
const EXPECTED_WITHIN_MS = 15_000;

let expected: { isRight: (hit: Element | null) => boolean; landing: Landing; since: number } | undefined;

function judge(event: MouseEvent): void {
  if (!expected || !event.isTrusted || performance.now() - expected.since > EXPECTED_WITHIN_MS) return;
  if (expected.landing === 'unseen') {
    expected.landing = expected.isRight(hitAt({ x: event.clientX, y: event.clientY })) ? 'pressed' : 'stray';
  } else if (expected.landing === 'pressed' && event.type === 'pointerup') {
    expected.landing = 'clicked';
  }
  if (expected.landing !== 'stray') return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function expectClick(isRight: (hit: Element | null) => boolean): void {
  expected = { isRight, landing: 'unseen', since: performance.now() };
  for (const type of EVENTS) addEventListener(type, judge, true);
}

export function takeLanding(): Landing {
  // A document that expected no click has replaced the one that got it.
  const landing = expected?.landing ?? 'clicked';
  expected = undefined;
  for (const type of EVENTS) removeEventListener(type, judge, true);
  return landing;
}
