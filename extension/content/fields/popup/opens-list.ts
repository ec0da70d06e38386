// Whether a field is set by choosing from a list. A wrong yes costs a plain text box seconds, so it takes a clear sign.
import { flatParent, matchesCss } from '../../dom/tree';
import { isEditingHost, isTextBox, type TextBox } from '../../dom/field-kinds';
import { BUTTON, fieldsIn, isSettable, isShowing, leavesOnClick, lineage, OPENS_POPUP } from '../elements';

const SUGGESTS =
  /(^|[\s_-])(dropdown|cascader|auto-?complete|autosuggest|combobox|multiselect|typeahead)(\s|$|__|-input)/i;

export function opensList(field: Element): boolean {
  if (isEditingHost(field)) return matchesCss(field, '[role=combobox]:not([aria-multiline=true])');
  if (!isTextBox(field)) return !matchesCss(field, '[role=textbox]') && (isSettable(field) || !leavesOnClick(field));
  if (matchesCss(field, '[list], textarea:not([role=combobox])') || isSiteSearch(field)) return false;
  if (field.readOnly || matchesCss(field, `${OPENS_POPUP}, [aria-autocomplete=list], [aria-autocomplete=both]`))
    return true;
  const isDropdown = (outer: Element) =>
    matchesCss(outer, '[role=combobox], [aria-expanded]') || SUGGESTS.test(outer.getAttribute('class') ?? '');
  return lineage(field, 2).some(isDropdown) || hasListInWaiting(field);
}

/** Choosing one of its suggestions would run the search. It may have a select beside it, for where to look. */
function isSiteSearch(field: TextBox): boolean {
  const isNamedSo = field.form?.method === 'get' && /^(q|s|query|search)$/.test(field.name);
  const scope = field.closest('search, [role=search]') ?? (isNamedSo ? field.form : null);
  return (
    scope !== null &&
    fieldsIn(scope).filter((other) => !matchesCss(other, `select, [role=listbox], ${BUTTON}`)).length === 1
  );
}

/** A page that suggests by itself turns the browser's suggestions off, and keeps a closed list after the box. */
function hasListInWaiting(field: TextBox): boolean {
  const isClosedList = (next: Element | null | undefined) =>
    !!next &&
    matchesCss(
      next,
      'ul, [role=listbox], [class*=suggest], [class*=result], [class*=option], [class*=menu], [id*=suggest]',
    ) &&
    !isShowing(next) &&
    getComputedStyle(next).position === 'absolute';
  const parent = flatParent(field);
  return field.autocomplete === 'off' && [...(parent?.children ?? []), parent?.nextElementSibling].some(isClosedList);
}
