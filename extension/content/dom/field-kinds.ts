// What a field is. Reading, setting and the guard all go by this.
import { matchesCss } from './tree';

export type TextBox = HTMLInputElement | HTMLTextAreaElement;

const NOT_TEXT = new Set(['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'file', 'hidden']);

const TYPED = `textarea, [contenteditable]:not([contenteditable=false]), [role=textbox], [role=searchbox],
  input:not([type=hidden], [type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio],
  [type=range], [type=color], [type=file])`;
const CHOSEN = `select, input:is([type=checkbox], [type=radio], [type=range], [type=color], [type=file]),
  [role=combobox], [role=checkbox], [role=radio], [role=switch], [role=slider], [role=spinbutton]`;

/** Whatever holds a value that a person enters or chooses. */
export const FIELD = `${TYPED}, ${CHOSEN}`;

export function isField(element: Element): boolean {
  return matchesCss(element, FIELD) || isEditingHost(element);
}

/** A native field whose `value` is a string that can be written. */
export function isTextBox(element: Element): element is TextBox {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !NOT_TEXT.has(element.type));
}

/** The outermost element of a stretch of editable content. */
export function isEditingHost(element: Element): element is HTMLElement {
  return element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;
}

export function takesText(element: Element): boolean {
  return matchesCss(element, TYPED) || (element instanceof HTMLElement && element.isContentEditable);
}
