// Copy and paste as events in the page. The person's clipboard is never read or written.

export interface Clip {
  text: string;
  html?: string;
}

const REACHING = { bubbles: true, cancelable: true, composed: true };

function transferOf({ text, html }: Clip): DataTransfer {
  const data = new DataTransfer();
  data.setData('text/plain', text);
  if (html !== undefined) data.setData('text/html', html);
  return data;
}

/** Tells whether the page took the paste in hand. */
export function offerPaste(element: Element, clip: Clip, { isCode = false } = {}): boolean {
  const clipboardData = transferOf(clip);
  // Without a list of links, some code editors turn to the real clipboard.
  if (isCode) clipboardData.setData('text/uri-list', '#');
  return !element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, ...REACHING }));
}

/** Pastes over the selection in the focused `element`, and does the browser's part if the page leaves that to it. */
export function pasteInto(element: Element, clip: Clip, options?: { isCode: boolean }): void {
  if (offerPaste(element, clip, options)) return;
  const init = { inputType: 'insertFromPaste', dataTransfer: transferOf(clip), ...REACHING };
  if (!element.dispatchEvent(new InputEvent('beforeinput', init))) return;
  if (clip.html === undefined) document.execCommand('insertText', false, clip.text);
  else document.execCommand('insertHTML', false, clip.html);
}

/** What the editor says that its selection holds, if it answers a copy. */
export function copyFrom(element: Element): string | undefined {
  const clipboardData = new DataTransfer();
  const isHandled = !element.dispatchEvent(new ClipboardEvent('copy', { clipboardData, ...REACHING }));
  // Older editors put the text in their text area, for the browser to copy.
  const fromBox = element instanceof HTMLTextAreaElement ? element.value : undefined;
  return (isHandled ? clipboardData.getData('text/plain') : fromBox)?.replaceAll('\r\n', '\n');
}
