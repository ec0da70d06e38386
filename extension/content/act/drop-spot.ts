// Where to let go of something, so that it lands where the step says in any kind of sortable list.
import type { DropSide, Point } from '#messages/act';
import { isDrawn } from '../dom/drawn';
import { flatClosest, flatContains, flatParent, matchesCss } from '../dom/tree';
import { portRole } from '../quirks/diagram-ports';
import { listUnder } from './columns';

/** Shares of an item's length, from its middle. The first stays inside the part by which a folder takes things in. */
const PAST_MIDDLE = 0.18;
const NEAR_EDGE = 0.32;
const ITEM = 'li, tr, [draggable=true], [role=listitem], [role=row], [role=option], [role=treeitem], [role=tab]';

interface DropSpot {
  element: Element;
  offset?: Point;
}

/** The child of the two's common ancestor that holds `one`. */
function branchOf(one: Element, other: Element): Element | undefined {
  return flatContains(one, other) ? undefined : flatClosest(one, (at) => flatContains(flatParent(at) ?? at, other));
}

function areAlike(one: Element, other: Element): boolean {
  return one.localName === other.localName && (one.classList[0] === other.classList[0] || matchesCss(one, ITEM));
}

function itemsAround(item: Element): Element[] {
  return [...(item.parentElement?.children ?? [])].filter((other) => areAlike(other, item) && isDrawn(other));
}

/** A positive `share` goes towards the next item of the list. */
function along(item: Element, share: number): DropSpot {
  const items = itemsAround(item);
  const [first, second] = items.map((each, index) => (index < 2 ? each.getBoundingClientRect() : undefined));
  const { width, height } = item.getBoundingClientRect();
  const isRow = first && second && Math.abs(second.top - first.top) < first.height / 2;
  const offset = isRow ? { x: Math.sign(second.left - first.left) * share * width, y: 0 } : { x: 0, y: share * height };
  return { element: item, offset };
}

/** The item that holds `named`: the nearest marked as one, or else the nearest that has others like it beside it. */
function itemOf(named: Element): Element {
  return flatClosest(named, ITEM) ?? flatClosest(named, (at) => itemsAround(at).length > 1) ?? named;
}

/** Gives nothing if the dragged item is on that side of `named` already. */
export function dropSpot(dragged: Element | undefined, named: Element, side?: DropSide): DropSpot | undefined {
  const list = dragged && !side && listUnder(named, dragged);
  if (list) return { element: list };
  const [own, other] = dragged ? [branchOf(dragged, named), branchOf(named, dragged)] : [];
  // Two columns of a board are alike too, but a card is only a small part of its column.
  const isItem = (branch: Element, part: Element) =>
    matchesCss(branch, ITEM)
      ? itemOf(part) === branch
      : !branch.querySelector(ITEM) && branch.clientHeight < 4 * Math.max(part.clientHeight, 24);
  // The nodes of a diagram are alike too, but have no order, and a drop there is meant for the very spot.
  const isDiagram = other instanceof SVGElement || portRole(named) !== undefined;
  const isOneList =
    !isDiagram && dragged && own && other && areAlike(own, other) && isItem(own, dragged) && isItem(other, named);
  if (!isOneList) return side ? along(itemOf(named), side === 'after' ? NEAR_EDGE : -NEAR_EDGE) : { element: named };

  const items = itemsAround(other);
  const [from, to] = [items.indexOf(own), items.indexOf(other)];
  const direction = to > from ? 1 : -1;
  if (!side) return along(other, direction * PAST_MIDDLE);
  // Some lists go by the half that the pointer is in, and others give the dragged item the place of the one under it.
  // The far half of the item whose place is wanted means the same to both.
  const taken = (side === 'after') === direction > 0 ? other : items[to - direction];
  return taken === own ? undefined : along(taken ?? other, direction * NEAR_EDGE);
}
