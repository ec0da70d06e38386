// Where a run of sibling elements lies. Its height changes with nearly anything that is drawn or hidden inside it.
import type { Context } from '../dom/capture/context';
import { isElement } from '../dom/tree';

const MAX_MEASURED = 8;

export interface Extent {
  /** The elements that are measured. */
  edges: Element[];
  height: number;
}

/** Nothing if the nodes are in view, or have no box that says where their content is. */
export function extentOutOfView(nodes: Node[], context: Context): Extent | undefined {
  const elements = nodes.filter(isElement);
  const stride = Math.ceil(elements.length / MAX_MEASURED);
  const edges = elements.filter((_, index) => index % stride === 0 || index === elements.length - 1);
  const boxes = edges.map((edge) => edge.getBoundingClientRect());
  const hasLooseContent = (edge: Element, index: number) =>
    boxes[index]?.height === 0 &&
    !!edge.textContent.trim() &&
    (edge.checkVisibility() || getComputedStyle(edge).display === 'contents');
  const { top, bottom } = around(boxes);
  return bottom > top && !edges.some(hasLooseContent) && isOutOfView(edges, boxes, context)
    ? { edges, height: bottom - top }
    : undefined;
}

function around(boxes: DOMRect[]): { top: number; bottom: number } {
  let [top, bottom] = [Infinity, -Infinity];
  for (const box of boxes) if (box.height > 0) [top, bottom] = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
  return { top, bottom };
}

/** Whether the run is as high as it was, and out of view. */
export function liesUndisturbed({ edges, height }: Extent, context: Context): boolean {
  const boxes = edges.map((edge) => edge.getBoundingClientRect());
  const { top, bottom } = around(boxes);
  return Math.abs(bottom - top - height) < 1 && isOutOfView(edges, boxes, context);
}

function isOutOfView(edges: Element[], boxes: DOMRect[], { view, band }: Context): boolean {
  const { top, bottom } = around(boxes);
  if (view === 'in') return false;
  if (view === 'out' || top >= band.bottom) return true;
  // What overflows an element above the view may reach into it.
  return bottom <= band.top && edges.every((edge, index) => edge.scrollHeight <= (boxes[index]?.height ?? 0) + 2);
}
