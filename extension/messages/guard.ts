import type { NodeId } from '#shared/snapshot/marks';
import type { CommitDetails } from './prompts';

/** A step on an element. For keys, `node` is the element that has the focus. */
export type PageIntent =
  | { kind: 'click'; node: NodeId; partial: boolean; button?: 'left' | 'right'; count?: number }
  | { kind: 'press'; chord: string; node?: NodeId; partial: boolean }
  | { kind: 'type'; text: string; node?: NodeId; partial: boolean }
  | { kind: 'set'; node: NodeId; partial: boolean; value?: string; values?: string[]; files?: string[] }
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

/** Which submits by the page's own script are stopped. */
export type Trap = 'none' | 'commits' | 'writes';

export interface Inspection {
  url: string;
  commit?: Commit;
  /** The step was done before, and only its submit was stopped: `releaseSubmit` completes it. */
  resumes?: boolean;
  /** Where its link or form leads. */
  leadsTo?: string;
  /** It submits by POST, commit or not. */
  posts?: boolean;
  /** How a submit by script stands: `possible` in any form, `likely` in one that has no button. */
  submit?: 'possible' | 'likely';
  /** The trap needs hooks in the page's own world, which are to speak on this channel. */
  hooks?: string;
}

export interface GuardApi {
  /** Judges a step. Unless it is a commit, sets the trap for it. */
  inspectStep(params: { intent: PageIntent; trap: Trap }): Inspection;
  /** Gives the submit that the trap has stopped, if any. The trap stays a while for a late one. */
  endStep(params: object): Commit | undefined;
  /** Ends a step whose call cannot wait for the answer. */
  abandonStep(params: object): void;
  /** The stopped submit, with the values that it would send now. */
  stoppedSubmit(params: object): Commit | undefined;
  releaseSubmit(params: object): void;
  removeTrap(params: object): void;
  frameOrigin(params: object): string;
}

export interface GuardEvents {
  /** The trap has stopped a submit after its step had ended. */
  lateSubmitStopped(params: { subject: string }): void;
}
