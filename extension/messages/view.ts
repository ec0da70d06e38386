import type { NodeId } from '#shared/snapshot/marks';
import type { Region } from '#shared/snapshot/tree';

export interface Captured {
  root: Region;
  /** The scope is a heading. `root` is then the whole frame, and the section starts at the line with this anchor. */
  section?: number;
  /** How many elements were read. */
  size: number;
  /** How many distinct elements have held a line, over all captures of this document. */
  met: number;
  /** Values of sensitive fields, which the page may also have written out as text. */
  secrets: string[];
}

export interface ViewApi {
  /** This frame, or one element of it, as a tree. Its frames are empty regions. `byText`: words were given for the scope, and mean their row. */
  capture(params: { scope?: NodeId; byText?: boolean; addresses?: boolean }): Captured;
  formProblems(params: { near?: NodeId }): string[];
  /** From now on, an element that gets an event of the returned type is known to have a click listener. */
  expectListeners(params: object): string;
}
