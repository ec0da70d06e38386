// A page as plain data: what capture makes, and what every later stage reads.
import type { NodeId } from './marks';

export interface Control {
  id: NodeId;
  role: string;
  name: string;
  flags?: string[];
  value?: string;
  /** The labels of a native select. */
  options?: string[];
  /** Captured for searches only. */
  href?: string;
  /** It only announces a region. */
  region?: true;
}

export type Part = string | Control;

interface Placed {
  /** The same for all blocks of one of its region's repeated rows or cards. */
  item?: number;
  /** A modal keeps a person from it. */
  behind?: true;
}

/** A stretch of text and how it is set, such as `bold`. Only a diff tells of it. */
export type Formatting = [format: string, text: string];

export interface Line extends Placed {
  parts: Part[];
  /** Stays the same for as long as the line starts in the same element. */
  anchor: number;
  kind?: 'heading' | 'item' | 'row' | 'columns' | 'code' | 'alert';
  /** Of a heading, or of an item's nesting. */
  level?: number;
  /** What an ordered list draws before it: `4`, `b` or `IV`. */
  number?: string;
  inView?: true;
  formatting?: Formatting[];
}

export interface Region extends Placed {
  id: NodeId;
  /** `page`, a landmark, `dialog`, `group`, `list`, `table`, `frame`, `scroller` and the like. */
  role: string;
  name?: string;
  /** What there is to know beyond its children: how far it is scrolled, or why it cannot be read. */
  note?: string;
  /** Some of what it holds was not read, and its note says why. */
  isPartial?: true;
  /** Of a frame, whose lines know only of its own viewport. */
  outOfView?: true;
  /** Of a frame that has been read: the frame that its children are in. */
  frameId?: number;
  children: Block[];
}

export type Block = Line | Region;

export function isRegion(block: Block): block is Region {
  return 'children' in block;
}

export function isControl(part: Part): part is Control {
  return typeof part !== 'string';
}

const TOGGLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const FIELDS = new Set(
  'checkbox radio switch textbox searchbox combobox select slider spinbutton file color date time month week datetime'.split(
    ' ',
  ),
);

export function isToggle(role: string): boolean {
  return TOGGLES.has(role);
}

export function isField(role: string): boolean {
  return FIELDS.has(role);
}
