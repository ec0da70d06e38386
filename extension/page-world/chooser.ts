// Catches the ways of opening a file chooser that a content script cannot see. It needs no debugger, and lasts for one
// upload, so the person's own chooser is untouched.
import { hook } from './hook';

const LONGEST_LIFE_MS = 15_000;

/** The input is passed on as the `relatedTarget` of a `chooserEvent`, the one way to hand over a detached element. */
export function catchChooser({ chooserEvent }: { chooserEvent: string }): void {
  const ended = new AbortController();
  const { signal } = ended;
  const offer = (input: HTMLInputElement) => dispatchEvent(new FocusEvent(chooserEvent, { relatedTarget: input }));
  // The content script hears a click on an input that is in the page by itself.
  const isUnheard = (input: HTMLInputElement) => input.type === 'file' && !input.isConnected;
  const isClick = (event: unknown) => event instanceof Event && event.type === 'click';

  function pickFiles(options: unknown): Promise<unknown[]> {
    const multiple = Boolean(Object(options).multiple);
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
    const handleOf = (file: File) => ({ kind: 'file', name: file.name, getFile: async () => file });
    return new Promise((resolve, reject) => {
      input.addEventListener('change', () => resolve(Array.from(input.files ?? [], handleOf)));
      signal.addEventListener('abort', () => reject(new DOMException('No file was chosen.', 'AbortError')));
      offer(input);
    });
  }

  const inputs = HTMLInputElement.prototype;
  hook(inputs, 'click', (proceed, _, input) => (isUnheard(input) ? offer(input) : proceed()), signal);
  hook(
    inputs,
    'dispatchEvent',
    (proceed, [event], input) => (isUnheard(input) && isClick(event) ? offer(input) : proceed()),
    signal,
  );
  hook(inputs, 'showPicker', (proceed, _, input) => (input.type === 'file' ? input.click() : proceed()), signal);
  const picker = window as { showOpenFilePicker?: unknown };
  hook(picker, 'showOpenFilePicker', (_, [options]) => pickFiles(options), signal);

  addEventListener(`${chooserEvent}-end`, () => ended.abort(), { signal });
  AbortSignal.timeout(LONGEST_LIFE_MS).addEventListener('abort', () => ended.abort());
}
