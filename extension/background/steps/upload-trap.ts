/**
 * Runs in the page's own world, so it can use nothing from outside its body. It catches the ways of opening a file
 * chooser that a content script cannot see, and passes the input on as the `relatedTarget` of a `chooserEvent`.
 * It needs no debugger, and `${chooserEvent}-end` takes it out again, so the person's own chooser is untouched.
 */
export function trapChooser(chooserEvent: string): void {
  interface FileInput extends EventTarget {
    type: string;
    multiple: boolean;
    isConnected: boolean;
    files: Iterable<File>;
    click(): void;
  }
  // The worker's types know no DOM.
  const page = globalThis as unknown as EventTarget & {
    HTMLInputElement: { prototype: object };
    FocusEvent: new (type: string, init: { relatedTarget: FileInput }) => Event;
    document: { createElement(tag: 'input'): FileInput };
  };
  const LONGEST_LIFE_MS = 15_000;
  const undo: (() => void)[] = [];

  function replace(owner: object, name: string, value: unknown): void {
    const own = Object.getOwnPropertyDescriptor(owner, name);
    Reflect.defineProperty(owner, name, { value, configurable: true, writable: true });
    undo.push(() => (own ? Reflect.defineProperty(owner, name, own) : Reflect.deleteProperty(owner, name)));
  }

  function divert(
    method: string,
    opensChooser: (input: FileInput, event?: Event) => boolean,
    open: (input: FileInput) => void,
  ) {
    const { prototype } = page.HTMLInputElement;
    const original = Reflect.get(prototype, method) as (event?: Event) => unknown;
    replace(prototype, method, function (this: FileInput, event?: Event) {
      return this.type === 'file' && opensChooser(this, event) ? open(this) : original.call(this, event);
    });
  }

  const offer = (input: FileInput) => page.dispatchEvent(new page.FocusEvent(chooserEvent, { relatedTarget: input }));

  // The content script hears a click on an input that is in the page by itself.
  divert('click', (input) => !input.isConnected, offer);
  divert('dispatchEvent', (input, event) => !input.isConnected && event?.type === 'click', offer);
  divert(
    'showPicker',
    () => true,
    (input) => input.click(),
  );

  if ('showOpenFilePicker' in page) {
    replace(page, 'showOpenFilePicker', ({ multiple = false } = {}) => {
      const input = Object.assign(page.document.createElement('input'), { type: 'file', multiple });
      return new Promise((resolve, reject) => {
        const handles = () =>
          [...input.files].map((file) => ({ kind: 'file', name: file.name, getFile: async () => file }));
        input.addEventListener('change', () => resolve(handles()));
        undo.push(() => reject(new DOMException('No file was chosen.', 'AbortError')));
        offer(input);
      });
    });
  }

  function end(): void {
    for (const restore of undo.splice(0)) restore();
  }
  page.addEventListener(`${chooserEvent}-end`, end, { once: true });
  setTimeout(end, LONGEST_LIFE_MS);
}
