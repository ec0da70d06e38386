// What the content script finds out about a step's target. The rules see nothing else of the page.

export type FieldKind =
  'search' | 'text' | 'email' | 'long' | 'password' | 'current-password' | 'code' | 'card' | 'date' | 'choice' | 'file';

/** The dialog or form that holds a control, or else the little that is next to it. */
export interface Surroundings {
  kind: 'dialog' | 'form' | 'nearby';
  title: string;
  /** Without the labels of its buttons. */
  text: string;
  /** Its role, id and classes, and a form's path, as words. */
  hint: string;
  /** The drawn text of its other buttons. */
  buttons: string[];
  fields: { kind: FieldKind; filled: boolean }[];
  /** The chosen options of its selects and radio groups. */
  chosen: string[];
  hasCalendar: boolean;
  /** Of a small form that stands just before a list or a table: its fields, but for boxes to tick and radio buttons. */
  overList?: ListField[];
}

export interface ListField {
  label: string;
  /** What the page's code calls it, as words. */
  hint: string;
  kind: FieldKind;
  /** Of a select. */
  firstOption?: string;
}

/** `script`: a form with neither method nor action, which leaves the sending to its script. */
export interface Submission {
  method: 'get' | 'post' | 'script';
  url: string;
  /** The markup asks for the DELETE method. */
  deletes?: boolean;
}

export interface ControlFacts {
  /** As the notation shows it, or else `heading`, `row` or `text`. */
  role: string;
  /** Its name, and its drawn text where that differs. */
  labels: string[];
  /** Its id, classes and icon, as words. */
  hint: string;
  /** Where a link leads. */
  href?: string;
  submits?: Submission;
  /** It says that it opens a menu, a dialog or a panel. */
  opens: boolean;
  /** It names the dialog that it opens, or its label ends in an ellipsis. */
  asksFirst?: boolean;
  /** It is one of a row of tabs or a navigation bar, though it has no such role. */
  isAmongViews?: boolean;
  /** The last heading above it. */
  heading?: string;
  /** It belongs to a form that another button submits. */
  auxiliary: boolean;
  place: Surroundings;
}

/** Of a select, a box to tick or a switch. */
export interface ChangeFacts {
  /** Its name, and the value that it is to get. */
  labels: string[];
  help: string;
  /** What its markup says that a change does: submit its form, or send a write by script. */
  wiring?: 'submits' | 'writes';
}

export interface TypingFacts {
  kind: FieldKind;
  label: string;
  placeholder: string;
  /** Its description, and the short text beside it. */
  help: string;
  /** Enter picks a suggestion or adds a tag. */
  suggests: boolean;
  /** `enterkeyhint="send"`. */
  saysSend: boolean;
  /** The last heading above it. */
  heading: string;
  isCode: boolean;
  /** What Enter submits by the browser's own rule. */
  submitter?: ControlFacts;
  /** The buttons beside it. */
  buttons: ControlFacts[];
  place: Surroundings;
}

/** What the page calls a step. Nothing that was typed is in it. */
export interface StepWords {
  input: 'click' | 'submit' | 'choose' | 'tick' | 'type' | 'enter';
  /** The title of its dialog or form, or else the last heading above it. */
  heading: string;
  control: string;
  /** The chosen option. */
  value: string;
  /** The labels of the other fields in its dialog or form. */
  fields: string[];
}
