import { isAgentAtWork } from './call';
import { hook } from './hook';
import { notify } from './notices';

/** The print window would stop the page until the person closes it. */
export function hookPrint(until: AbortSignal): void {
  hook(window, 'print', (proceed) => (isAgentAtWork() ? notify({ kind: 'print' }) : proceed()), until);
}
