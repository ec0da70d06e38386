// Focus, and reading back what real keys did.
import { PillionError } from '#shared/protocol/errors';
import { foldText } from '#shared/text/fold';
import { describe } from '../dom/describe';
import { isDisabled } from '../dom/roles';
import { visibleText } from '../dom/text';
import { deepActiveElement, flatContains, flatParent } from '../dom/tree';

const TEXT_TYPES = /^(text|search|email|url|tel|password|number)$/;
/** Editors and terminals take keys through a box no larger than this, and empty it again. */
const HIDDEN_BOX_PX = 12;

function isTextBox(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && TEXT_TYPES.test(element.type))
  );
}

export function isEditable(element: Element): boolean {
  return isTextBox(element) || (element instanceof HTMLElement && element.isContentEditable);
}

/** Leaves the caret where it is in an element that has the focus already, and otherwise puts it at the end. */
export function focus(element: Element): boolean {
  if (isDisabled(element))
    throw new PillionError('disabled', `${describe(element)} is disabled. Do first whatever enables it.`);
  const hasFocus = () => flatContains(element, deepActiveElement() ?? document);
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return false;
  if (hasFocus() && document.hasFocus()) return true;
  const hadCaret = hasFocus();
  element.focus();
  if (hasFocus() && !hadCaret && isEditable(element)) getSelection()?.modify('move', 'forward', 'documentboundary');
  return hasFocus();
}

let keysSeen = 0;

function countKey(event: Event): void {
  if (event.isTrusted) keysSeen++;
}

export function countKeys(): void {
  keysSeen = 0;
  addEventListener('keydown', countKey, true);
}

export function takeKeyCount(): number {
  removeEventListener('keydown', countKey, true);
  return keysSeen;
}

function lettersOf(text: string): string {
  return foldText(text).replace(/[^\p{L}\p{N}]/gu, '');
}

/** Only a plain box that kept the focus can be judged: code boxes pass it on, and tag inputs move the text out. */
export function checkTyped(element: Element, text: string): void {
  if (!isTextBox(element) || deepActiveElement() !== element || /[\n\t]/.test(text)) return;
  if (element.offsetWidth <= HIDDEN_BOX_PX || getComputedStyle(element).opacity === '0') return;
  const widget = flatParent(flatParent(element) ?? element) ?? element;
  const isIn = (shown: string, part: string) => lettersOf(shown).includes(lettersOf(part));
  if (isIn(element.value, text)) return;
  const parts = text.split(/[\s,;]+/);
  const shown = `${visibleText(widget, 2000)} ${element.value}`;
  if (widget !== document.body && widget !== document.documentElement && parts.every((part) => isIn(shown, part)))
    return;
  throw new PillionError('rejected', `The field did not take all that was typed. It is now ${describe(element)}.`);
}
