// What the page calls a step, for the guard's model.
import { parseChord } from '#shared/input/keys';
import type { StepWords } from '#shared/policy/facts';
import { nameOf } from '../dom/names';
import { matchesCss } from '../dom/tree';
import type { Step } from './commit';
import { controlFacts, typingFacts } from './facts';
import { drawnWithin, FIELD, isTicked, takesText } from './fields';
import { placeAround } from './place';

const MOST_FIELDS = 12;
/** The model reads a label as a button's, but a tab named "Send money" only shows something. */
const NAMES_VIEW = /^(tab|treeitem|row|heading)$/;

export function pressesEnter({ intent }: Step): boolean {
  if (intent.kind === 'press') return parseChord(intent.chord).key === 'Enter';
  return intent.kind === 'type' && /[\r\n]/.test(intent.text);
}

function inputOf(step: Step): StepWords['input'] {
  const { element, pressed } = step;
  const isText = takesText(element) || (step.intent.kind === 'set' && drawnWithin(element, FIELD).some(takesText));
  if (isText && step.intent.kind !== 'click') return pressesEnter(step) ? 'enter' : 'type';
  if (pressed) return pressed.submits ? 'submit' : 'click';
  if (isTicked(element) !== undefined && !matchesCss(element, '[type=radio], [role=radio]')) return 'tick';
  return step.intent.kind === 'set' || matchesCss(element, FIELD) ? 'choose' : 'click';
}

/** Nothing for a drag, or for a key that goes to the page. */
export function wordsOf(step: Step): StepWords | undefined {
  const { element, intent, pressed } = step;
  const isKey = intent.kind === 'press' || intent.kind === 'type';
  if (intent.kind === 'drag' || (isKey && !pressed && !takesText(element) && !matchesCss(element, FIELD)))
    return undefined;
  const given = inputOf(step);
  // Enter in a form stands for its button, and the field is then one among the others.
  const submitter = given === 'enter' ? typingFacts(element).submitter : undefined;
  const button = submitter?.labels.length ? submitter : given === 'enter' ? undefined : pressed;
  const input = given === 'enter' && button ? 'submit' : given;
  const control = button ?? controlFacts(element);
  const [label = ''] = control.labels;
  const { root, kind } = placeAround(element);
  const fields = drawnWithin(root, FIELD).filter((field) => input === 'submit' || field !== element);
  return {
    input,
    heading: (kind !== 'nearby' && control.place.title) || (control.heading ?? ''),
    control: NAMES_VIEW.test(control.role) ? `Show ${label}` : label,
    value: input === 'choose' && intent.kind === 'set' ? (intent.value ?? '') : '',
    fields: kind === 'nearby' && !pressed ? [] : fields.slice(0, MOST_FIELDS).map((field) => nameOf(field)),
  };
}
