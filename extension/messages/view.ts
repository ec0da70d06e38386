import type { RegionDelta } from '#shared/snapshot/delta';
import type { NodeId } from '#shared/snapshot/marks';

export interface CaptureRequest {
  /** One element, in place of the whole frame. It is always read afresh. */
  scope?: NodeId;
  /** Words were given for the scope, and mean their row. */
  byText?: boolean;
  addresses?: boolean;
  /** Lets the frame use what it has kept, except for the lines with these anchors. Without it, all is read afresh. */
  reread?: number[];
  /** Of the tree that the worker holds. */
  revision?: string;
}

export interface CaptureFacts {
  /** The scope is a heading. The tree is then the whole frame, and the section starts at the line with this anchor. */
  section?: number;
  /** How many elements were read. */
  size: number;
  /** How many distinct elements have held a line, over all captures of this document. */
  met: number;
  /** Values of sensitive fields, which the page may also have written out as text. */
  secrets: string[];
}

export interface Captured extends CaptureFacts {
  /** From the tree with the revision that was given, if the frame still has that; otherwise from nothing. */
  delta: RegionDelta;
  revision?: string;
  /** The anchors of the lines that were read, unless all were. */
  read?: number[];
}

export interface ViewApi {
  /** This frame, or one element of it, as a tree. Its frames are empty regions. */
  capture(params: CaptureRequest): Captured;
  formProblems(params: { near?: NodeId }): string[];
  /** From now on, an element that gets an event of the returned type is known to have a click listener. */
  expectListeners(params: object): string;
}
