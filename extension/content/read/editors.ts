// A code editor draws only the lines in view, and its model is out of a content script's reach. The worker runs a
// function in the page's world that hands each model's text over in an event (background/tools/reading/editors.ts).
import { EDITOR_SELECTOR, EDITOR_TEXT_EVENT } from '#messages/read';
import { drawnLines, isEditor } from '../dom/editors';
import { deepActiveElement, matchesCss } from '../dom/tree';

export interface EditorText {
  text: string;
  language: string;
  /** False when it was pieced together from the drawn lines. */
  exact: boolean;
}

const REACHING = { bubbles: true, cancelable: true, composed: true };
const handedOver = new WeakMap<EventTarget, string>();

/** The editor that `element` is, or only wraps. */
export function soleEditorIn(element: Element): Element | undefined {
  if (isEditor(element)) return element;
  const editors = element.querySelectorAll(EDITOR_SELECTOR);
  return editors.length === 1 && element.textContent.trim() === editors[0]?.textContent.trim() ? editors[0] : undefined;
}

function receive(event: Event): void {
  if (event instanceof CustomEvent && typeof event.detail === 'string' && event.target) {
    handedOver.set(event.target, event.detail);
  }
}

/** Text that was handed over is used once, so that it is never older than the reading. */
export function editorText(editor: Element): EditorText {
  editor.addEventListener(EDITOR_TEXT_EVENT, receive);
  const whole = handedOver.get(editor);
  handedOver.delete(editor);
  const language =
    editor.querySelector('[data-language]')?.getAttribute('data-language') ??
    editor.closest('[data-mode-id]')?.getAttribute('data-mode-id');
  return {
    text: whole ?? drawnLines(editor),
    language: /^[\w+#-]{1,20}$/.exec(language ?? '')?.[0] ?? '',
    exact: whole !== undefined,
  };
}

/**
 * For an editor whose model cannot be reached: selects all, and has it copy to an event, not to the clipboard.
 * That takes the focus for a moment, so it is done only to an editor that the agent asked for by name.
 */
export function copyFromEditor(editor: Element): void {
  const input = editor.querySelector('.native-edit-context') ?? editor.querySelector('textarea, [contenteditable]');
  if (handedOver.has(editor) || !(input instanceof HTMLElement)) return;
  const focused = deepActiveElement();
  const press = (key: string) => {
    const modifier = navigator.userAgent.includes('Mac') ? { metaKey: true } : { ctrlKey: true };
    const letter = key.toUpperCase();
    const init = { key, code: `Key${letter}`, keyCode: letter.charCodeAt(0), ...modifier, ...REACHING };
    return !input.dispatchEvent(new KeyboardEvent('keydown', init));
  };
  input.focus({ preventScroll: true });
  if (press('a')) {
    const clipboardData = new DataTransfer();
    input.dispatchEvent(new ClipboardEvent('copy', { clipboardData, ...REACHING }));
    if (clipboardData.types.includes('text/plain')) handedOver.set(editor, clipboardData.getData('text/plain'));
    // Monaco's key for undoing a selection. In other editors it can undo an edit.
    if (matchesCss(editor, '.monaco-editor')) press('u');
  }
  if (focused instanceof HTMLElement && focused !== document.body) focused.focus({ preventScroll: true });
  else input.blur();
}
