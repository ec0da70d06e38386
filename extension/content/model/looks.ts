// The box and the styles that decide whether an element is seen. While the DOM is unchanged, an element whose looks
// read the same gives the same line, and reading them costs a fraction of working out its name and identity again.
import { labelsOf } from '../dom/labels';
import { referencedBy } from '../dom/tree';
import type { Sight } from '../dom/visibility';

/** `display`, `position`, `transform` and the like show in the box. */
const OF_INLINE = ['opacity', 'visibility', 'cursor', 'background-color'];
const OF_BLOCK = [...OF_INLINE, 'clip-path', 'filter', 'overflow-y'];
const OF_FLOAT = [...OF_BLOCK, 'clip', 'pointer-events'];
const OF_TEXT = ['-webkit-text-fill-color', 'font-size', 'text-indent', 'text-decoration-line'];
const NAMING = ['aria-label', 'title', 'placeholder'];
const MAX_PARTS = 60;
const SHOWN = { visibilityProperty: true, opacityProperty: true };

export interface Looks {
  element: Element;
  box?: DOMRect;
  style?: CSSStyleDeclaration;
  properties: string[];
  values: string[];
  /** For what is only part of a name. */
  isShown?: boolean;
}

const valuesOf = (style: CSSStyleDeclaration, properties: string[]) =>
  properties.map((property) => style.getPropertyValue(property));

export function looksOf({ element, style, display, floats }: Sight): Looks {
  const properties = floats ? OF_FLOAT : display === 'inline' ? OF_INLINE : OF_BLOCK;
  return { element, box: element.getBoundingClientRect(), style, properties, values: valuesOf(style, properties) };
}

export function looksOfText({ element, style }: Sight): Looks {
  return { element, style, properties: OF_TEXT, values: valuesOf(style, OF_TEXT) };
}

/** Of the elements that a control's name or value is made from. Nothing if they are too many, or cannot be listed. */
export function looksOfName(control: Element, isField: boolean): Looks[] | undefined {
  const namers = [...labelsOf(control), ...referencedBy(control, 'aria-labelledby')];
  // Such a field is named after whatever text is near it.
  if (isField && namers.length === 0 && !NAMING.some((name) => control.getAttribute(name)?.trim())) return undefined;
  const holders = control.firstElementChild && control.localName !== 'select' ? [control, ...namers] : namers;
  const parts = [...namers, ...holders.flatMap((holder) => [...holder.querySelectorAll(':not(svg *, option)')])];
  if (parts.length > MAX_PARTS || parts.some(({ shadowRoot, localName }) => shadowRoot || localName === 'slot'))
    return undefined;
  return parts.map((element) => ({ element, properties: [], values: [], isShown: element.checkVisibility(SHOWN) }));
}

/** With `mayShift`, they may all have moved by the same amount. */
export function stillLook(all: Looks[], mayShift: boolean): boolean {
  let shift = mayShift ? undefined : { x: 0, y: 0 };
  for (const { element, box, style, properties, values, isShown } of all) {
    if (isShown !== undefined && element.checkVisibility(SHOWN) !== isShown) return false;
    for (let index = 0; index < properties.length; index++)
      if (style?.getPropertyValue(properties[index] as string) !== values[index]) return false;
    if (!box) continue;
    const { x, y, width, height } = element.getBoundingClientRect();
    if (Math.abs(width - box.width) + Math.abs(height - box.height) > 0.5) return false;
    if (width + height === 0) continue;
    shift ??= { x: x - box.x, y: y - box.y };
    if (Math.abs(x - box.x - shift.x) + Math.abs(y - box.y - shift.y) > 0.5) return false;
  }
  return true;
}
