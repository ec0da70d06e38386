// What fields held before they were touched, so that the person is shown each change with its old value.
import { MASK } from '#shared/policy/mask';
import { FIELD, isField, isTextBox } from '../dom/field-kinds';
import { nameOf } from '../dom/names';
import { inOnePass } from '../dom/pass';
import { controlRole } from '../dom/roles';
import { isSensitive } from '../dom/sensitive';
import { contentsOf } from '../dom/state';
import { flatClosest, matchesCss } from '../dom/tree';
import { isTicked, rawValue } from './fields';

export const RADIO = '[type=radio], [role=radio]';
const MAX_IN_GROUP = 200;

interface Reading {
  /** Unmasked, so only for comparing. */
  raw: string;
  shown: string;
}

/** At the first touch, and at the latest commit since. An application may reuse a field for the record at another path. */
const histories = new Map<Element, { path: string; first: Reading; sent?: Reading }>();

/** A field's value as a person reads it. A radio button gives its name when it is chosen. */
export function shownValueOf(field: Element): string {
  const ticked = isTicked(field);
  if (ticked !== undefined && matchesCss(field, RADIO)) return ticked ? nameOf(field) : '';
  if (ticked !== undefined) return ticked ? 'yes' : 'no';
  // The notation cuts a long text, and the person must be able to read all of it.
  if (field instanceof HTMLTextAreaElement && field.value && !isSensitive(field)) return field.value;
  return contentsOf(field, controlRole(field) ?? 'textbox').value ?? '';
}

function read(field: Element): Reading {
  const shown = shownValueOf(field);
  return { shown, raw: isTextBox(field) ? rawValue(field) : shown };
}

export function radioGroupOf(radio: Element): Element[] {
  if (radio instanceof HTMLInputElement && radio.name) {
    const named = (radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>(
      `input[type=radio][name="${CSS.escape(radio.name)}"]`,
    );
    return [...named].filter(({ form }) => form === radio.form);
  }
  return [...(flatClosest(radio, '[role=radiogroup]')?.querySelectorAll(RADIO) ?? [radio])];
}

function fieldsTouchedBy(element: Element): Element[] {
  const labelled = flatClosest(element, (at) => at instanceof HTMLLabelElement && at.control);
  const field = labelled instanceof HTMLLabelElement ? labelled.control : flatClosest(element, isField);
  if (!field) return [...element.querySelectorAll(FIELD)].slice(0, MAX_IN_GROUP);
  if (matchesCss(field, RADIO)) return radioGroupOf(field);
  // A widget keeps its value in a field inside it or beside it, while its own box goes back to empty.
  const widget = matchesCss(field, '[role=combobox]') ? field.parentElement : field;
  return [field, ...(widget?.querySelectorAll(FIELD) ?? [])].slice(0, MAX_IN_GROUP);
}

/** For just before a step, or the person's own input, reaches an element. */
export function noteFieldsBefore(element: Element): void {
  if (element.contains(document.body) && !isField(element)) return;
  inOnePass(() => {
    for (const field of fieldsTouchedBy(element)) {
      if (histories.get(field)?.path === location.pathname) continue;
      histories.set(field, { path: location.pathname, first: read(field) });
    }
  });
}

/** The site may have refused that commit, so a change from before it still counts as one. */
export function noteFieldsSent(): void {
  inOnePass(() => {
    for (const [field, history] of histories) {
      if (field.isConnected) history.sent = read(field);
      else histories.delete(field);
    }
  });
}

/** Nothing for a field that has not changed. */
export function earlierValueOf(field: Element): string | undefined {
  const history = histories.get(field);
  if (history?.path !== location.pathname) return undefined;
  const { raw } = read(field);
  const earlier = [history.sent, history.first].find((reading) => reading && reading.raw !== raw)?.shown;
  return earlier && isSensitive(field) ? MASK : earlier;
}
