// The options of an open list, with or without roles.
import type { Option } from '#shared/values/options';
import { matchesCss } from '../../dom/tree';
import { descendants, hasSize, isRendered, lineage, roles } from '../elements';
import { piecesOf, textOf } from '../pieces';

export interface Row extends Option {
  element: Element;
  disabled: boolean;
}

const OPTION = roles('option menuitem menuitemradio menuitemcheckbox treeitem');
/** How far above its text the element of a row without a role may be. */
const ROW_DEPTH = 2;

export function rowsIn(root: Element): Row[] {
  const options = [root, ...descendants(root)].filter(
    (element) => matchesCss(element, OPTION) && isRendered(element) && hasSize(element),
  );
  if (options.length > 0)
    return options.map((element) => rowOf(element, textOf(element) || (element.ariaLabel ?? ''), [element]));
  return piecesOf(root, (element) => matchesCss(element, '[role=status], [role=alert]')).map(({ element, text }) =>
    rowOf(element, text, lineage(element, ROW_DEPTH)),
  );
}

function rowOf(element: Element, label: string, line: Element[]): Row {
  const aliases = ['aria-label', 'title', 'data-value', 'value'].flatMap((name) => element.getAttribute(name) || []);
  const disabled = line.some(
    (outer) => matchesCss(outer, '[aria-disabled=true], :disabled') || hasClass(outer, 'disabled'),
  );
  return { element, label, aliases, disabled };
}

function hasClass(element: Element, words: string): boolean {
  return new RegExp(`(^|\\s)([\\w-]+[-_])?(${words})(\\s|$)`).test(element.getAttribute('class') ?? '');
}

/** `isDoubtful`: it has only a class that many lists use for their highlight. */
export function markOf({ element }: Row): { on: Element; isDoubtful: boolean } | undefined {
  for (const on of matchesCss(element, OPTION) ? [element] : lineage(element, ROW_DEPTH)) {
    const [checkbox, other] = on.querySelectorAll<HTMLInputElement>('input[type=checkbox]');
    if (other) break;
    const state = checkbox ? String(checkbox.checked) : (on.ariaChecked ?? on.ariaSelected);
    if (state) return state === 'true' ? { on, isDoubtful: false } : undefined;
    if (hasClass(on, 'selected|checked')) return { on, isDoubtful: !hasClass(on, 'checked') };
  }
  return undefined;
}

/** Whether the list marks this row as chosen. In a single select the same marks may only mean highlighted. */
export function isTicked(row: Row): boolean {
  return markOf(row) !== undefined;
}
