import type { Intent } from '#messages/guard';
import type { Call } from '../clients/call';
import type { Page } from '../clients/page';
import { checkUrl } from './policy';

export type { Intent };

/** Gives `undefined` without calling `run` when the step only lets go a submit that was stopped earlier. */
export async function guarded<T>(page: Page, intent: Intent, run: () => Promise<T>): Promise<T | undefined> {
  if (intent.kind === 'navigate') checkUrl(page.call, intent.url);
  return run();
}

export async function finishGuard(_page: Page): Promise<void> {}

export function guardUrl(call: Call, url: string): void {
  checkUrl(call, url);
}
