// A code editor draws gutters, cursors and fragments of lines around a hidden field. It is shown as that one field.
import { EDITOR_SELECTOR } from '#messages/read';
import { matchesCss } from './tree';

const DRAWN_LINE = '.cm-line, .CodeMirror-code .CodeMirror-line, .view-line, .ace_line';

export function isEditor(element: Element): boolean {
  return element.localName === 'div' && element.hasAttribute('class') && matchesCss(element, EDITOR_SELECTOR);
}

/** The editor that this element takes the typing for. */
export function editorOf(field: Element): Element | undefined {
  const editor = matchesCss(field, 'textarea, [role=textbox], [contenteditable]')
    ? field.closest(EDITOR_SELECTOR)
    : null;
  return editor?.querySelector('textarea, [role=textbox], [contenteditable]') === field ? editor : undefined;
}

/** Only the lines in view are drawn, and not always in order. */
export function drawnLines(editor: Element): string {
  return [...editor.querySelectorAll(DRAWN_LINE)]
    .map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent }))
    .sort((a, b) => a.top - b.top)
    .map(({ text }) => text.replaceAll('\u00a0', ' ').replaceAll('\u200b', ''))
    .join('\n');
}
