// Describes a commit: what is done, and the values that go with it.
import type { Commit, PageIntent } from '#messages/guard';
import type { ShownValue } from '#messages/prompts';
import { onlyClocksMoved } from '#shared/policy/clocks';
import type { ControlFacts } from '#shared/policy/facts';
import { MASK, maskSecrets } from '#shared/policy/mask';
import { homeOf, withoutMarks } from '#shared/snapshot/marks';
import { describe } from '../dom/describe';
import { FIELD } from '../dom/field-kinds';
import { elementOf, nodeIdOf } from '../dom/registry';
import { piecesOf, rowOf } from '../dom/rows';
import { isSensitive } from '../dom/sensitive';
import { visibleText } from '../dom/text';
import { flatContains, matchesCss } from '../dom/tree';
import { frameAddress } from '../worker';
import { earlierValueOf, noteFieldsBefore, shownValueOf } from './field-history';
import { rawValue } from './fields';
import { formOf, isSubmitter, submissionOf } from './forms';
import { dialogOf, isApplicationFrame } from './place';
import { fieldLabel, nameInSentence } from './plain-names';
import { fieldsSent, shownValues } from './shown-values';
import { totalNear } from './total';

/** Far more than a person reads. They only keep a hostile page from making a message that is too large to pass. */
const MAX_VALUES = 5000;
const MAX_VALUE_LENGTH = 200_000;
const MAX_DIALOG_LENGTH = 2000;

export interface Step {
  intent: PageIntent;
  element: Element;
  secrets: string[];
  /** The button that it presses, as it was before. */
  pressed?: ControlFacts;
}

/** A frame without an address of its own belongs to the site that made it. */
export function frameUrl(): string {
  return /^https?:/.test(location.href) ? location.href : window.origin;
}

function actionOf({ intent, element }: Step): string {
  switch (intent.kind) {
    case 'click':
      return `${intent.count === 2 ? 'Double-click' : 'Click'} ${nameInSentence(element)}`;
    case 'press':
      return `Press ${intent.chord}${element === document.body ? '' : ` on ${nameInSentence(element)}`}`;
    case 'type':
      return `Type into ${nameInSentence(element)} and press Enter`;
    case 'set':
      return `Set ${nameInSentence(element)}`;
    case 'drag': {
      const isHere = homeOf(intent.node).frameId === frameAddress().frameId;
      return `Drag ${isHere ? nameInSentence(elementOf(intent.node)) : 'an item'} to ${nameInSentence(element)}`;
    }
  }
}

/** The control that was last described, with the words that it had then. */
let described: { element: Element; words: Map<string, string> } | undefined;

/** For just before a step, or the person's own input, reaches an element. */
export function noteInputAt(element: Element): void {
  noteFieldsBefore(element);
  // Words that change after other input may stand for another thing, as in a dialog that is used for each row in turn.
  if (described && !flatContains(element, described.element) && !flatContains(described.element, element))
    described = undefined;
}

export function isDescribedControl(element: Element): boolean {
  return described !== undefined && flatContains(described.element, element);
}

/** The words as they were first read, for as long as only a countdown has changed them. */
function steady(element: Element, part: string, text: string): string {
  if (described?.element !== element) described = { element, words: new Map() };
  const before = described.words.get(part);
  if (before !== undefined && onlyClocksMoved(before, text)) return before;
  described.words.set(part, text);
  return text;
}

/** What tells one "Delete" or "Yes" from another. */
function surroundingsOf(element: Element): { root: Element; context?: ShownValue } {
  const dialog = dialogOf(element);
  if (dialog && !isApplicationFrame(dialog)) {
    const value = steady(element, 'dialog', visibleText(dialog, MAX_DIALOG_LENGTH));
    return { root: dialog, context: { label: 'In the dialog', value } };
  }
  const row = matchesCss(element, FIELD) ? undefined : rowOf(element);
  const isDeclaredRow = matchesCss(row, 'tr, li, article, [role]');
  const pieces = row && (isDeclaredRow || !formOf(row)) ? piecesOf(row).slice(0, 4).join(' · ') : '';
  const context = pieces ? { label: 'In the row', value: steady(element, 'row', pieces) } : undefined;
  // The total of a whole list says nothing of one row's button.
  return { root: row && context && isDeclaredRow ? row : document.documentElement, context };
}

