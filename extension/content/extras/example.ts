import { mark } from '#shared/snapshot/marks';
import { quote } from '#shared/snapshot/notation';
import { describe } from '../dom/describe';
import { nodeIdOf } from '../dom/registry';

/** An element as an audit names it. A picture has no text to be known by, so it goes by its file. */
export function example(element: Element): string {
  if (!(element instanceof HTMLImageElement)) return describe(element);
  const file = element.currentSrc.startsWith('http') ? new URL(element.currentSrc).pathname.split('/').at(-1) : '';
  return `[${mark(nodeIdOf(element))} img: ${quote(element.alt || file || 'no name', 50)}]`;
}
