// What lies around a list, nearest first: where its pager and its count of rows are to be looked for.
import { TABLE } from '../dom/children';
import { flatParent, matchesCss } from '../dom/tree';
import { sightOf } from '../dom/visibility';
import { childrenOf } from './card-lists';

const MAX_PART_ELEMENTS = 3000;

/**
 * For each ancestor of a row, the drawn elements beside the row's own branch. It leaves out other rows, and what comes
 * from the next list on, since that has a pager of its own.
 */
export function* surroundings(row: Element, isRow: (element: Element) => boolean): Generator<Element[]> {
  for (
    let branch = row, outer = flatParent(row);
    outer && branch !== document.body;
    branch = outer, outer = flatParent(outer)
  ) {
    const siblings = childrenOf(outer);
    const at = siblings.indexOf(branch);
    const isOtherList = (part: Element) =>
      !outer?.closest(TABLE) && (matchesCss(part, TABLE) || !!part.querySelector('tbody > tr + tr'));
    const near = (parts: Element[]) => {
      const others = parts.filter((part) => !isRow(part));
      const end = others.findIndex(isOtherList);
      return others.slice(0, Math.min(end < 0 ? others.length : end, 30));
    };
    const before = near(siblings.slice(0, at).reverse());
    // What lies between an earlier list and the heading of this one belongs to the earlier one.
    const title = siblings.slice(0, at).some(isOtherList)
      ? before.findIndex((part) => matchesCss(part, 'h1, h2, h3, h4'))
      : -1;
    const parts = [...near(siblings.slice(at + 1)), ...(title < 0 ? before : before.slice(0, title + 1))];
    yield parts.flatMap((part) => (matchesCss(part, 'aside, [role=complementary]') ? [] : drawnIn(part, isRow)));
  }
}

function drawnIn(top: Element, isRow: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  const pending = [top];
  for (let element = pending.pop(); element && found.length < MAX_PART_ELEMENTS; element = pending.pop()) {
    if (isRow(element) || !sightOf(element)) continue;
    found.push(element);
    if (element.localName !== 'svg' && element.localName !== 'select') pending.push(...childrenOf(element).reverse());
  }
  return found;
}
