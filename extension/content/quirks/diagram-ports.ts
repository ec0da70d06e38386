// Diagram editors (React Flow, Drawflow, jsPlumb) mark the points where wires attach with a crosshair cursor alone.
import { cursorOf } from '../dom/clickable';
import { flatParent } from '../dom/tree';

const MAX_PORT_PX = 32;

/** Where a wire starts or ends on a node of a diagram. Unlike other parts of a control, it is operated by itself. */
export function portRole(element: Element, cursor = cursorOf(element), outerCursor?: string): 'port' | undefined {
  if (cursor !== 'crosshair' || cursor === (outerCursor ?? cursorOf(flatParent(element)))) return undefined;
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && Math.max(width, height) <= MAX_PORT_PX ? 'port' : undefined;
}

/** Which end of a wire it takes, as its classes or its wrapper's say. */
export function portName(port: Element): string {
  const classes = `${port.getAttribute('class')} ${port.parentElement?.getAttribute('class')}`;
  return /(?<![a-z])(?:input|output|source|target)(?![a-z])/.exec(classes)?.[0] ?? '';
}
