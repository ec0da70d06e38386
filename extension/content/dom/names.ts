import { isField, isToggle } from '#shared/snapshot/tree';
import { accessibleName } from './accname';
import { codeName, handleName, iconName, nearbyLabel } from './guessed-name';
import { portName } from '../quirks/diagram-ports';
import { placeholderInData } from '../quirks/data-placeholder';
import { inOnePass } from './pass';
import { ariaRole, controlRole } from './roles';
import { closedText } from './state';
import { visibleText } from './text';
import { flatClosest, matchesCss } from './tree';

const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const MAX_UNSEEN_NAME = 80;

/** The name as the notation shows it, of a control, group, dialog or heading. */
export function nameOf(element: Element): string {
  return inOnePass(() => {
    const role = controlRole(element);
    return role ? controlName(element, role) : containerName(element);
  });
}

export function containerName(element: Element): string {
  const name = accessibleName(element, matchesCss(element, HEADING));
  if (name) return name;
  const role = ariaRole(element) ?? element.localName;
  if (role === 'radiogroup' || role === 'listbox') return nearbyLabel(element, false);
  const heading = role.endsWith('dialog') ? element.querySelector(HEADING) : null;
  return heading ? visibleText(heading, 100) : '';
}

export function controlName(element: Element, role: string): string {
  const field = isField(role);
  const name = givenOrWrittenName(element, role);
  if (name) return withoutEcho(name, element);
  if (role === 'port') return portName(element);
  if (!field) return visibleText(element, 100) || iconName(element) || handleName(element) || codeName(element);
  return (
    wrapperName(element) ||
    nearbyLabel(element, isToggle(role)) ||
    placeholderInData(element) ||
    (role === 'combobox' && closedText(element).slice(0, 100)) ||
    codeName(element)
  );
}

/**
 * An icon button is often named by a few words of no size, and those are the name that the browser gives it. Unseen
 * words in a mere clickable box, or more of them than a label needs, are content that the person is not shown.
 */
function givenOrWrittenName(element: Element, role: string): string {
  const fromContent = !isField(role) || isToggle(role);
  const isWeak = role === 'clickable' || role === 'draggable';
  const name = accessibleName(element, fromContent, isWeak);
  return !isWeak && fromContent && name.length > MAX_UNSEEN_NAME ? accessibleName(element, true, true) : name;
}

/** An avatar or a logo is often labelled with the very words beside it. */
function withoutEcho(name: string, element: Element): string {
  const half = name.slice(0, name.length >> 1);
  return name === `${half} ${half}` && visibleText(element, name.length) === half ? half : name;
}

/** A web component or an ARIA 1.1 combobox is labelled on the outside, and has its field inside. */
function wrapperName(field: Element): string {
  const root = field.getRootNode();
  const wrapper =
    root instanceof ShadowRoot ? root.host : field.parentElement && flatClosest(field.parentElement, '[role=combobox]');
  return wrapper ? accessibleName(wrapper, false) || (wrapper.getAttribute('label') ?? '') : '';
}
