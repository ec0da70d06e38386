// Text that a step makes the page copy goes to the agent, and the person's clipboard keeps what it has.
import { hook } from './hook';
import { notify } from './notices';

const LONGEST = 4000;

function copied(text: string): void {
  if (text !== '') notify({ kind: 'copied', text: text.slice(0, LONGEST) });
}

function selectedText(): string {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return String(getSelection());
  return field.type === 'password' ? '' : field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? undefined);
}

async function takeItems([items]: unknown[]): Promise<void> {
  for (const item of items as ClipboardItem[])
    if (item.types.includes('text/plain')) copied(await (await item.getType('text/plain')).text());
}

/** Does what the browser would: asks the page's `copy` listeners, and otherwise takes the selection. */
function copySelection(): boolean {
  const clipboardData = new DataTransfer();
  const event = new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true });
  const isLeftToBrowser = (document.activeElement ?? document).dispatchEvent(event);
  copied(isLeftToBrowser ? selectedText() : clipboardData.getData('text/plain'));
  return true;
}

export function catchCopies(until: AbortSignal): void {
  hook(
    Document.prototype,
    'execCommand',
    (proceed, [command]) => (/^copy$/i.test(String(command)) ? copySelection() : proceed()),
    until,
  );
  // Only a secure page has it.
  if (typeof Clipboard === 'undefined') return;
  hook(Clipboard.prototype, 'writeText', async (_, [text]) => copied(String(text)), until);
  hook(Clipboard.prototype, 'write', (_, args) => takeItems(args), until);
}
