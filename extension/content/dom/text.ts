import { readableChildren } from './children';
import { concealsText, isInlineConcealed } from './concealment';
import { blendsIn, isCovered } from './paint';
import { isInline, isSeen, type Sight, sightOf, sightWithin, unclipped } from './visibility';
import { isElement, isText } from './tree';

/** They only steer the layout of right-to-left text, and would keep a name from matching what an agent types. */
const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

export function tidy(text: string): string {
  return text.replace(DIRECTION_MARKS, '').replace(/\s+/g, ' ').trim();
}

/** Whether text directly in an element with this sight can be read. */
export function drawsText(sight: Sight): boolean {
  return isSeen(sight) && !isTextConcealed(sight);
}

/** Whether its text could not be read even with the element in full view. */
export function isTextConcealed(sight: Sight): boolean {
  if (sight.concealsText !== undefined) return sight.concealsText;
  const { element, style, display } = sight;
  const ink = style.webkitTextFillColor;
  sight.concealsText =
    (concealsText(style, ink) && !isFilledByAncestor(sight)) ||
    (display === 'inline' && isInlineConcealed(element, style)) ||
    blendsIn(sight, ink) ||
    isCovered(sight);
  return sight.concealsText;
}

/** A gradient that is clipped to text shows through the clear letters of all that it holds. */
function isFilledByAncestor({ parent }: Sight): boolean {
  return [parent, parent?.parent, parent?.parent?.parent].some((above) => above?.style.backgroundClip.includes('text'));
}

/** The drawn text on one line, without the values of fields. */
export function visibleText(element: Element, limit = Infinity): string {
  const sight = sightOf(element);
  return sight ? textUnder(element, sight, limit) : '';
}

/** The same for a cell that may lie outside its grid's window, from where scrolling would bring it. */
export function unclippedText(element: Element): string {
  const sight = sightOf(element);
  return sight ? textUnder(element, sight.clippedBy || sight.clip ? unclipped(sight) : sight, Infinity) : '';
}

function textUnder(element: Element, top: Sight, limit: number): string {
  let text = '';
  const pending: ([Node, Sight] | ' ')[] = [];
  const enter = (parent: Element, sight: Sight) => {
    for (const child of readableChildren(parent, sight).reverse()) pending.push([child, sight]);
  };
  const append = (more: string) => {
    text += text === '' || text.endsWith(' ') ? more.trimStart() : more;
  };
  enter(element, top);
  for (let next = pending.pop(); next && text.length <= limit; next = pending.pop()) {
    if (next === ' ') {
      append(' ');
      continue;
    }
    const [node, outer] = next;
    if (isText(node) && drawsText(outer)) append(node.data.replace(/\s+/g, ' '));
    const sight = isElement(node) && sightWithin(node, outer);
    if (!sight) continue;
    if (!isInline(sight) || node.localName === 'br') {
      append(' ');
      pending.push(' ');
    }
    enter(node, sight);
  }
  return text.slice(0, limit).replace(DIRECTION_MARKS, '').trim().toWellFormed();
}

export function svgTitle(element: Element): string {
  const first = element.firstElementChild;
  return first instanceof SVGTitleElement ? tidy(first.textContent) : '';
}
