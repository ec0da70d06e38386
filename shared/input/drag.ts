/** Sortable lists tell a drag from a click by how long the button is down before the pointer moves. */
export const HOLD_MS = 250;

const STEPS = 14;
const STRIDE = 24;
const NUDGE = 6;

interface Point {
  x: number;
  y: number;
}

/** A short move that starts the drag. */
export function nudged(from: Point, towards: Point): Point {
  const length = Math.hypot(towards.x - from.x, towards.y - from.y);
  if (length <= NUDGE) return towards;
  return { x: from.x + ((towards.x - from.x) * NUDGE) / length, y: from.y + ((towards.y - from.y) * NUDGE) / length };
}

export function shifted(point: Point, offset: Point = { x: 0, y: 0 }): Point {
  return { x: point.x + offset.x, y: point.y + offset.y };
}

/** The last leg ends with small moves on the spot, since libraries pick the drop target on the move after the one that entered it. */
export function dragPath(from: Point, to: Point, isLastLeg: boolean): Point[] {
  const steps = isLastLeg ? STEPS : Math.min(STEPS, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE) || 1);
  const along = Array.from({ length: steps }, (_, i) => ({
    x: from.x + ((to.x - from.x) * (i + 1)) / steps,
    y: from.y + ((to.y - from.y) * (i + 1)) / steps,
  }));
  return isLastLeg ? [...along, { x: to.x + 1, y: to.y }, to] : along;
}
