// A name for a control that the browser leaves nameless, from what a person would go by.
import { isSliderHandle } from './clickable';
import { editorOf } from './editors';
import { controlRole } from './roles';
import { tidy, visibleText } from './text';
import { flatParent, isElement, isText, matchesCss } from './tree';

/** A label before a field is short; the statement beside a box to tick need not be. */
const MAX_LABEL_LENGTH = { previousSibling: 80, nextSibling: 250 };
const LEVELS_UP = 4;
const FIELDS = 'input:not([type=hidden]), select, textarea, button, [role=combobox], [role=textbox], [contenteditable]';
const TOOLTIP_ATTRIBUTES = [
  'title',
  'aria-label',
  'alt',
  'data-tooltip',
  'data-tooltip-content',
  'data-original-title',
  'data-title',
  'data-icon',
];
const ICON_CLASS =
  /(?:^|\s)(?:fa|bi|mdi|ti|ri|pi|lucide|octicon|codicon|dashicons|glyphicon|(?:[\w-]*-)?icon)[-_]+([a-z][\w-]*)/gi;
const ICON_STYLES = /^(?:solid|regular|light|brands|fw|sm|md|lg|xs|xl|small|large|only|button|btn|wrapper|left|right)$/;
const NOT_ICON_NAMES = /sprite|^(?:icons?|btn|button|image|img|active|selected|disabled|small|large|left|right)$/i;
const SHORT_FORMS =
  /^(?:[a-z]{1,2}|btn|txt|chk|cmd|lbl|ddl|msg|src|dst|pwd|pdf|csv|rss|sms|cvv|cvc|ctrl|html|xml|qty|str|prm|cfg)$/;

/** The text just before a field, or just after a box to tick. */
export function nearbyLabel(field: Element, labelFollows: boolean): string {
  // Uploaders park their hidden input at the end of the page, beside anything at all.
  if (field.parentElement === document.body && !field.checkVisibility({ visibilityProperty: true })) return '';
  // What lies beside a code editor's field is its line numbers.
  let at: Element | null = editorOf(field) ?? field;
  for (let level = 0; at && level < LEVELS_UP; level++) {
    const label = (labelFollows ? textBeside(at, 'nextSibling') : '') || textBeside(at, 'previousSibling');
    if (label) return matchesCss(at, 'td') ? `${label} ${columnOf(at)}`.trim() : label;
    const inner: Element = at;
    at = flatParent(at);
    if (!at || at === document.body || holdsOtherFields(at, field))
      return matchesCss(inner, 'td') ? columnOf(inner) : '';
    // A floating label follows its field, in a wrapper that holds just the two.
    const floating = level === 0 && at.childElementCount === 2 && field.nextElementSibling;
    if (floating && (floating.localName === 'label' || getComputedStyle(floating).position === 'absolute'))
      return textBeside(field, 'nextSibling');
  }
  return '';
}

function columnOf(cell: Element): string {
  const header =
    cell instanceof HTMLTableCellElement ? cell.closest('table')?.rows[0]?.cells[cell.cellIndex] : undefined;
  return header?.localName === 'th' ? visibleText(header, 40) : '';
}

function holdsOtherFields(parent: Element, field: Element): boolean {
  if (parent.childElementCount > 12) return true;
  return [...parent.querySelectorAll(FIELDS)].some(
    (other) =>
      other.localName !== 'button' &&
      !field.contains(other) &&
      !other.contains(field) &&
      other.checkVisibility({ opacityProperty: true }),
  );
}

function textBeside(start: Element, side: 'previousSibling' | 'nextSibling'): string {
  for (let node = start[side], steps = 0; node && steps < 6; node = node[side], steps++) {
    if (isElement(node) && node.checkVisibility()) {
      if (node.localName === 'h1' || controlRole(node) || node.querySelector(`${FIELDS}, [aria-haspopup]`)) return '';
      if (node instanceof HTMLLabelElement && node.control?.checkVisibility()) return '';
    }
    const text = isText(node) ? tidy(node.data) : isElement(node) ? visibleText(node, MAX_LABEL_LENGTH[side] + 2) : '';
    if (/[\p{L}\p{N}]/u.test(text)) return text.length <= MAX_LABEL_LENGTH[side] ? text : '';
  }
  return '';
}