/** What the step itself enters is not in the field yet. */
function entered({ intent, element }: Step): ShownValue[] {
  const masked = (text: string) => (text && isSensitive(element) ? MASK : text);
  if (intent.kind === 'type')
    return intent.text.trim() ? [{ label: 'Typed', value: masked(intent.text.trim()), was: '' }] : [];
  if (intent.kind !== 'set') return [];
  const text = intent.value ?? (intent.values ?? intent.files)?.join(', ') ?? '';
  const was = matchesCss(element, FIELD) ? (earlierValueOf(element) ?? shownValueOf(element)) : '';
  return [{ label: fieldLabel(element), value: masked(text), was }];
}

function destinationOf(element: Element, form: HTMLFormElement | undefined): string | undefined {
  const submission = form && submissionOf(form, isSubmitter(element) ? element : undefined);
  return submission && submission.method !== 'script' ? submission.url.replace(/[?#].*/s, '') : undefined;
}

/** `done`: the step has been carried out, and `form` is what the page's script then submitted. */
export function describeCommit(
  step: Step,
  why: string,
  done?: { form?: HTMLFormElement; url?: string; body?: string },
): Commit {
  const { intent, element, secrets } = step;
  const isReplaced = (field: Element) => !done && intent.kind === 'set' && flatContains(element, field);
  const isLink = matchesCss(element, 'a[href]:not([href^="#"], [href^="javascript:" i])');
  const form = isLink && !done ? undefined : (done?.form ?? formOf(element));
  const fields = isLink && !done ? [] : fieldsSent(element, form).filter((field) => !isReplaced(field));
  const address = done?.url ?? (isLink && element instanceof HTMLAnchorElement ? element.href : undefined);
  const all = [
    ...(address ? [{ label: 'Address', value: address }] : []),
    ...(done ? [] : entered(step)),
    ...fields.flatMap(shownValues),
  ];
  const { root, context } = surroundingsOf(element);
  const total = totalNear(element, root);
  const destination = address ?? destinationOf(element, form);

  const plain = (text: string) => {
    const masked = withoutMarks(maskSecrets(text, secrets));
    const rest = masked.length - MAX_VALUE_LENGTH;
    return rest > 0 ? `${masked.slice(0, MAX_VALUE_LENGTH).toWellFormed()}… (${rest} more characters)` : masked;
  };
  const plainValue = ({ label, value, was }: ShownValue) => ({
    label: plain(label),
    value: plain(value),
    was: was && plain(was),
  });
  const changesFirst = all.toSorted((a, b) => Number(a.was === undefined) - Number(b.was === undefined));
  const values: ShownValue[] = changesFirst.slice(0, MAX_VALUES).map(plainValue);
  if (all.length > MAX_VALUES) values.push({ label: 'Not shown', value: `${all.length - MAX_VALUES} more values` });
  const typed =
    intent.kind === 'type' || intent.kind === 'set' ? { ...intent, node: undefined, partial: undefined } : undefined;
  // A field that was emptied sends the same as one that was always empty, so old values do not count.
  const filled = all.filter(({ value }) => value !== '' && value !== 'no').map(({ label, value }) => [label, value]);
  return {
    url: frameUrl(),
    subject: describe(element),
    why,
    action: plain(steady(element, 'action', actionOf(step))),
    values,
    context: context && plainValue(context),
    total: total && plainValue(total),
    destination: destination && plain(destination),
    control: element === document.body ? undefined : nodeIdOf(element),
    contents: JSON.stringify([context, total, destination, filled, fields.map(rawValue), typed, done?.body]),
  };
}
