// The options of an open list, with or without roles.
import type { Option } from '#shared/values/options';
import { matchesCss } from '../../dom/tree';
import { descendants, hasSize, isRendered, lineage, roles } from '../elements';
import { piecesOf } from '../pieces';

export interface Row extends Option {
  element: Element;
  disabled: boolean;
}

const LISTED = roles('option menuitem menuitemradio menuitemcheckbox treeitem');
const OPTION = `${LISTED}, ${roles('radio checkbox')}`;
/** How far above its text the element of a row without a role may be. */
const ROW_DEPTH = 2;

export function rowsIn(root: Element): Row[] {
  const drawn = [root, ...descendants(root)].filter(
    (element) => matchesCss(element, OPTION) && isRendered(element) && hasSize(element),
  );
  // A list may have a box to tick in each option, or nothing but such boxes.
  const listed = drawn.filter((element) => matchesCss(element, LISTED));
  const options = listed.length > 0 ? listed : drawn.filter((element) => element.textContent.trim());
  if (options.length > 0) return options.map((element) => rowOf(element, labelOf(element), [element]));
  return piecesOf(root, (element) => matchesCss(element, '[role=status], [role=alert]')).map(({ element, text }) =>
    rowOf(element, text, lineage(element, ROW_DEPTH)),
  );
}

/** Without the options of a branch that lie inside it. */
function labelOf(option: Element): string {
  const pieces = piecesOf(option, (part) => matchesCss(part, `${LISTED}, [role=group], [role=menu]`));
  return pieces.map(({ text }) => text).join('\n') || (option.ariaLabel ?? '');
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
    if (other && !matchesCss(on, '[role=treeitem]')) break;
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
