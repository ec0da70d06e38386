import { portRole } from '../quirks/diagram-ports';
import { cursorOf, weakRole } from './clickable';
import { FAR_PX } from './concealment';
import { isDrawn } from './drawn';
import { editorOf, isEditor } from './editors';
import { labelsOf } from './labels';
import { inOnePass } from './pass';
import { declaredRole, isDeclaredControl } from './roles';
import { type Sight, showsChild, sightOf, sightWithin } from './visibility';
import { OPAQUE } from './children';
import { flatChildren, flatParent, isElement, matchesCss, pageRoot } from './tree';

/** How much longer than its text the label of a control off the page may be. */
const MAX_UNWRITTEN = 60;

/** Styled boxes and upload buttons hide the real input, and leave its label to be clicked. */
export function worksUnseen(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === 'file') return true;
  return (element.type === 'checkbox' || element.type === 'radio') && labelsOf(element).some(isDrawn);
}

/** A box far off the page is there to catch autofill or robots, and filling it in gets a form thrown away. */
function isDecoy(element: Element): boolean {
  if (!matchesCss(element, 'input:not([role], [type=checkbox], [type=radio], [type=submit], [type=button])'))
    return false;
  const { right, bottom } = element.getBoundingClientRect();
  return Math.min(right + scrollX, bottom + scrollY) < FAR_PX && !labelsOf(element).some(isDrawn);
}

/** Whether the notation shows a control that has this sight. */
export function isOffered(element: Element, sight: Sight | undefined): boolean {
  if (!sight?.visible) return worksUnseen(element);
  if ((!sight.faint && !sight.clippedBy) || worksUnseen(element) || editorOf(element)) return true;
  if (sight.clippedBy) return false;
  if (sight.faint === 'away' && isDecoy(element)) return false;
  // Widget libraries keep a hidden twin of their field for the form to submit.
  if (matchesCss(element, 'input, select, textarea'))
    return !matchesCss(element, '[tabindex="-1"], [aria-hidden=true]');
  // Off the page, a label that is not even written out would be words that only an agent reads.
  const written = element.textContent.trim();
  return (
    sight.faint === 'transparent' ||
    (written !== '' && (element.ariaLabel ?? written).length <= written.length + MAX_UNWRITTEN)
  );
}

/** A file input that waits for a script to open it: this undrawn element, or all that it holds. */
export function hiddenFileInput(undrawn: Element): HTMLInputElement | undefined {
  const input =
    undrawn.childElementCount === 0
      ? undrawn
      : undrawn.childElementCount <= 3 && undrawn.querySelector(':scope > input[type=file]');
  if (!(input instanceof HTMLInputElement) || input.type !== 'file' || undrawn.textContent.trim()) return undefined;
  return labelsOf(input).some(isDrawn) ? undefined : input;
}

/** The links of an image map. */
export function areasOf(image: Element): Element[] {
  const name = image.getAttribute('usemap')?.slice(1);
  return name ? [...document.querySelectorAll(`map[name="${CSS.escape(name)}"] area[href]`)] : [];
}

/** The inputs in an undrawn element that can be used all the same. */
function inputsUnder(undrawn: Element): Element[] {
  const inputs = undrawn.localName === 'input' ? [undrawn] : [...undrawn.querySelectorAll('input')];
  const upload = hiddenFileInput(undrawn);
  return inputs.filter((input) => input === upload || (worksUnseen(input) && labelsOf(input).some(isDrawn)));
}

/** Every control that the notation would show, in reading order. */
export function allControls(root: Element = pageRoot()): Element[] {
  return inOnePass(() => {
    const controls: Element[] = [];
    const pending = [
      { element: root, sight: sightOf(root), outerCursor: cursorOf(flatParent(root)), inControl: false },
    ];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { element, sight, outerCursor, inControl } = next;
      if (element.hasAttribute('inert')) continue;
      const cursor = sight?.style.cursor ?? outerCursor;
      const role =
        declaredRole(element) ??
        portRole(element, cursor, outerCursor) ??
        (sight && !inControl ? weakRole(element, isDeclaredControl, cursor, outerCursor) : undefined);
      if (!sight) controls.push(...inputsUnder(element));
      else if (role && isOffered(element, sight)) controls.push(element);
      else if (element.localName === 'img') controls.push(...areasOf(element));
      if (!sight || OPAQUE.has(element.localName)) continue;
      for (const child of flatChildren(element).reverse()) {
        if (!isElement(child) || !showsChild(element, child)) continue;
        pending.push({
          element: child,
          sight: sightWithin(child, sight),
          outerCursor: cursor,
          inControl: inControl || !!role || isEditor(element),
        });
      }
    }
    return controls;
  });
}
