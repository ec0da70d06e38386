// Passes the writes that are kept back in this frame to the worker, and carries out its decisions.
import { type HookedWrite, hear, type WriteFate } from '#messages/page-world';
import { askPageWorld } from '../page-world';
import { tellWorker } from '../worker';
import { lastFormSent, repeatNavigation } from './navigations';

/** The ids of the page's hooks count up from 1, and those of stopped forms down. */
const stoppedForms = new Map<number, HookedWrite>();
let lastFormId = 0;

export function settleWrite({ id, fate }: { id: number; fate: WriteFate }): boolean {
  const form = stoppedForms.get(id);
  if (!form) return askPageWorld('settleWrite', { id, fate }) ?? false;
  if (fate !== 'hold') stoppedForms.delete(id);
  return fate === 'send' && repeatNavigation(form);
}

async function offer(write: HookedWrite): Promise<void> {
  // Once the extension has been reloaded or removed there is no guard, and the page must go on working.
  const fate = await tellWorker('writeHooked', write).catch((): WriteFate => (chrome.runtime?.id ? 'fail' : 'send'));
  if (write.id !== undefined) settleWrite({ id: write.id, fate });
}

export function listenForHookedWrites(): void {
  hear<HookedWrite>('write', (write) => void offer(write));
}

/** For where the debugger cannot stop a form: it is refused, or a rule would put an error page in the form's place. */
export function stopForms(until: AbortSignal): void {
  const stop = (event: NavigateEvent) => {
    if (!event.formData || !event.cancelable || lastFormSent()?.isRepeat) return;
    event.preventDefault();
    const texts = [...event.formData].map(([name, value]) => [name, typeof value === 'string' ? value : value.name]);
    const body = String(new URLSearchParams(texts));
    const write = { id: --lastFormId, method: 'POST', url: event.destination.url, body, isNavigation: true };
    stoppedForms.set(write.id, write);
    void offer(write);
  };
  window.navigation?.addEventListener('navigate', stop, { signal: until });
}
