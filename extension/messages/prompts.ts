// The questions that the person can be asked, and their answers.
import type { NodeId } from '#shared/snapshot/marks';

export interface ShownValue {
  label: string;
  value: string;
  /** What the field held before, if it has been changed. */
  was?: string;
}

/** What a person needs to know of a commit, as plain text. */
export interface CommitDetails {
  /** Of the frame that it happens in, or the address that it opens. */
  url: string;
  /** `Click "Pay now"` */
  action: string;
  values: ShownValue[];
  /** The dialog or row around the control. It may change while the person decides, as a countdown does. */
  context?: ShownValue;
  /** The address that gets the form. */
  destination?: string;
  /** The sum that the page shows near the control, with its label. */
  total?: ShownValue;
  /** The control, for a picture of it. */
  control?: NodeId;
  /** The request that is being held, if it was stopped at the network. */
  request?: { method: string; url: string; operation?: string; body?: string };
}

/** A control and its request, which the person has called harmless on one host. All three must match. */
export interface HarmlessWrite {
  host: string;
  /** `Refresh` */
  control: string;
  /** `POST /api/poll` */
  request: string;
}

export interface Approval extends Omit<CommitDetails, 'control'> {
  kind: 'approval';
  repeatNote?: string;
  /** The control on its page, as a data URL. */
  picture?: string;
  /** The host that "Always for this site" would trust. There is none where trust would not apply. */
  trustable?: string;
  /** Offered when the write is held only because nothing shows what it does. */
  harmless?: HarmlessWrite;
}

/** Text that was read on one site is about to go to another. */
export interface CarriedText {
  kind: 'carry';
  text: string;
  /** The address where it was read. */
  from: string;
  /** The address that it would go to. */
  url: string;
  by: 'address' | 'field';
}

export interface NewSite {
  kind: 'new-site';
  url: string;
}

export interface JobApproval {
  kind: 'job';
  url: string;
  /** In plain words. A `{{Column}}` stands for a cell. */
  steps: string[];
  columns: string[];
  rows: string[][];
  /** Each row's number in its file, by which a failure is told. */
  rowNumbers: number[];
  /** The file or flow that the job comes from. */
  source?: string;
}

/** One file outside the allowed folders. */
export interface FileAccess {
  kind: 'file';
  /** Absolute, with links resolved. */
  path: string;
  use: 'read' | 'upload' | 'save';
  bytes?: number;
  /** The page that an upload goes to. */
  url?: string;
}

export interface Question {
  kind: 'question';
  message: string;
  /** Whether the answer is an element that the person clicks. */
  point: boolean;
  tab?: { id: number; url: string };
}

export type Prompt = Approval | CarriedText | NewSite | JobApproval | FileAccess | Question;

export interface Answer {
  choice: 'yes' | 'always' | 'harmless' | 'no';
  /** What the person wrote in reply to a question. */
  text?: string;
  /** What the person pointed at, in the notation. */
  picked?: string;
}
