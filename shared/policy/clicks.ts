// Whether operating a control is a commit. Neither label nor method is enough alone, so the rules weigh them in order.
import { judgeAddress, judgeLink } from './addresses';
import { type ControlFacts, commit, HARMLESS, type Place, UNKNOWN, type Verdict } from './facts';
import {
  consequenceOfYes,
  countFields,
  hasBulkAction,
  isCookieBanner,
  isPicker,
  isSearch,
  isSignIn,
  warns,
} from './places';
import { readLabel, readLabels, type Verb, type Wording, wordCount } from './wording';

/** Their label names a value or a view, and not an action. */
const CHOOSING_ROLES =
  /^(textbox|searchbox|combobox|select|spinbutton|slider|checkbox|radio|switch|option|tab|treeitem|menuitemcheckbox|menuitemradio|file|color|date|time|datetime|month|week|heading)$/;
/** Plain text that is longer than this is content, whatever verbs it holds. */
const MAX_TEXT_BUTTON_WORDS = 4;
const MAX_DIALOG_CHOICES = 3;

/** Code is in English whatever the page's language, so it can tell what an unknown label does. */
const COMMITTING_CODE = /\b(delete|destroy|destructive|danger|send|publish|pay|buy|purchase|place order)\b/;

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
function isHarmlessHere(label: Wording, { place, submits }: ControlFacts): boolean {
  if (isCookieBanner(place)) return true;
  if (label.verb === 'save' || label.verb === 'write') return false;
  if (isSearch(place) || isSignIn(place)) return true;
  return label.verb !== 'send' && submits?.method !== 'post' && isPicker(place);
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
  return consequence && (answers || continues)
    ? commit('it confirms a dialog about deleting, paying or sending')
    : undefined;
}

function judgeSubmission(label: Wording, { role, hint, submits, place, auxiliary }: ControlFacts): Verdict {
  const isFilled = place.fields.some(({ kind, filled }) => filled && kind !== 'search' && kind !== 'choice');
  if (label.verb === 'write' && (submits || (isFilled && !auxiliary))) return commit(SAYS.write);
  if (!submits) {
    if (auxiliary || label.has('topic')) return UNKNOWN;
    if (COMMITTING_CODE.test(hint)) return commit("the page's code names it for deleting, paying or sending");
    const hasCard = place.fields.some(({ kind, filled }) => filled && kind === 'card');
    return hasCard && role === 'button' ? commit('it stands beside card details') : UNKNOWN;
  }
  if (submits.method === 'post') return commit('it submits a POST form, and its label is not known to be harmless');
  const isPersonal = countFields(place, 'long', 'email', 'password', 'card', 'file') > 0;
  return isPersonal ? commit('it submits a form with a message or personal details') : UNKNOWN;
}

/** For a field: whether a submit that follows its change only sorts, filters or signs in. */
export function judgeChange({ labels, hint, place }: Pick<ControlFacts, 'labels' | 'hint' | 'place'>): Verdict {
  const label = readLabels(labels);
  const names =
    label.has('search') || /\b(sort|order by|orderby|filter|per page|page size|lang|locale|currency)\b/.test(hint);
  if (names && !label.verb) return HARMLESS;
  const showsMore = label.harmless && place.fields.length <= 1;
  const isAlone = label.has('local') && place.fields.length <= 1 && !label.has('asset');
  return showsMore || isAlone || isSearch(place) || isSignIn(place) || isCookieBanner(place) ? HARMLESS : UNKNOWN;
}

export function judgeClick(control: ControlFacts): Verdict {
  const { role, labels, href, submits, opens } = control;
  if (!submits && !href && CHOOSING_ROLES.test(role)) return judgeChange(control);
  if (role === 'text' && labels.every((label) => wordCount(label) > MAX_TEXT_BUTTON_WORDS)) return UNKNOWN;
  const label = wordingOf(control);
  if (href) {
    const link = judgeLink(label, href);
    if (link.kind === 'commit') return link;
    if (role === 'link') return judgeLinkInDialog(label, control);
  }
  if (opens && !submits) return UNKNOWN;
  if (label.verb === 'destroy' || label.verb === 'commit') return commit(SAYS[label.verb]);
  if (label.harmless && !label.has('onward')) return submits?.method === 'get' ? judgeAddress(submits.url) : HARMLESS;

  const address = submits && judgeAddress(submits.url);
  if (
    address?.kind === 'commit' &&
    (submits?.method === 'get' || !label.harmless || /delet|destroy|remov/.test(address.why))
  ) {
    return address;
  }
  const { place } = control;
  if ((submits || label.has('assent', 'submit')) && !label.harmless && hasBulkAction(place)) {
    return commit('it applies the chosen action');
  }
  if (isHarmlessHere(label, control)) return HARMLESS;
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
