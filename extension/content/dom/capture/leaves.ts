// Controls, and the labels that name or stand in for them.
import { type Control, isField, isToggle } from '#shared/snapshot/tree';
import { toControl } from '../describe';
import { isDrawn } from '../drawn';
import { addressOf } from '../identity';
import { labelsOf } from '../labels';
import { declaredRole } from '../roles';
import { visibleText } from '../text';
import { matchesCss } from '../tree';
import type { Context } from './context';
import type { Writer } from './writer';

const HEADING = 'h1, h2, h3, h4';
/** A longer name is a card's whole text, which reads better as lines. */
const MAX_NAME_LENGTH = 280;
const MAX_HINT_LENGTH = 40;

/** Writes the control, and tells whether the text inside it is still to be shown. */
export function writeControl(
  writer: Writer,
  element: Element,
  role: string,
  context: Context,
  withAddress: boolean,
): boolean {
  const control = toControl(element, role);
  // A menu item is often just a wrapper around the button that does the work.
  if (control.name === context.within && !isField(role)) return false;
  context.within = control.name || undefined;
  // A field is see-through where a page draws its own in the same place.
  if (context.sight.faint && !isField(role)) control.flags = [...(control.flags ?? []), 'hidden'];
  if (withAddress && element instanceof HTMLAnchorElement && /^(?:https?|mailto|tel):/.test(element.href)) {
    control.href = element.origin === location.origin ? element.href.slice(element.origin.length) : element.href;
  }
  const holdsText = !isField(role) || (isToggle(role) && element.localName !== 'input');
  const long = holdsText && control.name.length > MAX_NAME_LENGTH && !element.hasAttribute('aria-label');
  if (long)
    control.name = `${control.name
      .slice(0, 60)
      .replace(/\s\S*$/, '')
      .toWellFormed()}…`;
  const address = role === 'link' ? addressOf(element) : undefined;
  if (address) writer.link(control, { address, ...pictureIn(element) }, context);
  else writer.control(control, context);
  const heading = !long && element.firstElementChild && element.querySelector(HEADING);
  if (heading) writer.markHeading(Number(heading.localName[1]));
  if (holdsText && !long && !context.muted) writer.text(unnamedText(element, control), context);
  if (!holdsText && !control.value) writer.text(hintIn(element, control), context);
  return long;
}

function pictureIn(link: Element): { isPicture: boolean; isMute: boolean } {
  const isPicture = !link.textContent.trim();
  const named = '[aria-label], [aria-labelledby], [title], [alt]:not([alt=""])';
  return {
    isPicture,
    isMute: isPicture && !!link.querySelector('img') && !matchesCss(link, named) && !link.querySelector(named),
  };
}

const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** A placeholder that says more than the name, such as the order of a date's parts. */
function hintIn(field: Element, { name }: Control): string {
  const hint = field.getAttribute('placeholder');
  if (!hint || hint.length > MAX_HINT_LENGTH) return '';
  const [said, hinted] = [letters(name), letters(hint)];
  return said.includes(hinted) || hinted.includes(said) ? '' : `(${hint})`;
}

/** What a person reads on the control and its name leaves out, such as the count on a button labelled "Cart". */
function unnamedText(element: Element, { name, role }: Control): string {
  const labelled = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
  if (role === 'treeitem' || role.startsWith('menuitem')) return '';
  if (!labelled && !(element.firstElementChild && element.querySelector('[aria-hidden=true], [aria-label]'))) return '';
  const said = letters(name);
  if (said.includes(letters(element.textContent))) return '';
  return visibleText(element, 1000)
    .split(' ')
    .filter((word) => !said.includes(letters(word)))
    .join(' ');
}

export function writeLabel(writer: Writer, label: HTMLLabelElement, context: Context): void {
  const input = inputBehind(label);
  if (input) writer.control(toControl(input, declaredRole(input) ?? input.type), context);
  if (namesItsControl(label)) context.muted = context.inControl = true;
}

/** Whether a label's text is in its control's name, so that it need not be said twice. */
function namesItsControl(label: HTMLLabelElement): boolean {
  const { control } = label;
  if (!control || control.hasAttribute('aria-label') || control.hasAttribute('aria-labelledby')) return false;
  if ((label.textContent?.length ?? 0) > MAX_NAME_LENGTH && !label.querySelector('select, textarea')) return false;
  return isDrawn(control) || matchesCss(control, '[type=checkbox], [type=radio], [type=file]');
}

/** The hidden input that this label stands in for. */
function inputBehind(label: HTMLLabelElement): HTMLInputElement | undefined {
  const { control } = label;
  if (!(control instanceof HTMLInputElement) || !/^(?:checkbox|radio|file)$/.test(control.type)) return undefined;
  return !control.checkVisibility({ visibilityProperty: true }) && labelsOf(control).find(isDrawn) === label
    ? control
    : undefined;
}
