// An anchor is a number for the element that a line starts in. It finds the same line in a later capture.

const anchors = new WeakMap<Element, number>();
let lastAnchor = 0;

export function anchorOf(element: Element): number {
  let anchor = anchors.get(element);
  if (!anchor) anchors.set(element, (anchor = ++lastAnchor));
  return anchor;
}

export function anchorCount(): number {
  return lastAnchor;
}