/** From a tooltip, or from the name of the icon that it shows. */
export function iconName(control: Element): string {
  const parts = [control, ...[...control.querySelectorAll('*')].slice(0, 8)];
  for (const read of [tooltipOf, iconOf]) {
    for (const part of parts) {
      const name = read(part);
      if (name) return tidy(name);
    }
  }
  return '';
}

function tooltipOf(part: Element): string | null | undefined {
  if (part.localName === 'title') return part.textContent;
  return TOOLTIP_ATTRIBUTES.map((name) => part.getAttribute(name)).find((value) => value?.trim());
}

function iconOf(part: Element): string | undefined {
  const classes = part.getAttribute('class') ?? '';
  const source =
    part.localName === 'use'
      ? (part.getAttribute('href') ?? part.getAttribute('xlink:href'))
      : part.getAttribute('src');
  const name =
    [...classes.matchAll(ICON_CLASS)].map((match) => match[1] ?? '').find((word) => !ICON_STYLES.test(word)) ??
    (part.localName === 'i' ? /([a-z-]+) icon\b/.exec(classes)?.[1] : undefined) ??
    /^(\w+)Icon$/.exec(part.getAttribute('data-testid') ?? '')?.[1] ??
    (source?.startsWith('data:') ? undefined : /[#/]([a-z][a-z_-]{2,30})(?:\.\w+)?$/i.exec(`/${source ?? ''}`)?.[1]);
  return name && asWords(name);
}

/** The thumb of a slider that has no role is named after its track. */
export function handleName(control: Element): string {
  const track = control.parentElement;
  return track && isSliderHandle(control) ? `${nearbyLabel(track, false)} handle`.trim() : '';
}

/** Made of words, as far as that can be told without a dictionary: `saveDraft` is, `xkQZr` and `btnrwTQ` are not. */
function isWorded(identifier: string): boolean {
  const words = asWords(identifier)
    .split(/[ .\d]+/)
    .filter(Boolean);
  const isWord = (word: string) =>
    SHORT_FORMS.test(word) || (/[aeiouy]/.test(word) && !/[^aeiouy]{5}|q(?!u|$)/.test(word));
  return words.every(isWord);
}

/** The last resort: what the page's code calls it, unless that was generated. */
export function codeName(control: Element): string {
  const path = control.getAttribute('href')?.split(/[?#]/, 1)[0]?.split('/').findLast(Boolean);
  const isReadable = (name: string | null | undefined) => !!name && /^[a-z][a-z_.[\]-]{1,40}\d?$/i.test(name);
  // A field's name and an address are chosen for the server. Ids are often made up by a script.
  const chosen = [control.id, control.getAttribute('data-testid')].find((id) => id && isReadable(id) && isWorded(id));
  const readable = [control.getAttribute('name'), chosen, path].find(isReadable);
  return asWords(
    readable ??
      /\b(?:close|remove|delete|clear|toggle|next|prev|search|menu)\b/.exec(control.getAttribute('class') ?? '')?.[0] ??
      styledIconName(control) ??
      '',
  );
}

/** An empty element whose picture comes from a style sheet is named by the picture's file, or by the class that draws it. */
function styledIconName(control: Element): string | undefined {
  if (control.textContent.trim()) return undefined;
  for (const part of [control, control.firstElementChild]) {
    if (!part) continue;
    const styles = [undefined, '::before', '::after'].map((pseudo) => getComputedStyle(part, pseudo));
    const pictures = styles
      .map(({ content, backgroundImage, maskImage }) => content + backgroundImage + maskImage)
      .join();
    if (!/url\(|\p{Co}/u.test(pictures)) continue;
    const file = /url\("(?!data:)[^"]*\/([a-z][a-z_-]{2,30})\.\w+"/i.exec(pictures)?.[1];
    const names = [file, ...[...part.classList].reverse()];
    const name = names.find(
      (each) => each && /^[a-z_-]{3,30}$/i.test(each) && !NOT_ICON_NAMES.test(each) && isWorded(each),
    );
    if (name) return name;
  }
  return undefined;
}

function asWords(identifier: string): string {
  return tidy(identifier.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_[\]-]+/g, ' ')).toLowerCase();
}
