// Input has two implementations. Real input goes through the debugger; in-page input stands in for it when it must.
import type { Click, Point } from '#messages/act';
import type { Keystroke } from '#shared/input/keys';
import type { NodeId } from '#shared/snapshot/marks';

export const PLAIN_CLICK: Click = { button: 'left', count: 1, modifiers: [] };

/** An element, or a `point` on it in its frame's viewport. */
export interface Spot {
  node: NodeId;
  point?: Point;
  /** How far from the element's middle to go. */
  offset?: Point;
}

export interface Input {
  hover(spot: Spot): Promise<void>;
  click(spot: Spot, click: Click): Promise<void>;
  /** Presses at `from`, passes through the `stops`, and lets go at the last. */
  drag(from: Spot, stops: Spot[]): Promise<void>;
  /** Gives false if this kind of input has no wheel. */
  wheel(spot: Spot, delta: Point): Promise<boolean>;
  /** `forText`: the key is withheld, which gives false, unless something that takes text has the focus. */
  press(frameId: number, stroke: Keystroke, forText?: boolean): Promise<boolean>;
  insert(frameId: number, text: string): Promise<void>;
}

/** The part of input that sends nothing by itself, and so needs no guard. */
export type Pointing = Pick<Input, 'hover' | 'wheel'>;
