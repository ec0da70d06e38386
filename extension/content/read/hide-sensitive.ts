// The worker paints over the boxes given here. A box can move before the picture is taken, so fields are also made
// invisible meanwhile, by an animation, which changes nothing in the page's markup.
import type { Rect } from '#messages/read';
import { maskSecrets } from '#shared/policy/mask';
import { isSensitive } from '../dom/sensitive';
import { allRoots, deepElementFromPoint, flatContains, flatParent, isElement, isText, pageRoot } from '../dom/tree';
import { rectOf } from './screen';

/** Should the worker never come back, the veil lifts by itself. */
const LONGEST_VEIL_MS = 50_000;

interface Veil {
  animations: Animation[];
  lifted: AbortController;
  /** Where things were while the browser had the viewport stretched for a picture of more than it. */
  moved: Rect[];
}

let veil: Veil | undefined;

export function hideSensitive(secrets: string[]): Rect[] {
  unveil();
  const found = findSensitive(secrets);
  const boxes = boxesOf(found);
  // The page can see an animation, so none may tell it that some text of its own is a secret.
  const animations = found
    .filter((item) => item instanceof Element)
    .filter(isSensitive)
    .map((field) => hold(field, { clipPath: 'inset(50%)' }));
  const { lifted, moved } = (veil = {
    animations: [...animations, ...holdWidth()],
    lifted: new AbortController(),
    moved: [] as Rect[],
  });
  const [left, top] = [scrollX, scrollY];
  const follow = () =>
    moved.push(...boxesOf(found).map((box) => ({ ...box, x: box.x + scrollX - left, y: box.y + scrollY - top })));
  addEventListener('resize', follow, { signal: lifted.signal });
  return boxes;
}

export function showSensitive(secrets: string[]): Rect[] {
  return [...unveil(), ...boxesOf(findSensitive(secrets))];
}

function unveil(): Rect[] {
  const { animations = [], lifted, moved = [] } = veil ?? {};
  for (const animation of animations) animation.cancel();
  lifted?.abort();
  veil = undefined;
  return moved;
}

function hold(element: Element, style: Keyframe): Animation {
  return element.animate([style, style], LONGEST_VEIL_MS);
}

/** The browser drops the scrollbar for a full-page picture, which would move all that is centred. */
function holdWidth(): Animation[] {
  const root = pageRoot();
  const { width, marginLeft } = getComputedStyle(root);
  return window === window.top && innerWidth > root.clientWidth
    ? [hold(root, { width, marginLeft, marginRight: 'auto' })]
    : [];
}

export function findSensitive(secrets: string[]): (Element | Range)[] {
  const holdsSecret = (text: string) => secrets.length > 0 && maskSecrets(text, secrets) !== text;
  return allRoots().flatMap((root) => [
    ...[...root.querySelectorAll('input, textarea, select, [contenteditable]')].filter((field) => {
      const value = 'value' in field ? String(field.value) : field.textContent;
      return value !== '' && (isSensitive(field) || ('value' in field && holdsSecret(value)));
    }),
    ...(secrets.length > 0 ? secretRanges(root, holdsSecret) : []),
  ]);
}

/** Markup may split a secret, so the search narrows from the whole text down to the least that still holds one. */
function secretRanges(root: Node, holdsSecret: (text: string) => boolean): Range[] {
  const ranges: Range[] = [];
  const pending = [...root.childNodes];
  const holds = (node: Node) => (isText(node) || isElement(node)) && holdsSecret(node.textContent);
  const around = (nodes: Node[]) => {
    const range = new Range();
    range.setStartBefore(nodes[0] ?? root);
    range.setEndAfter(nodes.at(-1) ?? root);
    return range;
  };
  for (const node of pending) {
    if (!holds(node)) continue;
    if (isText(node)) {
      ranges.push(around([node]));
      continue;
    }
    const runs: Node[][] = [[]];
    for (const child of node.childNodes) {
      if (holds(child)) {
        pending.push(child);
        runs.push([]);
      } else runs.at(-1)?.push(child);
    }
    for (const run of runs) if (holdsSecret(run.map((child) => child.textContent).join(''))) ranges.push(around(run));
  }
  return ranges;
}

function boxesOf(items: (Element | Range)[]): Rect[] {
  return items.flatMap((item) =>
    item instanceof Element && isSensitive(item) && isUnderCover(item) ? [] : [...item.getClientRects()].map(rectOf),
  );
}

/** Painting over a field that lies under a dialog would hide the dialog. The veil is enough there. */
function isUnderCover(field: Element): boolean {
  const { x, y, width, height } = field.getBoundingClientRect();
  const hit = deepElementFromPoint(x + width / 2, y + height / 2);
  return (
    !!hit &&
    !flatContains(flatParent(field) ?? field, hit) &&
    !flatContains(hit, field) &&
    !!hit.closest('dialog, [role*=dialog]')
  );
}
