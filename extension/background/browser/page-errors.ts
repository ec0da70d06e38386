import { onAnyCdp } from './debugger';
import { perTab } from './watched-tabs';

const ERRORS_KEPT = 50;

const errorsOf = perTab((): { at: number; text: string }[] => []);

export function startPageErrors(): void {
  onAnyCdp('Runtime.exceptionThrown', (tabId, { timestamp, exceptionDetails: { exception, text, url } }) => {
    if (url?.startsWith('chrome-extension:')) return;
    const description = exception?.description ?? (exception?.value === undefined ? text : String(exception.value));
    const errors = errorsOf(tabId);
    if (errors.push({ at: timestamp, text: description.split('\n')[0] ?? '' }) > ERRORS_KEPT) errors.shift();
  });
}

/** Uncaught errors since a moment, each once, without those that the page was already repeating. */
export function pageErrorsSince(tabId: number, since: number): string[] {
  const errors = errorsOf(tabId);
  const isRoutine = (text: string) => errors.filter((error) => error.text === text && error.at < since).length > 2;
  return [...new Set(errors.filter(({ at, text }) => at >= since && !isRoutine(text)).map(({ text }) => text))];
}
