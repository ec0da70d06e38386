import { cursorOf, weakRole } from './clickable';
import { isDrawn } from './drawn';
import { labelsOf } from './labels';
import { inOnePass } from './pass';
import { declaredRole, isDeclaredControl } from './roles';
import { type Sight, showsChild, sightOf, sightWithin } from './sight';
import { OPAQUE } from './text';
import { flatChildren, flatParent, isElement } from './tree';

/** Styled boxes and upload buttons hide the real input, and leave its label to be clicked. */
export function worksUnseen(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === 'file') return true;
  return (element.type === 'checkbox' || element.type === 'radio') && labelsOf(element).some(isDrawn);
}

/** Whether the notation shows a control that has this sight. */
export function isOffered(element: Element, sight: Sight | undefined): boolean {
  if (!sight?.visible || sight.clippedBy) return worksUnseen(element);
  // Widget libraries keep a hidden twin of their control for the form to submit.
  const twin = sight.faint && element.getAttribute('tabindex') === '-1' && element.matches('input, select, textarea');
  return !twin || worksUnseen(element);
}

/** Every control that the notation would show, in reading order. */
export function allControls(root: Element = document.documentElement): Element[] {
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
        (sight && !inControl ? weakRole(element, isDeclaredControl, cursor, outerCursor) : undefined);
      if (role && isOffered(element, sight)) controls.push(element);
      if (!sight)
        controls.push(
          ...[...element.querySelectorAll('input')].filter(
            (input) => labelsOf(input).some(isDrawn) && worksUnseen(input),
          ),
        );
      if (!sight || OPAQUE.has(element.localName)) continue;
      for (const child of flatChildren(element).reverse()) {
        if (!isElement(child) || !showsChild(element, child)) continue;
        pending.push({
          element: child,
          sight: sightWithin(child, sight),
          outerCursor: cursor,
          inControl: inControl || !!role,
        });
      }
    }
    return controls;
  });
}
