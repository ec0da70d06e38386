import type { Block, Line } from '#shared/snapshot/tree';
import type { Sight } from '../visibility';

/** Counts the rows or cards of a region as the walk meets them. */
export interface Repeats {
  count: number;
  /** The tag and class of its members, if nothing else marks them out. */
  look?: string;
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
  emphasis: string | undefined;
  behind: boolean;
  repeats: Repeats | undefined;
  /** The anchor of the row or card that it is part of. */
  item: number | undefined;
  listDepth: number;
  regionDepth: number;
  /** Its lines may be joined into the line of a table's row. */
  inCell: boolean;
  /** When it, or anything around it, last changed in a way that may restyle all that it holds. */
  restyledAt: number;
  /** Set on a row, whose children are its cells. */
  cells: Cell[] | undefined;
  /** One of its table rows lies below the view, so those that follow need no measuring. */
  rowsHavePassed: boolean;
}

/** An element whose children are being read. */
export interface Level {
  children: Node[];
  next: number;
  context: Context;
  endings: Ending[];
  depth: number;
  /** How many elements had been read before its first child. */
  elementsBefore: number;
  /** Its context in a form that can be compared with that of an earlier walk, once that has been asked for. */
  handedDown?: string;
}

/** How far a walk has come. */
export interface Progress {
  elements: number;
  characters: number;
  hasStopped: boolean;
  notedClips: Set<Element>;
  hasRoomFor(more: { elements: number; characters: number }): boolean;
}
