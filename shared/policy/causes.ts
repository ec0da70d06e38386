// What a step that was let through says of the writes that follow it.
import { onlyBrowses } from './changes';
import { judgeClick, labelOf, opensFirst } from './clicks';
import type { ControlFacts, Surroundings, TypingFacts } from './facts';
import { confirmsSomething, countFields, hasOnlyCredentials, isCookieBanner, isSearch, isSignIn } from './places';
import type { StepEvidence } from './requests';
import { type Rule, strongestOf } from './signals';
import { readLabel, readLabels, type Verb, type Wording, wordCount } from './wording';

const isGrave = (verb: Verb | undefined) => verb === 'destroy' || verb === 'commit' || verb === 'send';
const namesPrice = (labels: string[]) => labels.some((label) => /\p{Sc}/u.test(label));
const isWritten = ({ fields }: Surroundings) => fields.some(({ kind, filled }) => filled && kind === 'long');
const isSignInOrBanner = (place: Surroundings) => isSignIn(place) || hasOnlyCredentials(place) || isCookieBanner(place);

const VIEW =
  /\b(details|history|summary|overview|info|information|settings|options|help|faq)$|^(open|manage) (?!an? |new )/i;
const TWO_SENSES = /^(pause|skip|keep|hide|convert|copy to|undo|unlock|verify|check[ -](in|out))\b/i;

interface Press {
  control: ControlFacts;
  label: Wording;
  isDouble: boolean;
}

/** "Details", "Order history", "12 comments". */
function namesView({ control, label }: Press): boolean {
  if (label.verb || label.has('ends', 'completes', 'assent')) return false;
  const words = Math.max(0, ...control.labels.map(wordCount));
  const isCount = control.labels.some((text) => /^\d[\d.,k]*\s+\p{L}+$|^[\p{L} ]+\(\d+\)$/u.test(text));
  const isTopic =
    words === 1 ? label.has('topic', 'local') && !label.has('asset') : control.labels.some((text) => VIEW.test(text));
  return words <= 4 && (isCount || isTopic) && !control.labels.some((text) => /^(choose|select)$/i.test(text));
}

/** "Close", "Skip" and "Reset" mostly change only the page, but beside a record they may act on it. */
function mayActOnRecord({ control, label }: Press): boolean {
  const hasTwoSenses = label.has('ends') || control.labels.some((text) => TWO_SENSES.test(text));
  return hasTwoSenses && !label.has('search', 'local', 'cookie', 'topic') && !isSearch(control.place);
}

const PRESS_RULES: Rule<Press>[] = [
  {
    level: 'suspect',
    why: 'its label speaks of deleting, paying or sending',
    applies({ control, label }) {
      if (control.role === 'option') return label.verb === 'destroy';
      return isGrave(label.verb) && control.role !== 'tab' && opensFirst(label, control);
    },
  },
  {
    level: 'suspect',
    why: 'it goes on beside card details',
    applies: ({ control, label }) =>
      label.has('onward') &&
      !label.has('browse') &&
      control.place.fields.some(({ kind, filled }) => filled && kind === 'card'),
  },
  {
    level: 'private',
    applies({ control, label }) {
      if (namesPrice(control.labels) || (control.href && !label.harmless)) return false;
      if (label.harmless && label.has('draft', 'cookie')) return true;
      const isWizard = label.has('onward') && control.place.fields.length > 0 && !confirmsSomething(control.place);
      return (
        (label.harmless && isWizard) || (judgeClick(control).kind === 'harmless' && isSignInOrBanner(control.place))
      );
    },
  },
  {
    level: 'browses',
    applies(press) {
      const { control, label, isDouble } = press;
      if (
        /^(tab|treeitem|row|heading|textbox|searchbox|combobox|select)$/.test(control.role) ||
        control.opens ||
        isDouble
      )
        return true;
      if (control.href) return !label.verb && !label.has('ends', 'assent');
      if (label.has('onward') && confirmsSomething(control.place) && control.place.fields.length === 0) return false;
      return (
        (judgeClick(control).kind === 'harmless' && !mayActOnRecord(press)) ||
        namesView(press) ||
        (!label.verb && isSearch(control.place))
      );
    },
  },
];

export function evidenceOfPress(control: ControlFacts, isDouble = false): StepEvidence {
  const label = labelOf(control);
  const signal = strongestOf(PRESS_RULES, { control, label, isDouble });
  const handsOver = label.verb === 'write' || label.has('onward') || namesPrice(control.labels);
  return { signal, offers: handsOver || (signal?.level !== 'browses' && isWritten(control.place)) };
}

interface Change {
  field: ControlFacts;
  /** Of a text field. */
  typing?: TypingFacts;
  chosen?: string;
  pressesEnter: boolean;
}

const CHANGE_RULES: Rule<Change>[] = [
  {
    level: 'suspect',
    why: 'the chosen option speaks of deleting, paying or sending',
    applies({ chosen = '', field }) {
      const { verb } = readLabel(chosen);
      return verb === 'destroy' || (isGrave(verb) && field.role === 'button');
    },
  },
  {
    level: 'suspect',
    why: 'Enter stands for the button beside the field',
    // In a form, a script takes Enter so that it does not stand for the button.
    applies: ({ typing, pressesEnter, field }) =>
      pressesEnter &&
      typing?.kind !== 'long' &&
      typing?.kind !== 'search' &&
      field.place.kind !== 'form' &&
      typing?.buttons.some(({ labels }) => isGrave(readLabels(labels).verb)),
  },
  {
    level: 'suspect',
    why: 'the code confirms what the text beside it says',
    applies: ({ typing }) =>
      typing?.kind === 'code' &&
      confirmsSomething({ ...typing.place, title: `${typing.place.title}\n${typing.heading}` }),
  },
  {
    level: 'private',
    applies: ({ field, typing }) =>
      isSignInOrBanner(field.place) || (typing?.kind === 'code' && readLabel(typing.heading).has('signIn')),
  },
  {
    level: 'browses',
    applies({ field, typing, pressesEnter }) {
      if (typing?.kind === 'search' || (typing && field.role === 'combobox')) return true;
      // "Show my profile" on a switch is a setting, though it begins like a view.
      if (onlyBrowses(field)) return field.role !== 'switch' || isSearch(field.place);
      // Its form is sent by a button, so until then a request looks something up or checks the value.
      const isSwitch = field.role === 'switch' || countFields(field.place, 'file') > 0;
      return field.auxiliary && !pressesEnter && !isSwitch;
    },
  },
];

export function evidenceOfChange(change: Change): StepEvidence {
  const signal = strongestOf(CHANGE_RULES, change);
  return { signal, offers: change.pressesEnter && signal?.level !== 'browses', changesValue: true };
}
