// A code editor draws only the lines in view, and its model is out of a content script's reach. The worker runs a
// function in the page's world that hands each model's text over in an event (background/tools/reading/editors.ts).
import { EDITOR_SELECTOR, EDITOR_TEXT_EVENT } from '#messages/read';

export interface EditorText {
  text: string;
  language?: string;
  /** False when it was pieced together from the drawn lines. */
  exact: boolean;
}

const DRAWN_LINE = '.cm-line, .CodeMirror-code .CodeMirror-line, .view-line, .ace_line';
const handedOver = new WeakMap<EventTarget, string>();

export function isEditor(element: Element): boolean {
  return element.hasAttribute('class') && element.matches(EDITOR_SELECTOR);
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
  return { text: whole ?? drawnLines(editor), language: language ?? undefined, exact: whole !== undefined };
}

function drawnLines(editor: Element): string {
  return [...editor.querySelectorAll(DRAWN_LINE)]
    .map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent }))
    .sort((a, b) => a.top - b.top)
    .map(({ text }) => text.replaceAll('\u00a0', ' ').replaceAll('\u200b', ''))
    .join('\n');
}
