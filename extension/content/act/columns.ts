// A column of a board is named by its title, but often takes cards only in the list below that title.
import { isDrawn } from '../dom/drawn';
import { visibleText } from '../dom/text';
import { flatClosest, flatContains, flatParent, matchesCss } from '../dom/tree';

const MAX_TITLE_PX = 96;
const MIN_LIST_PX = 20;

const lookOf = (element: Element) =>
  `${element.localName}.${element.classList[0]}.${element.getAttribute('draggable')}`;
const heightOf = (element: Element) => element.getBoundingClientRect().height;
const starts = (whole: Element, part: Element) => visibleText(whole, 200).startsWith(visibleText(part, 200));

/** The child of the two's common ancestor that holds `one`. */
function branchOf(one: Element, other: Element): Element | undefined {
  return flatContains(one, other) ? undefined : flatClosest(one, (at) => flatContains(flatParent(at) ?? at, other));
}

/** The list of cards under `title`, if that heads a column beside the column of `card`. */
export function listUnder(title: Element, card: Element): Element | undefined {
  const [from, to] = [branchOf(card, title), branchOf(title, card)];
  if (!from || !to || from.localName !== to.localName || from.classList[0] !== to.classList[0]) return undefined;
  const areSideBySide = Math.abs(from.getBoundingClientRect().top - to.getBoundingClientRect().top) < MIN_LIST_PX;
  // A title dragged to a title moves its whole column.
  if (!areSideBySide || !starts(to, title) || starts(from, card)) return undefined;

  for (
    let head: Element | null = title;
    head && head !== to && heightOf(head) <= MAX_TITLE_PX;
    head = flatParent(head)
  ) {
    const look = lookOf(head);
    // In a column without a title, the first text is a card like the dragged one.
    if (flatClosest(card, (at) => at === from || lookOf(at) === look) !== from) return undefined;
    const { bottom } = head.getBoundingClientRect();
    const [list] = [...(head.parentElement?.children ?? [])]
      .filter(
        (part) => part.getBoundingClientRect().top >= bottom - 1 && heightOf(part) >= MIN_LIST_PX && isDrawn(part),
      )
      .filter((part) => !matchesCss(part, 'button, a, input, form, p'))
      .sort((a, b) => heightOf(b) - heightOf(a));
    if (list) return list;
  }
  return undefined;
}
