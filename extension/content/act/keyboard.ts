// Focus, and reading back what real keys did.
import type { KeyArrival } from '#messages/act';
import { PillionError } from '#shared/protocol/errors';
import { foldText } from '#shared/text/fold';
import { describe } from '../dom/describe';
import { takesText } from '../dom/field-kinds';
import { isDisabled } from '../dom/roles';
import { visibleText } from '../dom/text';
import { deepActiveElement, flatContains, flatParent, matchesCss } from '../dom/tree';

const TEXT_TYPES = /^(text|search|email|url|tel|password|number)$/;
/** Editors and terminals take keys through a box no larger than this, and empty it again. */
const HIDDEN_BOX_PX = 12;
/** Besides text fields: cells, canvases, and widgets in which typing picks or enters a value. */
const TAKES_KEYS = `select, canvas, td, [role=gridcell], [role=cell], [role=combobox], [role=spinbutton], [role=listbox],
  [role=option], [role=application]`;
/** If the worker never comes back for the result, the person's own keys must not be judged. */
const KEY_EXPECTED_MS = 5000;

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

let pointedAt: WeakRef<Element> | undefined;

export function notePointedAt(element: Element): void {
  pointedAt = new WeakRef(element);
}

export function focusTakesText(): boolean {
  const element = deepActiveElement() ?? document.body;
  if (takesText(element) || matchesCss(element, TAKES_KEYS) || Reflect.get(element, 'editContext')) return true;
  // A canvas that takes no focus leaves it on what holds it, and the page listens there.
  const pointed = pointedAt?.deref();
  return pointed instanceof HTMLCanvasElement && flatContains(element, pointed);
}

/** The focus can move between the check and the key, so the key is checked again as it arrives. */
let expected: { forText: boolean; arrival: KeyArrival; until: number } | undefined;

function judgeKey(event: Event): void {
  if (!expected || !event.isTrusted || performance.now() > expected.until) return;
  if (event.type === 'keydown' && expected.arrival === 'unseen')
    expected.arrival = expected.forText && !focusTakesText() ? 'swallowed' : 'arrived';
  if (expected.arrival !== 'swallowed') return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === 'keyup') expected.until = 0;
}

export function expectKey(forText: boolean): boolean {
  if (forText && !focusTakesText()) return false;
  expected = { forText, arrival: 'unseen', until: performance.now() + KEY_EXPECTED_MS };
  for (const type of ['keydown', 'keyup']) addEventListener(type, judgeKey, true);
  return true;
}

export function takeKey(): KeyArrival {
  const arrival = expected?.arrival ?? 'arrived';
  expected = undefined;
  for (const type of ['keydown', 'keyup']) removeEventListener(type, judgeKey, true);
  return arrival;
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
