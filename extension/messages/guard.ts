import type { StepWords } from '#shared/policy/facts';
import type { StepEvidence } from '#shared/policy/requests';
import type { NodeId } from '#shared/snapshot/marks';
import type { HookedWrite, WriteFate } from './page-world';
import type { CommitDetails } from './prompts';

/** A step on an element. For keys, `node` is the element that has the focus. */
export type PageIntent =
  | { kind: 'click'; node: NodeId; partial: boolean; button?: 'left' | 'right'; count?: number }
  | { kind: 'press'; chord: string; node?: NodeId; partial: boolean }
  | { kind: 'type'; text: string; node?: NodeId; partial: boolean }
  | {
      kind: 'set';
      node: NodeId;
      partial: boolean;
      value?: string;
      values?: string[];
      markdown?: string;
      files?: string[];
    }
  | { kind: 'drag'; node: NodeId; to: NodeId; partial: boolean };

export type Intent =
  | PageIntent
  | { kind: 'accept'; dialog: { type: string; message: string } }
  | { kind: 'navigate'; url: string }
  | { kind: 'history'; move: 'back' | 'forward' | 'reload' }
  | { kind: 'declared'; action: string };

/** A step that sends, publishes, pays, deletes or submits. */
export interface Commit extends CommitDetails {
  /** For the agent, in the notation. */
  subject: string;
  why: string;
  /** All the values in full, the masked ones too. It is only ever hashed. */
  contents: string;
}

/** What the guard in a frame must know of the mode. */
export interface FrameTerms {
  /** Nothing that the step sends will be held. */
  isOpen: boolean;
  /** What the frame must keep back by itself, since the debugger cannot. */
  hooks: 'none' | 'forms' | 'all';
  /** A step that is only an ambiguous commit goes ahead, and its request is judged. */
  awaitsRequest?: boolean;
}

export interface Inspection {
  url: string;
  commit?: Commit;
  /** The commit is ambiguous, and could be left to its request. */
  ambiguous?: { words: StepWords; isGet: boolean };
  /** Where its link or form leads. */
  leadsTo?: string;
  /** It submits by POST, commit or not. */
  posts?: boolean;
  evidence?: StepEvidence;
}

/** `at` picks the step that was the frame's latest at that moment. */
export interface GuardApi {
  /** Judges a step. Unless it is a commit, the frame remembers it for the questions below. */
  inspectStep(params: { intent: PageIntent; terms: FrameTerms }): Inspection;
  timerOrigin(params: { at: number }): number | undefined;
  stepEvidence(params: { at: number; submitsForm: boolean }): StepEvidence | undefined;
  describeStep(params: { at: number }): { commit: Commit; intent: PageIntent } | undefined;
  /** Puts the step's field back as it was, and `redoStep` as the step left it. */
  undoStep(params: { at: number }): void;
  redoStep(params: { at: number }): void;
  /** Says whether the write could still go. */
  settleWrite(params: { id: number; fate: WriteFate }): boolean;
  /** Says whether the frame knew what to send. */
  repeatNavigation(params: { method: string; url: string }): boolean;
  frameOrigin(params: object): string;
}

export interface GuardEvents {
  writeHooked(params: HookedWrite): WriteFate;
}
