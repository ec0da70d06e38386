// Whether operating a control is a commit. Neither label nor method is enough alone, so each rule gives a signal.
import { deletes, judgeAddress, judgeLink } from './addresses';
import type { ControlFacts, Surroundings } from './facts';
import { isListFilter } from './list-filters';
import {
  asksForDetails,
  consequenceOfYes,
  countFields,
  hasChosenAction,
  hasOnlyCredentials,
  isCookieBanner,
  isNewsletter,
  isPicker,
  isSearch,
  isSignIn,
  warns,
} from './places';
import { commit, HARMLESS, type Rule, type Ruling, reasonOf, rulingOf, strongestOf, UNKNOWN } from './signals';
import { readLabel, readLabels, type Verb, type Wording, wordCount } from './wording';
import { CART } from './words/code';

/** Their label names a value or a view, and not an action. */
const CHOOSING_ROLES =
  /^(textbox|searchbox|combobox|select|spinbutton|slider|checkbox|radio|switch|option|tab|treeitem|row|menuitemcheckbox|menuitemradio|file|color|date|time|datetime|month|week|heading)$/;
/** Longer than this, plain text or a clickable row is content, whatever verbs it holds. */
const MAX_ACTION_WORDS: Record<string, number> = { text: 4, clickable: 9 };
const MAX_DIALOG_CHOICES = 3;

/** Code is in English whatever the page's language, so it can tell what an unknown label does. */
const COMMITTING_CODE = /\b(delete|destroy|destructive|btn danger|send|publish|pay|buy|purchase|place order)\b/;

/** The cross on a chosen item of a multi-select. */
const CHIP = /\b(chip|multi value|tagify|choices)\b/;

const CONFIRMS = 'it confirms a dialog about deleting, paying or sending';
const DOES: Record<Verb, string> = {
  destroy: 'deletes or cancels',
  commit: 'commits to something',
  send: 'sends',
  submit: 'submits',
  save: 'saves',
  write: 'sends the fields beside it',
};

interface Click {
  control: ControlFacts;
  label: Wording;
}

function hasOwnWords({ labels, hint }: ControlFacts): boolean {
  const isIconName = labels.every((label) => label !== '' && hint.includes(label));
  return !isIconName && labels.some((label) => /\p{L}/u.test(label));
}

/** An icon or a number says little, so what the page's code calls the control is read instead. */
export function labelOf(control: ControlFacts): Wording {
  const { labels, hint } = control;
  if (hasOwnWords(control)) return readLabels(labels);
  const named = hint.replace(/\b(trash|bin)\b/g, 'delete').replace(/\b(paper ?plane|paper airplane)\b/g, 'send');
  const verbs =
    named.match(/\b(delete|remove|destroy|send|submit|publish|pay|buy|save|search|filter|next|prev|refresh)\b/g) ?? [];
  // Each by itself, so that a class named "search" does not make "delete" mean deleting a search.
  const wording = readLabels([...labels, ...verbs]);
  const isPage = labels.some((label) => /^\d+$/.test(label)) && !/rat(e|ing)|star|vote|score|amount/.test(hint);
  const pages = isPage || /\bpag(er|ing|ination)\b/.test(hint);
  return pages && (!wording.verb || wording.verb === 'submit') ? readLabel('page') : wording;
}

function says({ control, label }: Click): string | undefined {
  const source = hasOwnWords(control) ? 'its label' : "its icon, or its name in the page's code,";
  return label.verb && `${source} says that it ${DOES[label.verb]}`;
}

/** Places where "Submit", "Confirm" or "Accept" sends nothing that matters. */
function isHarmlessHere({ verb, has }: Wording, { labels, place, submits }: ControlFacts): boolean {
  if (verb !== 'send' && isCookieBanner(place)) return true;
  if (verb === 'write') return false;
  // A bare "Send" is many languages' word for "Submit". "Send invitations" is more, even beside a search box.
  const sendsSomething = verb === 'send' && labels.some((label) => wordCount(label) > 1);
  if (verb !== 'save' && ((isSearch(place) && !sendsSomething) || isSignIn(place))) return true;
  // A sign-up form has the same two fields, but its button says more than "Go".
  const saysNothing =
    labels.every((label) => wordCount(label) === 0) ||
    (has('assent', 'submit', 'send') && labels.every((label) => wordCount(label) === 1));
  if (submits && saysNothing && (hasOnlyCredentials(place) || (!verb && isListFilter(place)))) return true;
  const savesMore = verb === 'save' && countFields(place, 'text') > 0;
  return verb !== 'send' && !savesMore && submits?.method !== 'post' && isPicker(place);
}

/** "Reset all settings? This cannot be undone." is answered by "Reset". */
function echoesGraveQuestion({ control, label }: Click): boolean {
  if (!label.has('ends') || control.place.kind !== 'dialog') return false;
  const [question = ''] = `${control.place.title}\n${control.place.text}`
    .trim()
    .toLowerCase()
    .split(/[?？؟\n]/);
  return (
    control.labels.some((text) => question.includes(text.toLowerCase())) && consequenceOfYes(control.place) === 'grave'
  );
}

