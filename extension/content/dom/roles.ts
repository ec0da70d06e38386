import { portRole } from '../quirks/diagram-ports';
import { weakRole } from './clickable';
import { isDrawn } from './drawn';
import { labelsOf } from './labels';
import { flatClosest, flatParent, matchesCss } from './tree';

const ARIA_CONTROLS = new Set(
  `button link checkbox radio switch textbox searchbox combobox slider spinbutton option tab treeitem
   menuitem menuitemcheckbox menuitemradio`.split(/\s+/),
);

const INPUT_ROLES: Record<string, string> = {
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  checkbox: 'checkbox',
  radio: 'radio',
  range: 'slider',
  number: 'spinbutton',
  search: 'searchbox',
  file: 'file',
  color: 'color',
  date: 'date',
  time: 'time',
  month: 'month',
  week: 'week',
  'datetime-local': 'datetime',
};

export function ariaRole(element: Element): string | undefined {
  return element.getAttribute('role')?.trim().toLowerCase().split(/\s+/, 1)[0];
}

function nativeRole(element: Element): string | undefined {
  switch (element.localName) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') || element.hasAttribute('xlink:href') ? 'link' : undefined;
    case 'button':
    case 'summary':
      return 'button';
    case 'select':
      return 'select';
    case 'textarea':
      return 'textbox';
    case 'input': {
      const { type } = element as HTMLInputElement;
      if (type === 'hidden') return undefined;
      return INPUT_ROLES[type] ?? (element.hasAttribute('list') ? 'combobox' : 'textbox');
    }
    case 'video':
    case 'audio':
      return element.hasAttribute('controls') ? element.localName : undefined;
    default:
      return isEditingHost(element) ? 'textbox' : undefined;
  }
}

function isEditingHost(element: Element): boolean {
  if (element.localName === 'body' && document.designMode === 'on') return true;
  if (!element.hasAttribute('contenteditable') || !(element instanceof HTMLElement)) return false;
  return element.isContentEditable && !element.parentElement?.isContentEditable;
}

function impliedRole(element: Element, aria: string): string | undefined {
  if (/^doc-(?:back|biblio|gloss|note)(?:link|ref)$/.test(aria)) return 'link';
  // An attribute such as this one voids the role: https://w3c.github.io/aria/#conflict_resolution_presentation_none
  const opensSubmenu =
    /^(?:presentation|none)$/.test(aria) &&
    matchesCss(
      element,
      ':is([role=menu], [role=menubar]) > [aria-haspopup]:not([aria-haspopup=false], :has([role^=menuitem]))',
    );
  return opensSubmenu ? 'menuitem' : undefined;
}

/** The role that the element's tag or attributes give it, if that is a control's. */
export function declaredRole(element: Element): string | undefined {
  const native = nativeRole(element);
  const aria = ariaRole(element);
  if (!aria || native === 'select' || native === 'file') return native;
  if (!ARIA_CONTROLS.has(aria)) return native ?? impliedRole(element, aria);
  // ARIA 1.1 put the role on a wrapper around the real field.
  const wraps = !native && /combobox|searchbox|spinbutton/.test(aria);
  const inner = wraps ? element.querySelector('input:not([type=hidden], [aria-hidden=true])') : null;
  return inner?.checkVisibility() && !inner.closest('[role=listbox], [role=menu]') ? undefined : aria;
}

export function isDeclaredControl(element: Element): boolean {
  return declaredRole(element) !== undefined;
}

/** The role as the notation shows it, if a person can operate the element. */
export function controlRole(element: Element): string | undefined {
  const declared = declaredRole(element) ?? portRole(element);
  if (declared) return declared;
  const weak = weakRole(element, isDeclaredControl);
  const parent = weak && flatParent(element);
  const partOfControl = parent && flatClosest(parent, (at) => isDeclaredControl(at) || weakRole(at, isDeclaredControl));
  return partOfControl ? undefined : weak;
}

export function isDisabled(element: Element): boolean {
  return matchesCss(element, ':disabled') || element.closest('[aria-disabled=true]') !== null;
}

/** What a person sees and clicks in the element's place: the label of a hidden input, else the element. */
export function standIn(element: Element): Element {
  if (!(element instanceof HTMLInputElement) || !/^(?:checkbox|radio|file)$/.test(element.type)) return element;
  const { width, height } = element.getBoundingClientRect();
  if (width > 2 && height > 2 && isDrawn(element)) return element;
  return labelsOf(element).find(isDrawn) ?? element;
}
