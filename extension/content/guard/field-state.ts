// Puts a field back as it was. No event is fired, since the page's script would answer one with another submit.
import { isDrawn } from '../dom/drawn';
import { standIn } from '../dom/roles';
import { matchesCss } from '../dom/tree';
import { elementsOf, formOf } from './forms';

/** A widget that draws its own value over a native field would be left showing the wrong one. */
const NATIVE = 'select, textarea, input:not([type=file], [type=hidden], [role=combobox], [aria-hidden=true])';

function fieldsChangedBy(element: Element): Element[] {
  const form = formOf(element);
  if (element instanceof HTMLInputElement && element.type === 'radio' && form) {
    return elementsOf(form).filter((other) => other.getAttribute('name') === element.name);
  }
  const fields = matchesCss(element, NATIVE)
    ? [element]
    : matchesCss(element, 'fieldset, [role$=group]')
      ? [...element.querySelectorAll(NATIVE)]
      : [];
  return fields.filter((field) => isDrawn(standIn(field)));
}

function rememberOne(field: Element): () => void {
  if (field instanceof HTMLSelectElement) {
    const selected = [...field.selectedOptions];
    return () => {
      for (const option of field.options) option.selected = selected.includes(option);
    };
  }
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return () => {};
  const state =
    field instanceof HTMLInputElement && /checkbox|radio/.test(field.type)
      ? { checked: field.checked }
      : { value: field.value };
  return () => void Object.assign(field, state);
}

/** Gives a function that brings back the present state of the field, or of the group, that a step works on. */
export function remember(element: Element): () => void {
  const restorers = fieldsChangedBy(element).map(rememberOne);
  // A button often disables itself as it submits, which would leave nothing to press again.
  const isDisabled = element.hasAttribute('disabled');
  return () => {
    element.toggleAttribute('disabled', isDisabled);
    for (const restore of restorers) restore();
  };
}
