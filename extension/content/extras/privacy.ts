import { isSensitive } from '../dom/sensitive';
import { allRoots } from '../dom/tree';
import { findSensitive } from '../read/hide-sensitive';

/** A shorter value, such as one box of a code, would match all over. */
const SHORTEST_VALUE = 3;
/** Should the worker never come back, everything shows again by itself. */
const LONGEST_HIDING_MS = 50_000;
const HIDDEN = { visibility: 'hidden', opacity: 0 };

let hidings: Animation[] = [];

export function sensitiveValues(): string[] {
  return allRoots()
    .flatMap((root) => [...root.querySelectorAll('input')])
    .filter((input) => input.value.length >= SHORTEST_VALUE && isSensitive(input))
    .map(({ value }) => value);
}

/** An animation changes nothing in the page's markup. A secret in running text takes its whole element with it. */
export function hidePrivate(frames: Element[], secrets: string[]): number {
  const holders = findSensitive(secrets).flatMap((item) => {
    const node = item instanceof Range ? item.commonAncestorContainer : item;
    return node instanceof ShadowRoot ? node.host : node instanceof Element ? node : (node.parentElement ?? []);
  });
  hidings.push(...[...frames, ...holders].map((element) => element.animate([HIDDEN, HIDDEN], LONGEST_HIDING_MS)));
  return hidings.length;
}

export function showPrivate(): void {
  for (const hiding of hidings) hiding.cancel();
  hidings = [];
}
