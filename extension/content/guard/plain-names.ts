// What an element is called in a question to the person, who knows neither tags nor roles.
import { editorOf } from '../dom/editors';
import { FIELD, isEditingHost, takesText } from '../dom/field-kinds';
import { CELL, drawnGrid, gridAround } from '../dom/grid';
import { nameOf } from '../dom/names';
import { controlRole } from '../dom/roles';
import { visibleText } from '../dom/text';
import { matchesCss } from '../dom/tree';

const KINDS: Record<string, string> = {
  button: 'button',
  clickable: 'button',
  link: 'link',
  checkbox: 'box to tick',
  radio: 'choice',
  option: 'choice',
  switch: 'switch',
  select: 'list',
  combobox: 'list',
  slider: 'slider',
  file: 'file field',
  tab: 'tab',
  menuitem: 'menu item',
};

/** An editor seldom has a name, and is known by what it edits. */
function editorKind(element: Element): string | undefined {
  if (editorOf(element)) return 'Code editor';
  return isEditingHost(element) ? 'Text editor' : undefined;
}

function headingOf(element: Element): string | undefined {
  const grid = matchesCss(element, CELL) ? gridAround(element) : undefined;
  if (!grid) return undefined;
  const { rows, headings } = drawnGrid(grid);
  const cell = rows.flatMap(({ cells }) => cells).find((each) => each.element === element);
  return headings.find(({ column }) => column === cell?.column)?.text;
}

/** To stand in a sentence: `"Pay"`, `the code editor`, `an unnamed button`. A field's text is its value, and no name. */
export function nameInSentence(element: Element): string {
  const name = nameOf(element) || (matchesCss(element, FIELD) ? '' : visibleText(element, 80));
  const heading = headingOf(element);
  if (heading) return `${name ? `"${name}"` : 'the cell'} under "${heading}"`;
  if (name) return `"${name}"`;
  const editor = editorKind(element);
  if (editor) return `the ${editor.toLowerCase()}`;
  return `an unnamed ${takesText(element) ? 'field' : (KINDS[controlRole(element) ?? ''] ?? 'part of the page')}`;
}

/** To stand beside its value. The window has words of its own for an empty one. */
export function fieldLabel(field: Element): string {
  return nameOf(field) || (editorKind(field) ?? field.getAttribute('name') ?? '');
}
