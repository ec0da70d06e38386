/**
 * What the guard knows of one language. Each list is terms separated by commas. Where terms overlap, the longest wins.
 *
 * - `stem*` and `*ending` match part of a word. Chinese, Japanese, Korean and Thai terms always do.
 * - `~order` is also a noun: it is a verb only where the verb stands, and not before a topic or a number.
 * - `back to>` governs the words after it, in a language whose verbs come last.
 */
export interface Words {
  /** Deletes or takes away. */
  destroy: string;
  /** Pays, publishes, or binds the person in some other way. */
  commit: string;
  send: string;
  /** Submits whatever the form is for, which may be a search or a sign-in. */
  submit: string;
  save: string;
  /** Sends the fields beside it if there are any, and otherwise opens a form. */
  write: string;
  /** Says yes to the text around it. */
  assent: string;
  onward: string;
  /** Known to be harmless. A verb that it governs is only mentioned: "Back to Send". */
  browse: string;
  search: string;
  signIn: string;
  /** The link that a sign-in form has and a sign-up form has not. */
  forgot: string;
  /** Not known to be harmless, but a verb that it governs is only mentioned: "How to pay". */
  topic: string;
  /** Destroys when its object is an asset: "Cancel order". */
  ends: string;
  /** Commits when its object is an asset: "Place order". */
  completes: string;
  asset: string;
  /** A choice that stays in the page: a date, a language, a page size. */
  local: string;
  draft: string;
  bin: string;
  cookie: string;
  chat: string;
  /** Says that there is no way back, or that money will move. */
  warning: string;
  /** A warning only beside a verb: "deleted for good", but not "free forever". */
  forever: string;
  /** Says that a choice takes effect by itself. */
  instant: string;
  /** Forms of the verbs above that occur in sentences but not on buttons. */
  prose: string;
  sure: string;
  and: string;
  filler: string;
}

export interface Vocabulary extends Words {
  verb: 'first' | 'last';
}
