// Whether a key in a text field, or on the page, is a commit. A key that presses a button is judged as its click.
import type { Keystroke } from '../input/keys';
import { isLoneIcon, judgeClick } from './clicks';
import type { TypingFacts } from './facts';
import { countFields, isSearch, isSignIn } from './places';
import { commit, HARMLESS, UNKNOWN, type Ruling } from './signals';
import { readLabel, readLabels, readProse, wordCount } from './wording';

const ENTER = 'enter|return|entrée|intro|eingabe(?:taste)?|invio|ввод|回车|回車|エンター|엔터|↵|⏎';
const ENTER_CHORD = new RegExp(
  `(?:(shift|umschalt|maj|mayús|⇧)|(ctrl|control|strg|cmd|command|alt|⌘))?[\\s+＋-]*(?<![a-z])(?:${ENTER})(?![a-z])`,
  'iu',
);
/** "Enter your message" is not about the key. */
const ENTER_AS_VERB = /\b(enter|return) (an?|the|your|text|message|some|any)\b/gi;

type Chord = 'plain' | 'shift' | 'control';

/** What a hint such as "Enter to send, Shift+Enter for a new line" says of each way to press Enter. */
function sendingChords(help: string): Map<Chord, boolean> {
  const sends = new Map<Chord, boolean>();
  for (const clause of help.replace(ENTER_AS_VERB, '').split(/[,;.·•|()、，。\n]/)) {
    const [match, shift, control] = ENTER_CHORD.exec(clause) ?? [];
    if (match === undefined) continue;
    const { has } = readProse(clause);
    const sending = has('send', 'submit', 'commit', 'save', 'prose');
    if (shift || control || sending) sends.set(shift ? 'shift' : control ? 'control' : 'plain', sending);
  }
  return sends;
}

/** A lone box with a Send button, or one that is named for messages, sends on Enter unless its hint says otherwise. */
function isComposer({ kind, label, placeholder, saysSend, buttons, place }: TypingFacts): boolean {
  if (saysSend) return true;
  if (countFields(place, 'text', 'email', 'long') > 1) return false;
  if (/\b(chat|composer|messenger|conversation)\b/.test(place.hint)) return true;
  const isNamedSo = [label, placeholder].some(
    (name) => readLabel(name).has('chat') || (wordCount(name) <= 4 && readLabel(name).has('send')),
  );
  const hasSend = buttons.some(({ labels, hint }) => readLabels(labels).has('send') || /\b(send|plane)\b/.test(hint));
  // Beside a button that says Post or Save, a text area is for paragraphs.
  if (kind === 'long' && !hasSend && buttons.some(({ labels }) => readLabels(labels).verb)) return false;
  const isPostedForm = buttons.some(({ submits }) => submits?.method === 'post');
  // In a plain form a newline is a newline. Should a script submit on it, that request is held.
  return kind === 'long' && isPostedForm
    ? false
    : hasSend || isNamedSo || (kind === 'long' && buttons.some((button) => isLoneIcon(button, buttons.length - 1)));
}

function judgeEnter(field: TypingFacts, chord: Chord): Ruling {
  const { kind, place, submitter, buttons } = field;
  if (kind === 'search') return HARMLESS;
  const hints = sendingChords([field.help, field.label, field.placeholder].join('\n'));
  if (hints.get(chord)) return commit('the hint beside the field says that this key sends');
  if (chord === 'control')
    return isSearch(place) || isSignIn(place) ? HARMLESS : commit('this chord commonly sends or runs what was typed');
  if (field.isCode) return chord === 'shift' ? commit('this chord runs the code in a notebook') : UNKNOWN;
  if (field.suggests && kind !== 'long') return UNKNOWN;
  const submitted = submitter && judgeClick(submitter);
  if (submitted?.kind === 'commit' && isComposer(field)) return commit(submitted.why);
  if (submitted && submitted.kind !== 'unknown') return submitted;
  if (kind === 'long' && chord === 'shift') return UNKNOWN;
  if (hints.get('control') || hints.get('shift')) return UNKNOWN;
  if (hints.has('shift') || isComposer(field)) return commit('Enter sends the message in a box like this');
  if (kind === 'long') return UNKNOWN;
  // Scripts commonly make Enter stand for the one button beside a field.
  const [only] = buttons;
  return only && buttons.length === 1 && place.fields.length === 1 ? judgeClick(only) : UNKNOWN;
}

/** It may as well open a dialog first, or find nothing to save. Alt+S is not one of these: it sends a mail. */
export function isSaveShortcut({ key, modifiers }: Keystroke): boolean {
  return key.toLowerCase() === 's' && (modifiers.includes('Control') || modifiers.includes('Meta'));
}

/** `field` is the focused text field, if there is one. */
export function judgeKey({ key, modifiers }: Keystroke, field: TypingFacts | undefined): Ruling {
  const isShortcut = modifiers.some((modifier) => modifier !== 'Shift');
  const chord = isShortcut ? 'control' : modifiers.length > 0 ? 'shift' : 'plain';
  if (key === 'Enter' && field) return judgeEnter(field, chord);
  if (key === 'Enter' && isShortcut) return commit('this chord commonly sends or runs what was typed');
  if (isShortcut && key.toLowerCase() === 's') return commit('this chord saves or sends');
  const deletes = key === 'Delete' || key === 'Backspace';
  if (deletes && !field) return commit('outside a text field, this key deletes what is selected');
  return UNKNOWN;
}