function answerReason(label: Wording, place: Surroundings): string | undefined {
  const agrees = label.has('assent');
  if (place.kind !== 'dialog') {
    const isShortQuestion = agrees && place.fields.every(({ kind }) => kind === 'choice') && /[?？؟]/.test(place.text);
    const isWarned = (agrees || label.has('onward')) && warns(place);
    return isWarned || (isShortQuestion && consequenceOfYes(place))
      ? 'the text beside it says what it confirms'
      : undefined;
  }
  const consequence = consequenceOfYes(place);
  const answers = consequence === 'grave' ? agrees || place.buttons.length <= MAX_DIALOG_CHOICES : agrees;
  const continues = label.has('onward') && /[?？؟]/.test(place.title + place.text);
  return consequence && (answers || continues) ? CONFIRMS : undefined;
}

export function isLoneIcon({ role, labels }: Pick<ControlFacts, 'role' | 'labels'>, otherButtons: number): boolean {
  return role === 'button' && otherButtons === 0 && !labels.some((label) => /[\p{L}\p{N}×✕]/u.test(label));
}

function scriptButtonReason({ control, label }: Click): string | undefined {
  const { hint, place, role, submits, auxiliary } = control;
  if (submits || auxiliary || label.harmless || label.has('topic')) return undefined;
  if (COMMITTING_CODE.test(hint)) return "the page's code names it for deleting, paying or sending";
  const has = (wanted: string) => place.fields.some(({ kind, filled }) => filled && kind === wanted);
  if (has('long') && isLoneIcon(control, place.buttons.length)) return 'it is the one button of a box with a message';
  return has('card') && role === 'button' ? 'it stands beside card details' : undefined;
}

/** A text area or an email address can be part of a look-up, which shows if the form is posted. */
function submitsDetails({ control: { submits, place }, label }: Click): boolean {
  if (!submits || label.harmless || (submits.method !== 'get' && hasOnlyCredentials(place))) return false;
  const isWritten = submits.method === 'get' && countFields(place, 'long', 'email') > 0;
  return isWritten || countFields(place, 'password', 'card', 'file') > 0;
}

/** "Submit sheet" names what it hands over, and "Submit" does not. On a form, "Send" is many languages' word for that. */
function isBareVerb({ control: { labels, submits }, label }: Click): boolean {
  return labels.every((text) => wordCount(text) <= 1) && (label.verb !== 'send' || submits !== undefined);
}

function submitButtonReason({ control, label }: Click): string | undefined {
  const { submits, labels, place } = control;
  if (!submits || label.harmless) return undefined;
  if (submits.method === 'post') return 'it submits a POST form, and its label is not known to be harmless';
  // One box and "Go" is a look-up.
  const isLookUp = labels.length === 0 || (label.has('assent') && place.fields.length <= 1);
  return submits.method === 'script' && !isLookUp
    ? 'it submits a form, and its label is not known to be harmless'
    : undefined;
}

const isPlainlyHarmless = (label: Wording) => label.harmless && !label.has('onward');

const CLICK_RULES: Rule<Click>[] = [
  {
    level: 'commits',
    applies: (click) => (click.label.verb === 'destroy' || click.label.verb === 'commit') && says(click),
  },
  {
    level: 'commits',
    applies: ({ control: { submits } }) => submits?.method === 'get' && reasonOf(judgeAddress(submits.url)),
  },
  {
    level: 'commits',
    why: 'what it submits deletes or cancels',
    applies({ control, label }) {
      const { submits } = control;
      if (submits?.method !== 'post' || !(submits.deletes || deletes(submits.url))) return false;
      // Beside the form's other buttons, "Cancel" is the way out.
      const isWayOut = isPlainlyHarmless(label) && control.place.kind !== 'nearby' && control.place.buttons.length > 0;
      return !isWayOut && !(label.has('ends') && label.has('search'));
    },
  },
  {
    level: 'commits',
    why: 'it submits more than a sign-in',
    applies: ({ control, label }) =>
      control.submits &&
      label.harmless &&
      label.has('signIn') &&
      (asksForDetails(control.place) || isNewsletter(control.place)),
  },
  { level: 'commits', why: CONFIRMS, applies: echoesGraveQuestion },
  {
    level: 'commits',
    why: 'it applies the chosen action',
    applies: ({ control, label }) =>
      !isPlainlyHarmless(label) && (control.submits || label.has('assent', 'submit')) && hasChosenAction(control.place),
  },
  { level: 'reads', applies: ({ control, label }) => isPlainlyHarmless(label) || isHarmlessHere(label, control) },
  {
    level: 'suspect',
    why: 'it names a price beside card details',
    applies: ({ control, label }) =>
      label.has('onward') &&
      control.labels.some((text) => /\p{Sc}/u.test(text)) &&
      countFields(control.place, 'card') > 0,
  },
  { level: 'suspect', applies: (click) => click.label.verb !== 'write' && !isBareVerb(click) && says(click) },
  { level: 'ambiguous', applies: (click) => click.label.verb !== 'write' && says(click) },
  { level: 'suspect', applies: ({ control, label }) => answerReason(label, control.place) },
  {
    level: 'suspect',
    why: `it ${DOES.write}`,
    applies({ control, label }) {
      if (label.verb !== 'write') return false;
      const isFilled = control.place.fields.some(
        ({ kind, filled }) => filled && kind !== 'search' && kind !== 'choice',
      );
      return control.submits !== undefined || (isFilled && !control.auxiliary);
    },
  },
  {
    level: 'suspect',
    why: 'it confirms a form that has nothing to look up',
    applies: ({ control: { submits, place }, label }) =>
      submits?.method === 'post' && !label.harmless && label.has('assent', 'submit') && place.fields.length === 0,
  },
  { level: 'suspect', applies: scriptButtonReason },
  { level: 'suspect', why: 'it submits a form with a message or personal details', applies: submitsDetails },
  { level: 'ambiguous', applies: submitButtonReason },
  { level: 'browses', applies: ({ label }) => label.harmless },
];

