// A code editor's model is out of a content script's reach, so its text is handed over in an event.

interface TextModel {
  getValue(): string;
}

interface CodeMirrorNode {
  view?: { state: { doc: { toString(): string } } };
}

/** What each editor hangs on its own elements. */
interface EditorElement extends Element {
  cmView?: CodeMirrorNode;
  cmTile?: CodeMirrorNode;
  CodeMirror?: TextModel;
  env?: { editor?: TextModel };
}

declare const monaco: { editor?: { getModels(): (TextModel & { uri: { toString(): string } })[] } } | undefined;

function textOf(editor: EditorElement): string | undefined {
  const content = editor.querySelector<EditorElement>('.cm-content');
  const models = typeof monaco === 'undefined' ? [] : (monaco.editor?.getModels() ?? []);
  const model =
    editor.CodeMirror ??
    editor.env?.editor ??
    models.find(({ uri }) => uri.toString() === editor.getAttribute('data-uri'));
  return model?.getValue() ?? (content?.cmTile ?? content?.cmView)?.view?.state.doc.toString();
}

export function handOverEditorText({ selector, eventName }: { selector: string; eventName: string }): void {
  const roots: ParentNode[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      // A form is no editor, and a field of it can hide `matches`.
      if (element.localName === 'form' || !element.matches(selector)) continue;
      element.dispatchEvent(new CustomEvent(eventName, { detail: textOf(element) }));
    }
  }
}
