import type { Block, Line } from '#shared/snapshot/tree';
import type { Sight } from '../visibility';

/** Counts the rows or cards of a region as the walk meets them. */
export interface Repeats {
  count: number;
  isMember(element: Element): boolean;
}

export interface Cell {
  element: Element;
  blocks: Block[];
}

/** Run when an element's children are done, last first. */
export type Ending = () => void;

/** What an element hands down to its children during a capture. */
export interface Context {
  element: Element;
  sight: Sight;
  cursor: string;
  /** The element whose lines these are. */
  block: Element;
  /** Where it lies in relation to the viewport. Only what is partly in view needs its children measured. */
  view: 'in' | 'out' | 'partly';
  /** The part of the viewport that the scrollers around it leave. */
  band: { top: number; bottom: number };
  kind: Line['kind'];
  level: number | undefined;
  /** The text here is shown elsewhere, as a control's name. */
  muted: boolean;
  inControl: boolean;
  /** The name of the control around it. */
  within: string | undefined;
  struck: boolean;
  behind: boolean;
  repeats: Repeats | undefined;
  nth: number | undefined;
  listDepth: number;
  /** Set on a row, whose children are its cells. */
  cells: Cell[] | undefined;
  /** One of its table rows lies below the view, so those that follow need no measuring. */
  rowsHavePassed: boolean;
}
