// From whatever a label led to (a control, a group, a caption) to the field that it stands for.
import type { Wanted } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import { describe } from '../dom/describe';
import { isDrawn } from '../dom/drawn';
import { controlRole } from '../dom/roles';
import { flatChildren, flatContains, flatParent, matchesCss, referencedBy } from '../dom/tree';
import { isEditingHost, isTextBox } from '../dom/field-kinds';
import {
  BUTTON,
  CHECKABLE,
  descendants,
  fieldsIn,
  isBacking,
  isSettable,
  isRendered,
  isShowing,
  mayBeWidget,
  lineage,
} from './elements';
import { isGroup } from './widgets/all';
import { looksLikeToggle } from './widgets/toggle';
import { opensList } from './popup/opens-list';
import { cellAround } from './cells/cell';
import { gridCell } from './cells/edit';
import { editableText } from './editors/text-map';

/** How far up from a caption, or from a hidden field, its widget may be. */
const REACH = 4;
const MOST_LISTED = 6;

export function fieldAt(target: Element, wanted: Wanted): Element {
  const start = target instanceof HTMLLabelElement ? (target.control ?? target) : target;
  if (matchesCss(start, 'input[type=file]'))
    throw new PillionError('bad_args', 'This field takes files, not a value. Nothing was changed.');
  const backing = isBacking(start) ? start : selectSearchedBy(start);
  if (backing) return drawnInPlaceOf(backing, wanted);
  const cell = cellAround(start);
  // A cell is set through its own field or its own editor, and never through the field of the next.
  if (cell) return gridCell.matches(cell, wanted) ? cell : (fieldWithin(cell, wanted) ?? cell);
  const field =
    partOfText(start) ??
    (isSettable(start) ? start : undefined) ??
    fieldWithin(start, wanted) ??
    lineage(start).find(
      (outer) => isEditingHost(outer) || (isSettable(outer) && !matchesCss(outer, '[role=listbox]')),
    ) ??
    fieldLabelledBy(start, wanted) ??
    (isClickable(start) ? start : fieldBeside(start, wanted));
  if (field) return field;
  throw new PillionError(
    'not_found',
    'That is no field, and none is next to it. Nothing was changed. Give the ref of the field.',
  );
}

/** The field of a frame that an editor has to itself. */
export function fieldOfFrame(wanted: Wanted): Element {
  return fieldAt(document.body, wanted);
}

/** Text in an editor stands for itself. Only the editor's sole text, or its placeholder, stands for the editor. */
function partOfText(start: Element): Element | undefined {
  if (!(start instanceof HTMLElement) || !start.isContentEditable || isSettable(start)) return undefined;
  const host = [...lineage(start), document.body].find(isEditingHost);
  return host && editableText(start).trim() === editableText(host).trim() ? host : start;
}

function isClickable(element: Element): boolean {
  return !matchesCss(element, 'label, legend') && !isSettable(element) && controlRole(element) !== undefined;
}

/** A caption may take clicks, to pass the focus on, without being the widget. */
function fieldLabelledBy(caption: Element, wanted: Wanted): Element | undefined {
  if (!caption.id) return undefined;
  const root = caption.getRootNode() as ParentNode;
  const named = [...root.querySelectorAll(`[aria-labelledby~="${CSS.escape(caption.id)}"]`)].filter(isRendered);
  return named.find((element) => isSettable(element) || isGroup(element, wanted));
}

function fieldWithin(container: Element, wanted: Wanted): Element | undefined {
  const found = candidatesIn(container, wanted);
  if (found.length <= 1) return found[0];
  const some = found.slice(0, MOST_LISTED).map(describe).join(' ');
  throw new PillionError(
    'ambiguous',
    `That holds ${found.length} fields: ${some}. Nothing was changed. Set each by itself.`,
  );
}

function candidatesIn(container: Element, wanted: Wanted): Element[] {
  if (isGroup(container, wanted)) return [container];
  const fields = fieldsIn(container);
  // An editor's toolbar, a picker's button and a combobox's list only serve the field.
  const isHelper = (field: Element) =>
    matchesCss(field, `${BUTTON}, [role=listbox], [role=toolbar] *`) &&
    !matchesCss(field, '[role=combobox]:not([role=toolbar] *)');
  const main = fields.filter((field) => !isHelper(field));
  return main.length > 0 ? main : fields;
}

