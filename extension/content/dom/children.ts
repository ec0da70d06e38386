// The children of an element that a person reads, in the order in which they are read.
import { flatChildren, isElement, matchesCss } from './tree';
import { type Sight, showsChild } from './visibility';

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

export const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
const MAX_LAYERS = 12;

export function readableChildren(element: Element, sight: Sight): Node[] {
  const tag = element.localName;
  if (OPAQUE.has(tag)) return tag === 'canvas' ? fallbackTables(element) : [];
  const children = flatChildren(element);
  if (children.length < 2 && tag !== 'details') return children;
  if (tag === 'details') return children.filter((child) => showsChild(element, child));
  if (isStackedUpwards(sight)) return children.reverse();
  return tag === 'div' && element.hasAttribute('aria-rowcount') ? headingsFirst(children) : children;
}

/** A grid or chart that is drawn on a canvas gives its data as a table inside it. Other fallback text is for old browsers. */
function fallbackTables(canvas: Element): Element[] {
  return [...canvas.querySelectorAll(TABLE)].filter((table) => !table.parentElement?.closest(`canvas :is(${TABLE})`));
}

/** A chat keeps its newest message first, and draws it at the bottom. */
export function isStackedUpwards(sight: Sight): boolean {
  return sight.display.endsWith('flex') && sight.style.flexDirection === 'column-reverse';
}

/** A sheet freezes its headings by drawing them in a layer of their own, after the rows. */
function headingsFirst(children: Node[]): Node[] {
  if (children.length > MAX_LAYERS) return children;
  const isHeadingLayer = (child: Node) =>
    isElement(child) &&
    !matchesCss(child, '[role=row]') &&
    !!child.querySelector('[role=columnheader]') &&
    !child.querySelector('[role=gridcell], [role=cell], td');
  return [...children.filter(isHeadingLayer), ...children.filter((child) => !isHeadingLayer(child))];
}
