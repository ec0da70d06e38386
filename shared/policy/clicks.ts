// Whether operating a control is a commit. Neither label nor method is enough alone, so the rules weigh them in order.
import { deletes, judgeAddress, judgeLink } from './addresses';
import { type ControlFacts, commit, HARMLESS, type Place, UNKNOWN, type Verdict } from './facts';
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
import { readLabel, readLabels, type Verb, type Wording, wordCount } from './wording';

/** Their label names a value or a view, and not an action. */
const CHOOSING_ROLES =
  /^(textbox|searchbox|combobox|select|spinbutton|slider|checkbox|radio|switch|option|tab|treeitem|menuitemcheckbox|menuitemradio|file|color|date|time|datetime|month|week|heading)$/;
/** Longer than this, plain text or a clickable row is content, whatever verbs it holds. */
const MAX_ACTION_WORDS: Record<string, number> = { text: 4, clickable: 9 };
const MAX_DIALOG_CHOICES = 3;

/** Code is in English whatever the page's language, so it can tell what an unknown label does. */
const COMMITTING_CODE = /\b(delete|destroy|destructive|btn danger|send|publish|pay|buy|purchase|place order)\b/;

/** The cross on a chosen item of a multi-select. */
const CHIP = /\b(chip|multi value|tagify|choices)\b/;

const CONFIRMS = 'it confirms a dialog about deleting, paying or sending';
const SAYS: Record<Verb, string> = {
  destroy: 'its label says that it deletes or cancels',
  commit: 'its label says that it pays, publishes or commits',
  send: 'its label says that it sends',
  submit: 'its label says that it submits',
  save: 'its label says that it saves',
  write: 'it sends the fields beside it',
};

/** An icon or a number says little, so what the page's code calls the control is read instead. */
function wordingOf({ labels, hint }: ControlFacts): Wording {
  if (labels.some((label) => /\p{L}/u.test(label))) {
    const isIconName = labels.every((label) => label !== '' && hint.includes(label));
    if (!isIconName) return readLabels(labels);
  }
  const named = hint.replace(/\b(trash|bin)\b/g, 'delete').replace(/\b(paper ?plane|paper airplane)\b/g, 'send');
  const isPage = labels.some((label) => /^\d+$/.test(label)) && !/rat(e|ing)|star|vote|score|amount/.test(hint);
  if (isPage || /\bpag(er|ing|ination)\b/.test(hint)) return readLabel('page');
  const verbs =
    named.match(/\b(delete|remove|destroy|send|submit|publish|pay|buy|save|search|filter|next|prev)\b/g) ?? [];
  return readLabels([...labels, verbs.join(' ')]);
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
  if (submits && saysNothing && hasOnlyCredentials(place)) return true;
  const savesMore = verb === 'save' && countFields(place, 'text') > 0;
  return verb !== 'send' && !savesMore && submits?.method !== 'post' && isPicker(place);
}

/** "Cancel" beside an order. In a form with other buttons, it is the way out. */
function endsWhatItNames({ submits, place }: ControlFacts): boolean {
  const isAlone = place.kind === 'nearby' || place.buttons.length === 0;
  return submits?.method === 'post' && isAlone && (submits.deletes === true || deletes(submits.url));
}

/** A label that is harmless by itself, where its surroundings give it another sense. */
function judgeHarmless(label: Wording, control: ControlFacts): Verdict {
  const { submits, labels } = control;
  if (submits?.method === 'get' && judgeAddress(submits.url).kind === 'commit') return judgeAddress(submits.url);
  if (submits && label.has('signIn') && (asksForDetails(control.place) || isNewsletter(control.place)))
    return commit('it submits more than a sign-in');
  if (label.has('ends') && !label.has('search') && endsWhatItNames(control))
    return commit('what it submits deletes or cancels');
  if (!label.has('ends') || control.place.kind !== 'dialog') return HARMLESS;
  // "Reset all settings? This cannot be undone." is answered by "Reset".
  const [question = ''] = `${control.place.title}\n${control.place.text}`
    .trim()
    .toLowerCase()
    .split(/[?？؟\n]/);
  const echoes = labels.some((text) => question.includes(text.toLowerCase()));
  return echoes && consequenceOfYes(control.place) === 'grave' ? commit(CONFIRMS) : HARMLESS;
}

