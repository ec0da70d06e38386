// What kind of thing an element is, as far as setting it goes.
import { readLabel } from '#shared/policy/wording';
import { isEditingHost, isField, isTextBox } from '../dom/field-kinds';
import { nameOf } from '../dom/names';
import { isOwnUi } from '../dom/own-ui';
import { controlRole } from '../dom/roles';
import { flatChildren, flatParent, matchesCss } from '../dom/tree';

export const roles = (names: string) => names.replace(/(\w+) ?/g, '[role=$1],').slice(0, -1);

export const BUTTON = 'button, [role=button]';
export const CHECKABLE = `input[type=checkbox], input[type=radio], [aria-checked], [aria-pressed], ${roles('checkbox switch radio')}`;
export const OPENS_POPUP = '[role=combobox], [aria-haspopup]:not([aria-haspopup=false])';
const NATIVE = 'input:not([type=button], [type=submit], [type=reset], [type=image], [type=file]), textarea, select';
const ALSO_SETTABLE = `input[type=hidden], iframe, [role=listbox], ${CHECKABLE}, ${OPENS_POPUP}`;

export function takesTyping(element: Element): element is HTMLElement {
  return isTextBox(element) ? !element.readOnly && !element.disabled : isEditingHost(element);
}

/** A field that takes a value and not files, or what may stand for one: a menu's button, a list, an editor's frame. */
export function isSettable(element: Element): boolean {
  return matchesCss(element, ALSO_SETTABLE) || (isField(element) && !matchesCss(element, '[type=file]'));
}

export function isRendered(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true });
}

export function hasSize(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 2 && height > 2;
}

export function isShowing(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && hasSize(element);
}

/** A native field that only keeps the value of a widget drawn in its place. */
export function isBacking(element: Element): boolean {
  if (!matchesCss(element, NATIVE) || matchesCss(element, '[type=checkbox], [type=radio], [type=range]')) return false;
  if (!isRendered(element)) return true;
  if (matchesCss(element, '[tabindex="-1"]') && element.closest('[aria-hidden=true]') && !isShowingInFull(element))
    return true;
  return matchesCss(element, 'select, [tabindex="-1"]') && !hasSize(element);
}

function isShowingInFull(element: Element): boolean {
  const parent = flatParent(element);
  return isShowing(element) && (!parent || hasSize(parent));
}

/** Through shadow roots and slots, in reading order. `stopAt` keeps the walk out of an element's children. */
export function descendants(root: Element, stopAt?: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  const visit = (parent: Element) => {
    for (const child of flatChildren(parent)) {
      if (!(child instanceof Element) || isOwnUi(child)) continue;
      found.push(child);
      if (!stopAt?.(child)) visit(child);
    }
  };
  visit(root);
  return found;
}

export function findAll(root: Element, selector: string): Element[] {
  return descendants(root).filter((element) => matchesCss(element, selector));
}

/** The fields under `root` that a person could set, without their parts. */
export function fieldsIn(root: Element): Element[] {
  const isOperable = (element: Element) => {
    if (!isSettable(element) || isBacking(element)) return false;
    // A styled checkbox may have no box of its own.
    const drawn = matchesCss(element, 'input') ? [element, flatParent(element)] : [element];
    return drawn.some((part) => part && isRendered(part));
  };
  return descendants(root, isOperable).filter(isOperable);
}

/** The element, then up to `levels` of its ancestors, short of the body. */
export function lineage(element: Element, levels = Infinity): Element[] {
  const line = [element];
  for (
    let next = flatParent(element);
    next && next !== document.body && line.length <= levels;
    next = flatParent(next)
  ) {
    line.push(next);
  }
  return line;
}

/** What the markup says an element is for, where it has no role to say it. */
export function hintsOf(element: Element): string {
  const attributes = ['class', 'part', 'aria-label', 'title', 'data-action', 'data-testid'];
  return attributes.map((name) => element.getAttribute(name) ?? '').join(' ');
}

/** Something with no role of a field that a page may have built one from. Never a button that does a deed. */
export function mayBeWidget(element: Element): boolean {
  if (matchesCss(element, 'label, legend') || isSettable(element) || controlRole(element) === undefined) return false;
  return (
    isShowing(element) &&
    !leavesOnClick(element) &&
    !(matchesCss(element, `a, ${BUTTON}`) && readLabel(nameOf(element)).verb)
  );
}

/** A click on these leaves the page or sends its form, which setting a field must never do. */
export function leavesOnClick(element: Element): boolean {
  const actor = lineage(element).find((candidate) => matchesCss(candidate, 'button, input, a[href]'));
  if (!actor || matchesCss(actor, `${OPENS_POPUP}, ${CHECKABLE}, [aria-expanded]`)) return false;
  if (actor instanceof HTMLAnchorElement) return !/^(#|javascript:|$)/.test(actor.getAttribute('href') ?? '');
  const { form, type } = actor as HTMLButtonElement | HTMLInputElement;
  return form !== null && ['submit', 'reset', 'image'].includes(type);
}
