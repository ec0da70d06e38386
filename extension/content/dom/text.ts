import { concealsText } from './concealment';
import { isInline, isSeen, type Sight, showsChild, sightOf, sightWithin } from './visibility';
import { flatChildren, isElement, isText } from './tree';

/** Their children are a value, or a fallback that is not drawn. */
export const OPAQUE = new Set([
  'select',
  'textarea',
  'iframe',
  'frame',
  'canvas',
  'video',
  'audio',
  'object',
  'progress',
  'meter',
]);

export function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Whether text directly in an element with this sight can be read. */
export function drawsText(sight: Sight): boolean {
  return isSeen(sight) && !(sight.concealsText ??= concealsText(sight.style));
}

/** The drawn text on one line, without the values of fields. */
export function visibleText(element: Element, limit = Infinity): string {
  const top = sightOf(element);
  if (!top) return '';
  let text = '';
  const pending: ([Node, Sight] | ' ')[] = [];
  const enter = (parent: Element, sight: Sight) => {
    if (OPAQUE.has(parent.localName)) return;
    for (const child of flatChildren(parent).reverse()) if (showsChild(parent, child)) pending.push([child, sight]);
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
  return text.slice(0, limit).trim().toWellFormed();
}

export function svgTitle(element: Element): string {
  const first = element.firstElementChild;
  return first instanceof SVGTitleElement ? tidy(first.textContent) : '';
}
