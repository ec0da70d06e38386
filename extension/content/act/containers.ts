// `in`: the row, card, group, dialog or form that is, or most closely holds, an anchor.
import { nameOf } from '../dom/names';
import { visibleText } from '../dom/text';
import { flatClosest, flatContains, flatParent, matchesCss } from '../dom/tree';

const RECORD = 'tr, [role=row], article, fieldset, form, dialog, [role=dialog], [role=alertdialog], [role=listitem]';
const HEADING = 'h1, h2, h3, h4, h5, h6';

/** The row, form or dialog past which the search around an anchor never widens. */
export function recordAround(anchor: Element): Element | undefined {
  return flatClosest(anchor, RECORD);
}

/** The child of `parent` that `inner` is in. */
function branchOf(inner: Element, parent: Element): Element | undefined {
  return flatClosest(inner, (at) => flatParent(at) === parent);
}

/** Whether `match` belongs to the next row or card, rather than to another cell of the anchor's own. */
function isInSiblingRecord(match: Element, anchorBranch: Element, parent: Element): boolean {
  const branch = branchOf(match, parent);
  if (!branch || branch === match || matchesCss(branch, 'td, th, [role=cell], [role=gridcell]')) return false;
  // All that lies under one pointer cursor is one card.
  if (getComputedStyle(parent).cursor === 'pointer') return false;
  if (branch.localName !== anchorBranch.localName || branch.classList[0] !== anchorBranch.classList[0]) return false;
  const controlText = [...branch.querySelectorAll('button, a, label, [role=button]')]
    .map((control) => visibleText(control))
    .join('');
  return visibleText(branch).replaceAll(' ', '').length > controlText.replaceAll(' ', '').length;
}

function follows(a: Node, b: Node): boolean {
  return (b.compareDocumentPosition(a) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

/** In a flat layout a heading holds what lies between it and the next heading of its rank. */
function underHeading(heading: Element, container: Element, matches: Element[]): Element[] {
  const peers = [...container.querySelectorAll(HEADING)].filter(
    (other) => other !== heading && other.localName <= heading.localName,
  );
  if (peers.length === 0) return matches;
  const next = peers.find((other) => follows(other, heading));
  return matches.filter((match) => follows(match, heading) && (!next || follows(next, match)));
}

/** Widens from the anchor until some of `elements` are inside, but never past the anchor's own record. */
export function nearestWithin(
  anchor: Element,
  elements: Element[],
): { container: Element; inside: Element[] } | undefined {
  const heading = anchor.closest(HEADING);
  let branch: Element | undefined;
  for (let at: Element | null = anchor; at; branch = at, at = flatParent(at)) {
    const [container, from] = [at, branch];
    let inside = elements.filter((element) => flatContains(container, element));
    if (inside.length > 0) {
      if (from) inside = inside.filter((element) => !isInSiblingRecord(element, from, container));
      if (heading) inside = underHeading(heading, container, inside);
      return inside.length > 0 ? { container, inside } : undefined;
    }
    if (matchesCss(container, RECORD)) return undefined;
  }
  return undefined;
}

function headingBefore(element: Element, container: Element): Element | undefined {
  return [...container.querySelectorAll(`${HEADING}, :scope > legend`)].findLast((heading) =>
    follows(element, heading),
  );
}

/** Text around an element that tells it from others of the same name. */
export function contextOf(element: Element): string {
  const own = visibleText(element, 200) || nameOf(element);
  for (let at = flatParent(element); at; at = flatParent(at)) {
    const text =
      at.getAttribute('aria-label') ??
      visibleText(headingBefore(element, at) ?? at, 200)
        .replace(own, '')
        .trim();
    if (text.length > 2) return text;
  }
  return '';
}
