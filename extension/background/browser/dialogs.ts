import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { debuggerEvents, keepAttached, onAnyCdp } from './debugger';
import { scoped } from './time';
import { tabActivity } from './watched-tabs';

export interface Dialog {
  type: string;
  message: string;
  defaultPrompt?: string;
}

const dialogs = new Map<number, Dialog & { closed: AbortController }>();

export function startDialogs(): void {
  onAnyCdp('Page.javascriptDialogOpening', (tabId, { type, message, defaultPrompt }) => {
    const closed = new AbortController();
    dialogs.set(tabId, { type, message, defaultPrompt, closed });
    // A dialog that opened before the debugger attached cannot be answered.
    keepAttached(tabId, closed.signal);
    tabActivity.emit(tabId);
  });
  onAnyCdp('Page.javascriptDialogClosed', forgetDialog);
  debuggerEvents.detached.on(({ tabId }) => forgetDialog(tabId));
}

function forgetDialog(tabId: number): void {
  dialogs.get(tabId)?.closed.abort();
  dialogs.delete(tabId);
  tabActivity.emit(tabId);
}

export function openDialog(tabId: number): Dialog | undefined {
  const dialog = dialogs.get(tabId);
  return dialog && { type: dialog.type, message: dialog.message, defaultPrompt: dialog.defaultPrompt };
}

export function describeDialog({ type, message }: Dialog): string {
  const what =
    type === 'beforeunload' ? 'A leave-page prompt is open' : `A native ${type} is open: "${quote(message, 400)}"`;
  return `${what}. Answer it with act: accept or dismiss.`;
}

export function refuseIfDialog(tabId: number): void {
  const dialog = openDialog(tabId);
  if (dialog) throw new PillionError('dialog_open', describeDialog(dialog));
}

/** A dialog stops its page, so whatever waits on the page ends with `dialog_open` instead. */
export async function unlessDialog<T>(tabId: number, work: () => Promise<T>): Promise<T> {
  refuseIfDialog(tabId);
  return scoped((ended) => {
    const opened = new Promise<never>((_, reject) => {
      tabActivity.on((id) => {
        const dialog = id === tabId && openDialog(tabId);
        if (dialog) reject(new PillionError('dialog_open', describeDialog(dialog)));
      }, ended);
    });
    return Promise.race([work(), opened]);
  });
}