/** The search box in the closed list of a select may have been taken for the field. */
function selectSearchedBy(box: Element): Element | undefined {
  if (!isTextBox(box) || isDrawn(box)) return undefined;
  const before = lineage(box, REACH).flatMap((outer) => outer.previousElementSibling ?? []);
  return before.find((sibling) => matchesCss(sibling, 'select') && isBacking(sibling));
}

/** A library hides the native field and draws its own around it or next to it. */
function drawnInPlaceOf(hidden: Element, wanted: Wanted): Element {
  const wrapper = lineage(hidden, REACH).find((outer) => outer !== hidden && isSettable(outer));
  if (wrapper) return wrapper;

  const parent = flatParent(hidden);
  const around = [hidden.nextElementSibling, hidden.previousElementSibling, parent].flatMap((near) =>
    near && isRendered(near) && !matchesCss(near, 'label, form') ? [near] : [],
  );
  for (const near of around) {
    const [field, other] = isSettable(near) && !isBacking(near) ? [near] : candidatesIn(near, wanted);
    // A neighbour with a name is a field in its own right.
    if (other || matchesCss(field, 'input[name], select[name], textarea[name]')) continue;
    // In what stands for a select, a plain text box only searches.
    const onlySearches = matchesCss(hidden, 'select:not([multiple])') && field && isTextBox(field) && !opensList(field);
    const found =
      field && !onlySearches ? field : matchesCss(hidden, 'select, [type=hidden]') && widgetWithoutRole(near);
    if (found) return found;
  }
  if (hidden instanceof HTMLSelectElement && parent && isShowing(parent)) return hidden;
  throw new PillionError('not_found', 'The field is hidden. Nothing was changed. Do what reveals it first.');
}

/** Plain text is the caption of the field that shares its row, or else of the next one. */
function fieldBeside(caption: Element, wanted: Wanted): Element | undefined {
  for (const inner of lineage(caption, REACH)) {
    const row = flatParent(inner);
    if (!row) break;
    const siblings = [...flatChildren(row)].filter((node) => node instanceof Element);
    const inRow = candidatesIn(row, wanted);
    for (const next of siblings.slice(siblings.indexOf(inner) + 1).filter(isRendered)) {
      if (inRow[0] === row && (isSettable(next) || mayBeWidget(next) || fieldsIn(next).length > 0)) return row;
      const field =
        isSettable(next) && !isBacking(next) ? next : (candidatesIn(next, wanted)[0] ?? widgetWithoutRole(next));
      if (field) return hasOtherLabel(field, caption) ? undefined : field;
    }
    const [only, other] = inRow;
    if (only) return other || matchesCss(row, 'form, main, body') || hasOtherLabel(only, caption) ? undefined : only;
  }
  return undefined;
}

/** A help button, such as "?", may stand between a caption and its field. */
function widgetWithoutRole(container: Element): Element | undefined {
  return [container, ...descendants(container)].find(
    (element) => mayBeWidget(element) && (element.textContent.trim().length > 1 || looksLikeToggle(element)),
  );
}

function hasOtherLabel(field: Element, caption: Element): boolean {
  // A number or a sign is a value that the page shows, and the caption of nothing.
  if (!/\p{L}/u.test(caption.textContent)) return true;
  const namedBy = referencedBy(field, 'aria-labelledby').filter(
    (label) => isShowing(label) && !flatContains(field, label),
  );
  const isCaption = (label: Element) => flatContains(label, caption) || flatContains(caption, label);
  if (namedBy.some((label) => label.textContent.trim()) && !namedBy.some(isCaption) && !matchesCss(field, CHECKABLE))
    return true;
  const labels = 'labels' in field && field.labels instanceof NodeList ? [...field.labels] : [];
  return labels.some(
    (label) =>
      label instanceof HTMLElement &&
      label.innerText.trim() &&
      !flatContains(label, caption) &&
      isShowing(label) &&
      !matchesCss(field, '[type=checkbox]'),
  );
}