/** A "Delete" that says that it opens a dialog or a menu, a "Post" among tabs, and a plain icon named "archive". */
export function opensFirst(label: Wording, control: ControlFacts): boolean {
  const { opens, asksFirst, isAmongViews, labels, role } = control;
  const mayBeNoun = label.verb === 'commit' && labels.some((text) => wordCount(text) === 1);
  const isPlainIcon = role === 'clickable' && !hasOwnWords(control);
  return opens || asksFirst === true || (mayBeNoun && (isAmongViews === true || isPlainIcon));
}

/** The cross on a chip, "Remove" in a cart or in a row of an unsent form, and "Update" beside a chart's dates. */
function changesOnlyPage(label: Wording, control: ControlFacts): boolean {
  const { labels, hint, auxiliary } = control;
  if (label.verb === 'save') {
    const { fields, kind } = control.place;
    return (
      kind !== 'dialog' &&
      fields.length > 0 &&
      fields.every((field) => field.kind === 'date' || field.kind === 'search')
    );
  }
  if (label.verb !== 'destroy' || label.has('forever')) return false;
  if (CHIP.test(hint) || labels.some((text) => /\p{L}.*[×✕✖]\s*$/u.test(text))) return true;
  const { place } = control;
  if (place.kind === 'dialog' && consequenceOfYes(place) === 'grave' && place.fields.length === 0) return false;
  const isLine = auxiliary && labels.some((text) => /\b(remove|row|line)\b/i.test(text)) && !label.has('asset');
  return isLine || CART.test([...labels, hint, place.title, place.hint, control.heading].join(' '));
}

function namesValue({ role, labels }: ControlFacts): boolean {
  const mostWords = MAX_ACTION_WORDS[role] ?? Number.POSITIVE_INFINITY;
  return CHOOSING_ROLES.test(role) || (labels.length > 0 && labels.every((label) => wordCount(label) > mostWords));
}

/** `unknown` leaves it to the request that follows, if one does. */
export function judgeClick(control: ControlFacts): Ruling {
  const { href, submits } = control;
  if (!submits && !href && namesValue(control)) return UNKNOWN;
  const label = labelOf(control);
  if (href) {
    const link = judgeLink(label, href, control.labels);
    return link.kind === 'commit' ? link : judgeLinkInDialog(label, control);
  }
  if (!submits && (opensFirst(label, control) || changesOnlyPage(label, control))) return UNKNOWN;
  return rulingOf(strongestOf(CLICK_RULES, { control, label }));
}

/** A confirmation's "Yes" can be a link. Its other links lead to reading matter. */
function judgeLinkInDialog(label: Wording, control: ControlFacts): Ruling {
  if (!label.has('assent') || label.harmless) return label.harmless ? HARMLESS : UNKNOWN;
  const why = !isCookieBanner(control.place) && answerReason(label, control.place);
  return why ? commit(why) : UNKNOWN;
}

export function judgeDrop({ labels, hint }: Pick<ControlFacts, 'labels' | 'hint'>): Ruling {
  const label = readLabels([
    ...labels.filter((text) => wordCount(text) <= 8),
    hint.match(/\b(trash|delete)\b/)?.[0] ?? '',
  ]);
  if (label.verb === 'destroy' || label.has('bin')) return commit('it drops into a bin');
  return label.verb === 'commit' || label.verb === 'send'
    ? commit('the place where it drops pays, publishes or sends')
    : UNKNOWN;
}

/** For `alert`, `confirm`, `prompt` and the leave-page prompt. */
export function judgeNativeDialog(type: string, message: string): Ruling {
  if (type === 'alert' || type === 'beforeunload') return HARMLESS;
  const place: Surroundings = {
    kind: 'dialog',
    title: message,
    text: '',
    hint: '',
    buttons: ['Cancel'],
    fields: [],
    chosen: [],
    hasCalendar: false,
  };
  const isCommit =
    !isCookieBanner(place) && consequenceOfYes({ ...place, title: message.length > 400 ? message : '', text: message });
  return isCommit ? commit('the dialog asks about deleting, paying or sending') : UNKNOWN;
}