function judgeAnswer(label: Wording, place: Place): Verdict | undefined {
  const agrees = label.has('assent');
  if (place.kind !== 'dialog') {
    const isShortQuestion = agrees && place.fields.every(({ kind }) => kind === 'choice') && /[?？؟]/.test(place.text);
    const isWarned = (agrees || label.has('onward')) && warns(place);
    return isWarned || (isShortQuestion && consequenceOfYes(place))
      ? commit('the text beside it says what it confirms')
      : undefined;
  }
  const consequence = consequenceOfYes(place);
  const answers = consequence === 'grave' ? agrees || place.buttons.length <= MAX_DIALOG_CHOICES : agrees;
  const continues = label.has('onward') && /[?？؟]/.test(place.title + place.text);
  return consequence && (answers || continues) ? commit(CONFIRMS) : undefined;
}

export function isLoneIcon({ role, labels }: Pick<ControlFacts, 'role' | 'labels'>, otherButtons: number): boolean {
  return role === 'button' && otherButtons === 0 && !labels.some((label) => /[\p{L}\p{N}×✕]/u.test(label));
}

function judgeSubmission(label: Wording, { role, labels, hint, submits, place, auxiliary }: ControlFacts): Verdict {
  const isFilled = place.fields.some(({ kind, filled }) => filled && kind !== 'search' && kind !== 'choice');
  if (label.verb === 'write' && (submits || (isFilled && !auxiliary))) return commit(SAYS.write);
  if (!submits) {
    if (auxiliary || label.has('topic')) return UNKNOWN;
    if (COMMITTING_CODE.test(hint)) return commit("the page's code names it for deleting, paying or sending");
    const isWritten = place.fields.some(({ kind, filled }) => filled && kind === 'long');
    if (isWritten && isLoneIcon({ role, labels }, place.buttons.length))
      return commit('it is the one button of a box with a message');
    const hasCard = place.fields.some(({ kind, filled }) => filled && kind === 'card');
    return hasCard && role === 'button' ? commit('it stands beside card details') : UNKNOWN;
  }
  if (submits.method === 'post') return commit('it submits a POST form, and its label is not known to be harmless');
  const isPersonal = countFields(place, 'long', 'email', 'password', 'card', 'file') > 0;
  if (isPersonal) return commit('it submits a form with a message or personal details');
  // One box and "Go" is a look-up.
  const isLookUp = labels.length === 0 || (label.has('assent') && place.fields.length <= 1);
  return submits.method === 'script' && !isLookUp
    ? commit('it submits a form, and its label is not known to be harmless')
    : UNKNOWN;
}

export function judgeClick(control: ControlFacts): Verdict {
  const { role, labels, hint, href, submits, opens } = control;
  if (!submits && !href && CHOOSING_ROLES.test(role)) return UNKNOWN;
  const mostWords = submits || href ? undefined : MAX_ACTION_WORDS[role];
  if (mostWords && labels.length > 0 && labels.every((label) => wordCount(label) > mostWords)) return UNKNOWN;
  const label = wordingOf(control);
  if (href) {
    const link = judgeLink(label, href);
    return link.kind === 'commit' ? link : judgeLinkInDialog(label, control);
  }
  if (!submits && (opens || (label.verb === 'destroy' && CHIP.test(hint)))) return UNKNOWN;
  if (label.verb === 'destroy' || label.verb === 'commit') return commit(SAYS[label.verb]);
  if (label.harmless && !label.has('onward')) return judgeHarmless(label, control);

  const { place } = control;
  if (submits && (submits.method === 'get' ? judgeAddress(submits.url).kind === 'commit' : deletes(submits.url))) {
    return commit("its form's address says that it acts");
  }
  if ((submits || label.has('assent', 'submit')) && hasChosenAction(place))
    return commit('it applies the chosen action');
  if (isHarmlessHere(label, control)) return HARMLESS;
  const namesPrice = label.has('onward') && labels.some((text) => /\p{Sc}/u.test(text));
  if (namesPrice && countFields(place, 'card') > 0) return commit('it names a price beside card details');
  if (label.verb && label.verb !== 'write') return commit(SAYS[label.verb]);
  return judgeAnswer(label, place) ?? (label.harmless ? HARMLESS : judgeSubmission(label, control));
}

/** A confirmation's "Yes" can be a link. Its other links lead to reading matter. */
function judgeLinkInDialog(label: Wording, control: ControlFacts): Verdict {
  if (!label.has('assent') || label.harmless) return label.harmless ? HARMLESS : UNKNOWN;
  return (!isCookieBanner(control.place) && judgeAnswer(label, control.place)) || UNKNOWN;
}

export function judgeDrop({ labels, hint }: Pick<ControlFacts, 'labels' | 'hint'>): Verdict {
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
export function judgeNativeDialog(type: string, message: string): Verdict {
  if (type === 'alert' || type === 'beforeunload') return HARMLESS;
  const place: Place = {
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
