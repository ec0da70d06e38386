import { EDITOR_SELECTOR, EDITOR_TEXT_EVENT } from '#messages/read';
import { within } from '../../browser/time';
import type { Page } from '../../clients/page';

interface TextModel {
  getValue(): string;
}

interface CodeMirrorNode {
  view?: { state: { doc: { toString(): string } } };
}

/** As much of an element as is needed here, with what each editor hangs on its own. */
interface PageElement extends EventTarget {
  localName: string;
  shadowRoot: PageElement | null;
  matches(selector: string): boolean;
  getAttribute(name: string): string | null;
  querySelector(selector: string): PageElement | null;
  querySelectorAll(selector: string): Iterable<PageElement>;
  cmView?: CodeMirrorNode;
  cmTile?: CodeMirrorNode;
  CodeMirror?: TextModel;
  env?: { editor?: TextModel };
}

declare const document: PageElement;
declare const monaco: { editor: { getModels(): (TextModel & { uri: { toString(): string } })[] } } | undefined;

const ANSWER_MS = 3000;

/** Has the frame's code editors hand their whole text to the content script (content/read/editors.ts). */
export async function askEditorsForText(page: Page, frameId: number): Promise<void> {
  const asked = chrome.scripting.executeScript({
    target: { tabId: page.tab.id, frameIds: [frameId] },
    world: 'MAIN',
    injectImmediately: true,
    func: handOverText,
    args: [EDITOR_SELECTOR, EDITOR_TEXT_EVENT],
  });
  // On failure the reading keeps the drawn lines, and says so.
  await within(
    asked.catch(() => undefined),
    ANSWER_MS,
    page.call.signal,
  );
}

/** Runs in the page's world, so it can use nothing from this file. */
function handOverText(selector: string, eventName: string): void {
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      // A form is no editor, and a field of it can hide `matches`.
      if (element.localName === 'form' || !element.matches(selector)) continue;
      const content = element.querySelector('.cm-content');
      const models = typeof monaco === 'undefined' ? [] : (monaco.editor?.getModels() ?? []);
      const model =
        element.CodeMirror ??
        element.env?.editor ??
        models.find(({ uri }) => uri.toString() === element.getAttribute('data-uri'));
      const detail = model?.getValue() ?? (content?.cmTile ?? content?.cmView)?.view?.state.doc.toString();
      element.dispatchEvent(new CustomEvent(eventName, { detail }));
    }
  }
}
