// What an SVG says besides its text: its own label, and the labels on the marks of a chart.
import { svgTitle, tidy } from './text';

const READABLE = 'text, a, foreignObject, [role], [aria-label], [tabindex], :not(svg) > title';
/** A smaller drawing is an icon. */
const MIN_DRAWING_PX = 100;

/** Whether there is anything to read or operate inside an `svg` element. */
export function hasReadableParts(svg: Element): boolean {
  return svg.querySelector(READABLE) !== null;
}

export function drawingLabel(svg: Element): string {
  return tidy(svg.getAttribute('aria-label') ?? svgTitle(svg));
}

/** A drawing that only a screenshot shows, and that is not there to decorate. */
export function isUnlabelledDrawing(svg: Element): boolean {
  const { width, height } = svg.getBoundingClientRect();
  return (
    Math.min(width, height) >= MIN_DRAWING_PX &&
    !svg.closest('[aria-hidden=true], [role=presentation], [role=none], a, button') &&
    getComputedStyle(svg).pointerEvents !== 'none'
  );
}

/** The label of a bar, point or slice, which is often the only place where a chart gives its figures. */
export function markLabel(element: Element): string {
  if (!(element instanceof SVGGeometryElement)) return '';
  const label = drawingLabel(element);
  // The strokes of an icon may have the titles that a drawing program gave them.
  return label && (element.hasAttribute('aria-label') || /\d/.test(label)) ? label : '';
}
