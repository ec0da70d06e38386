// What a reading had to leave out, so that the reply can say so.
import { undrawnColumns } from '../dom/grid';
import type { Sight } from '../dom/visibility';
import type { Part } from './parts';

/** A scroller this empty keeps room for rows that it has yet to draw. */
const EMPTY_PX_PER_ELEMENT = 300;

export class Gaps {
  /** Closed sections, and boxes that cut text off. */
  readonly collapsed = new Set<Element>();
  /** Canvases, and SVG pictures with no text or label. */
  drawings = 0;
  undrawnColumns = false;
  undrawnRows = false;
  undrawnCode = false;
  /** How many elements were read, if time ran out. */
  stoppedAfter: number | undefined;

  /** `size` is how many elements it holds. */
  inspect(element: Element, sight: Sight, part: Part, size: number): void {
    if (part.tag === 'details' && !('open' in part.attributes)) this.collapsed.add(element);
    this.undrawnRows ||= claimsMoreRows(element, part) || (sight.scrolls && isMostlyEmpty(element, size));
    this.undrawnColumns ||= part.kind === 'table' && !!undrawnColumns(element);
  }

  notes(): string[] {
    const counted = (count: number, thing: string) => `${count} ${thing}${count === 1 ? '' : 's'}`;
    const gaps = [
      this.stoppedAfter && `all after the first ${this.stoppedAfter} elements, for lack of time; use scope`,
      this.collapsed.size && `${counted(this.collapsed.size, 'collapsed part')}; open to read`,
      this.drawings && `${counted(this.drawings, 'drawing')}; use screenshot`,
      this.undrawnRows && 'rows that a list has not drawn yet; collect gives them all',
      this.undrawnColumns && 'more columns than a grid has drawn; collect gives them all',
      this.undrawnCode && 'any lines that a code editor has not drawn; give the editor as scope, or scroll it',
    ];
    return gaps.flatMap((gap) => (gap ? `not read: ${gap}` : []));
  }
}

function claimsMoreRows(element: Element, { attributes, children }: Part): boolean {
  if (attributes['aria-rowcount']) {
    const claimed = Number(attributes['aria-rowcount']);
    return claimed < 0 || claimed > element.querySelectorAll('tr, [role=row]').length + 1;
  }
  const first = children.find((child) => typeof child !== 'string');
  return Number(first?.attributes['aria-setsize']) > children.length;
}

function isMostlyEmpty({ scrollHeight, clientHeight }: Element, size: number): boolean {
  return size > 3 && scrollHeight > 4 * clientHeight && scrollHeight > size * EMPTY_PX_PER_ELEMENT;
}
