// Controls, pictures and embedded things: the elements whose insides are not read as lines of the page.
import { type Control, isField } from '#shared/snapshot/tree';
import { toControl } from '../describe';
import { isDrawn } from '../drawn';
import { addressOf } from '../identity';
import { labelsOf } from '../labels';

import { isSeen } from '../sight';
import { tidy, visibleText } from '../text';
import type { Context } from './context';
import { newRegion } from './regions';
import { placed, type Writer } from './writer';

const HEADING = 'h1, h2, h3, h4';
const MIN_PICTURE_PX = 60;
/** A longer name is a card's whole text, which reads better as lines. */
const MAX_NAME_LENGTH = 280;
/** An input is see-through when a page draws its own in the same place. */
const DRAWN_OVER = 'input, select, textarea';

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
  if (context.sight.faint && !element.matches(DRAWN_OVER)) control.flags = [...(control.flags ?? []), 'hidden'];
  if (withAddress && element instanceof HTMLAnchorElement && /^(?:https?|mailto|tel):/.test(element.href)) {
    control.href = element.origin === location.origin ? element.href.slice(element.origin.length) : element.href;
  }
  const holdsText = !element.matches(`${DRAWN_OVER}, [contenteditable]`) && control.value === undefined;
  const long = holdsText && control.name.length > MAX_NAME_LENGTH && !element.hasAttribute('aria-label');
  if (long)
    control.name = `${control.name
      .slice(0, 60)
      .replace(/\s\S*$/, '')
      .toWellFormed()}…`;
  const address = role === 'link' ? addressOf(element) : undefined;
  if (address && context.repeats) writer.link(control, { address, isPicture: !element.textContent?.trim() }, context);
  else writer.control(control, context);
  const heading = !long && element.firstElementChild && element.querySelector(HEADING);
  if (heading) writer.markHeading(Number(heading.localName[1]));
  if (holdsText && !long && !context.muted) writer.text(unnamedText(element, control), context);
  return long;
}

/** What a person reads on the control and its name leaves out, such as the count on a button labelled "Cart". */
function unnamedText(element: Element, { name, role }: Control): string {
  const labelled = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
  if (role === 'treeitem' || role.startsWith('menuitem')) return '';
  if (!labelled && !(element.firstElementChild && element.querySelector('[aria-hidden=true], [aria-label]'))) return '';
  if (!/[\p{L}\p{N}]/u.test(element.textContent ?? '')) return '';
  const said = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
  const words = visibleText(element, 1000).split(' ');
  return words.filter((word) => !said.includes(word.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ''))).join(' ');
}

/** Whether a label's text is in its control's name, so that it need not be said twice. */
export function namesItsControl(label: HTMLLabelElement): boolean {
  const { control } = label;
  if (!control || control.hasAttribute('aria-label') || control.hasAttribute('aria-labelledby')) return false;
  if ((label.textContent?.length ?? 0) > MAX_NAME_LENGTH && !label.querySelector('select, textarea')) return false;
  return isDrawn(control) || control.matches('[type=checkbox], [type=radio], [type=file]');
}

/** The hidden input that this label stands in for. */
export function inputBehind(label: HTMLLabelElement): HTMLInputElement | undefined {
  const { control } = label;
  if (!(control instanceof HTMLInputElement) || !/^(?:checkbox|radio|file)$/.test(control.type)) return undefined;
  return !control.checkVisibility({ visibilityProperty: true }) && labelsOf(control).find(isDrawn) === label
    ? control
    : undefined;
}

/** Writes a frame, a canvas, a picture or a gauge, and tells whether the element was one. */
export function writeEmbedded(writer: Writer, element: Element, aria: string | undefined, context: Context): boolean {
  const tag = element.localName;
  const isFrame = tag === 'iframe' || tag === 'frame';
  const isSurface = tag === 'canvas' || tag === 'embed' || tag === 'object' || tag === 'video';
  const isGauge = tag === 'progress' || tag === 'meter' || aria === 'progressbar';
  const isPicture =
    tag === 'img' || (aria === 'img' && element.hasAttribute('aria-label') && !element.querySelector('a, text'));
  if (!isFrame && !isSurface && !isGauge && !isPicture) return false;
  if (!isSeen(context.sight)) return true;
  if (isFrame || isSurface) {
    const { width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) < (isFrame ? 4 : MIN_PICTURE_PX)) return true;
    const note = isFrame ? undefined : `${Math.round(width)}×${Math.round(height)}, only a screenshot shows it`;
    const region = placed(newRegion(element, isFrame ? 'frame' : tag, note), context);
    if (context.view === 'out') region.outOfView = true;
    writer.add(region);
  } else if (!context.muted) {
    const said = isGauge ? gaugeText(element) : pictureText(element);
    if (said) writer.text(` (${said}) `, context);
  }
  return true;
}

function pictureText(element: Element): string {
  const name = tidy(element.getAttribute('aria-label') ?? element.getAttribute('alt') ?? '');
  return name && `image: ${name}`;
}

function gaugeText(element: Element): string {
  const native = element instanceof HTMLProgressElement || element instanceof HTMLMeterElement;
  const [now, max] = native
    ? [element.getAttribute('value'), element.max]
    : [element.ariaValueNow, element.ariaValueMax ?? 100];
  const amount = element.ariaValueText ?? (now === null ? 'busy' : `${now} of ${max}`);
  return tidy(`${element.ariaLabel ?? 'progress'}: ${amount} ${native ? '' : visibleText(element, 80)}`);
}
