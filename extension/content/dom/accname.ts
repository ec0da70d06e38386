// The accessible name, as https://w3c.github.io/accname/ computes it. Libraries for this do not enter closed shadow
// roots, and put the value of an embedded password field into its neighbour's name.
import { withGeneratedText } from './generated';
import { labelsOf } from './labels';
import { ariaRole } from './roles';
import { isSensitive } from './sensitive';
import { OPAQUE } from './children';
import { isTextConcealed, tidy } from './text';
import { sightOf } from './visibility';
import { flatChildren, isElement, isText, referencedBy } from './tree';

interface Traversal {
  visited: Set<Element>;
  /** `aria-labelledby` is followed once only. */
  referenced: boolean;
  /** A hidden element that is named as a label gives all its text. */
  withHidden: boolean;
  /** Leaves out text of no size or colour, which the browser would count. */
  readableOnly?: boolean;
}

const MAX_ELEMENTS = 400;
const NO_TEXT = new Set(['script', 'style', 'template', 'noscript', 'title', 'desc', 'defs']);
/** A submenu or subtree is no part of its item's name. */
const NESTED_GROUPS = new Set(['menu', 'group', 'listbox', 'tree', 'dialog']);
const CAPTIONS: Record<string, string> = { fieldset: 'legend', table: 'caption', figure: 'figcaption' };
const DEFAULT_LABELS: Record<string, string> = { submit: 'Submit', reset: 'Reset' };

export function accessibleName(element: Element, fromContent: boolean, readableOnly = false): string {
  const traversal = { visited: new Set([element]), referenced: false, withHidden: false, readableOnly };
  const name =
    givenName(element, traversal) ||
    (fromContent ? tidy(contentOf(element, traversal)) : '') ||
    element.getAttribute('title')?.trim() ||
    element.getAttribute('placeholder') ||
    element.getAttribute('aria-placeholder');
  return tidy(name ?? '');
}

function givenName(element: Element, traversal: Traversal): string {
  const sources = traversal.referenced ? [] : referencedBy(element, 'aria-labelledby');
  const referenced = sources.map((source) => {
    const withHidden = !source.checkVisibility({ visibilityProperty: true }) || source.ariaHidden === 'true';
    const visited = source === element ? new Set<Element>() : traversal.visited;
    return source === element || !visited.has(source) ? partOf(source, { visited, referenced: true, withHidden }) : '';
  });
  return (
    referenced.join(' ').trim() || element.getAttribute('aria-label')?.trim() || nativeName(element, traversal).trim()
  );
}

function nativeName(element: Element, traversal: Traversal): string {
  const labels = labelsOf(element).filter((label) => !traversal.visited.has(label));
  const labelled = labels
    .map((label) => partOf(label, { ...traversal, withHidden: !label.checkVisibility() }))
    .join(' ');
  if (labelled.trim()) return labelled;
  const tag = element.localName;
  if (element instanceof HTMLInputElement) {
    if (element.type === 'image') return element.alt || element.value;
    return /^(?:button|submit|reset)$/.test(element.type) ? element.value || (DEFAULT_LABELS[element.type] ?? '') : '';
  }
  if (tag === 'img' || tag === 'area') return element.getAttribute('alt') ?? '';
  if (element instanceof SVGElement) {
    return childNamed(element, 'title')?.textContent || (element.getAttribute('xlink:title') ?? '');
  }
  const captionTag = CAPTIONS[tag];
  const caption = captionTag && childNamed(element, captionTag);
  return caption ? partOf(caption, traversal) : '';
}

function childNamed(element: Element, tag: string): Element | undefined {
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    if (child.localName === tag) return child;
  }
  return undefined;
}

function contentOf(element: Element, traversal: Traversal, ownText = true): string {
  if (OPAQUE.has(element.localName)) return '';
  const sight = traversal.readableOnly && sightOf(element);
  const showsText = ownText && !(sight && isTextConcealed(sight));
  let text = '';
  for (const child of flatChildren(element)) {
    if (isText(child)) text += showsText ? child.data : '';
    else if (isElement(child) && !traversal.visited.has(child)) {
      const role = ariaRole(child);
      const nested = role && NESTED_GROUPS.has(role) && child.querySelector('[role], a, li');
      if (traversal.referenced || !nested) text += partOf(child, traversal);
    }
  }
  return ownText ? withGeneratedText(element, text) : text;
}

/** What an element adds to the name of another. */
function partOf(element: Element, traversal: Traversal): string {
  if (NO_TEXT.has(element.localName) || traversal.visited.size > MAX_ELEMENTS) return '';
  traversal.visited.add(element);
  if (element.localName === 'br') return ' ';
  if (isBareShape(element)) return '';
  const style = getComputedStyle(element);
  const display = style.display;
  if (!traversal.withHidden) {
    if (display === 'none' || element.getAttribute('aria-hidden') === 'true') return '';
    if (style.visibility !== 'visible') return contentOf(element, traversal, false);
  }
  const presentational = element.localName === 'img' && /^(?:none|presentation)$/.test(ariaRole(element) ?? '');
  const given = embeddedValue(element) ?? (presentational ? '' : givenName(element, traversal));
  if (given) return ` ${given} `;
  const content = contentOf(element, traversal);
  const title = content.trim() ? null : element.getAttribute('title');
  if (title) return ` ${title} `;
  return display === 'inline' || display === 'contents' ? content : ` ${content} `;
}

/** The strokes of an icon, which are most of the elements in many a button. */
function isBareShape(element: Element): boolean {
  return (
    element instanceof SVGGeometryElement &&
    !element.firstChild &&
    !element.hasAttribute('aria-label') &&
    !element.hasAttribute('aria-labelledby')
  );
}

function embeddedValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(' ');
  const typed =
    element instanceof HTMLInputElement && !/^(?:checkbox|radio|button|submit|reset|image|file)$/.test(element.type);
  if (typed || element instanceof HTMLTextAreaElement) {
    return isSensitive(element) ? '' : (element.ariaValueText ?? (element as HTMLInputElement).value);
  }
  const role = ariaRole(element);
  if (role === 'slider' || role === 'spinbutton') return element.ariaValueText ?? element.ariaValueNow ?? undefined;
  if (role === 'listbox') return element.querySelector('[aria-selected=true]')?.textContent ?? '';
  return role === 'combobox' || role === 'textbox' ? (element.textContent ?? '') : undefined;
}
