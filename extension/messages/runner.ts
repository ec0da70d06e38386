import type { Failure } from '#shared/protocol/errors';
import type { Locator } from '#shared/protocol/results';
import type { NodeId } from '#shared/snapshot/marks';
import type { Query } from './act';
import type { LostField, SetResult, Wanted } from './fields';
import type { FrameTerms } from './guard';

type FrameTarget = Query | { kind: 'node'; node: NodeId };

export interface RunStep {
  target: FrameTarget;
  within?: FrameTarget;
  wanted: Wanted;
}

/** What the guard in the frame must know to admit a step by itself. */
export interface RunTerms extends FrameTerms {
  origin: string;
}

export interface RunRequest {
  id: string;
  steps: RunStep[];
  terms: RunTerms;
  /** No step begins after this, as `Date.now()` counts. */
  endsAt: number;
  /** No field of this frame awaits a recheck. */
  isFirst: boolean;
}

/** A step that has begun ends in `set` or `failed`, unless the page goes first. */
export type RunEvent =
  | { kind: 'began'; offset: number; node: NodeId; locator: Locator }
  | { kind: 'set'; node: NodeId; said: SetResult }
  | { kind: 'failed'; failure: Failure };

export interface RunEnd {
  /** It stopped because a label could also be in another frame. */
  hasFrames: boolean;
  hasStartedRequest: boolean;
}

export interface RunnerApi {
  /** Sets fields in order, with a `RunEvent` as progress for each, up to the first that needs the worker. */
  runSets(params: RunRequest): RunEnd;
  haltRun(params: { id: string }): void;
  /**
   * Comes before any step that the worker does on an element. `isNamed`: the step found it by its words.
   * `hiddenTwin` tells, for plain text, of a control with the same words that is not drawn.
   */
  beginStep(params: { node: NodeId; isNamed: boolean; edits: boolean }): { locator: Locator; hiddenTwin?: string };
  /** Reads back the fields set since the last time. `overwritten` tells of other fields that lost what they held. */
  endEdits(params: { hasSet: boolean }): { lost: LostField[]; overwritten: string[] };
  /** The fields that earlier calls set, and that the page has given other values since. */
  takeDrifted(params: object): string[];
  /** The page's words against a form. `alerts` are those that do not say whether they are good or bad news. */
  pageMessages(params: object): { validation: string[]; alerts: string[] };
}
