// What a control holds, and the state that it is in.
import { MASK } from '#shared/policy/mask';
import { type Control, isField, isToggle } from '#shared/snapshot/tree';
import { drawnLines, editorOf } from './editors';
import { isDisabled } from './roles';
import { isSensitive } from './sensitive';
import { tidy, visibleText } from './text';
import { matchesCss } from './tree';

const MAX_VALUE_LENGTH = 20_000;
const ACTIVE_CLASS = /(?:^|[\s_-])(?<!\b(?:not?|non|un|in)-)(?:active|selected|checked)(?:\s|$)/;
const ARIA_FLAGS: Record<string, string> = {
  'aria-selected': 'selected',
  'aria-pressed': 'pressed',
  'aria-expanded': 'expanded',
  'aria-current': 'current',
  'aria-busy': 'busy',
};

function isOn(element: Element, attribute: string): boolean {
  const value = element.getAttribute(attribute);
  return !!value && value !== 'false';
}

export function isRequired(element: Element): boolean {
  return element.hasAttribute('required') || isOn(element, 'aria-required');
}

/** As the page shows it: an empty required field is not invalid until somebody has tried to leave it so. */
export function isInvalid(element: Element): boolean {
  return isOn(element, 'aria-invalid') || matchesCss(element, ':user-invalid, .is-invalid');
}

/** Many tabs, filters and toggles have nothing but a class to say that they are on. */
function isStyledActive(element: Element): boolean {
  return ACTIVE_CLASS.test(element.getAttribute('class') ?? '');
}

export function flagsOf(element: Element, role: string): string[] {
  const flags: string[] = [];
  if (isToggle(role) || role === 'option' || role === 'treeitem') {
    const native = element instanceof HTMLInputElement;
    const checked = native ? (element.indeterminate ? 'mixed' : String(element.checked)) : element.ariaChecked;
    if (checked === 'true' || checked === 'mixed') flags.push(checked === 'true' ? 'checked' : 'mixed');
  }
  for (const attribute of element.getAttributeNames()) {
    const flag = attribute.startsWith('aria-') && ARIA_FLAGS[attribute];
    if (flag && isOn(element, attribute)) flags.push(flag);
  }
  if (element.localName === 'summary')
    flags.push(element.parentElement?.hasAttribute('open') ? 'expanded' : 'collapsed');
  else if (!isField(role) && element.getAttribute('aria-expanded') === 'false') flags.push('collapsed');
  if (role === 'clickable' && element.querySelector('input:checked')) flags.push('checked');
  if (flags.length === 0 && !isField(role) && isStyledActive(element)) flags.push('active');
  if (role === 'link' ? isOn(element, 'aria-disabled') : isDisabled(element)) flags.push('disabled');
  if (isField(role)) {
    if (element.hasAttribute('readonly') || isOn(element, 'aria-readonly')) flags.push('readonly');
    if (element.hasAttribute('multiple')) flags.push('multiple');
    if (role === 'textbox' && editorOf(element)) flags.push('code');
    if (isRequired(element)) flags.push('required');
    if (isInvalid(element)) flags.push('invalid');
  }
  return [...new Set(flags)];
}

/** The flags that earn a row of a table a ref of its own. */
export function rowFlags(row: Element): string[] | undefined {
  if (!row.hasAttributes()) return undefined;
  const flags = row.getAttribute('aria-selected') === 'true' ? ['selected'] : [];
  const expanded = row.getAttribute('aria-expanded');
  if (expanded === 'true' || expanded === 'false') flags.push(expanded === 'true' ? 'expanded' : 'collapsed');
  return flags.length > 0 ? flags : undefined;
}

/** What follows the heading of the column that a table is sorted by. */
export function sortNote(cell: Element): string | undefined {
  const order = cell.getAttribute('aria-sort');
  return order === 'ascending' || order === 'descending' ? ` (sorted ${order})` : undefined;
}

export function contentsOf(element: Element, role: string): Pick<Control, 'value' | 'options'> {
  if (!isField(role) || isToggle(role)) return {};
  if (element instanceof HTMLSelectElement) {
    const value = [...element.selectedOptions].map(({ label }) => tidy(label)).join(', ');
    return { value, options: [...element.options].filter(({ hidden }) => !hidden).map(({ label }) => tidy(label)) };
  }
  const secret = isSensitive(element);
  const value = valueOf(element);
  return value ? { value: secret ? MASK : value.slice(0, MAX_VALUE_LENGTH) } : {};
}

function valueOf(element: Element): string {
  if (element instanceof HTMLInputElement && element.type === 'file') {
    return [...(element.files ?? [])].map(({ name }) => name).join(', ');
  }
  const editor = editorOf(element);
  if (editor) return drawnLines(editor);
  if (element.ariaValueText) return element.ariaValueText;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLElement && element.isContentEditable) return editableText(element);
  return element.ariaValueNow ?? closedText(element);
}

/** A line for each block, with its indentation. An editor keeps runs of spaces as no-break ones. */
function editableText({ innerText }: HTMLElement): string {
  const text = innerText.replace(/\n{2,}/g, '\n').replace(/^\n|\n$/g, '');
  return text.trim() === '' ? '' : text.replaceAll('\u00a0', ' ');
}

/** What a drop-down says itself, without the list that it may have open inside it. */
export function closedText(element: Element): string {
  const list = element.querySelector('[role=listbox], [role=menu]');
  return tidy(visibleText(element, MAX_VALUE_LENGTH).replace(list ? visibleText(list, MAX_VALUE_LENGTH) : '', ''));
}
