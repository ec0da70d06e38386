// The trap's side of the hooks that background/guard/script-hooks.ts puts in the page's own world.
import type { RequestCause, ScriptRequest } from '#shared/policy/requests';
import type { Step } from './commit';
import { typingFacts } from './facts';
import { takesText } from './fields';
import { formOf, onlyScriptSubmits, submissionOf } from './forms';
import { changesHarmlessly } from './judge';

const CHANNEL = crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Fired at a form whose `submit()` is called. Cancelling it stops the call. */
export const SCRIPT_SUBMIT = `${CHANNEL}-submit`;
/** Fired at the window before a `fetch` or an `XMLHttpRequest`. Cancelling it keeps the request back. */
export const SCRIPT_REQUEST = `${CHANNEL}-request`;

/** Keeps the hooks in place for another step. If they are not there, gives the channel to make them with. */
export function missingHooks(): string | undefined {
  return dispatchEvent(new Event(`${CHANNEL}-stay`, { cancelable: true })) ? CHANNEL : undefined;
}

export function requestOf(event: Event): ScriptRequest {
  return JSON.parse((event as CustomEvent<string>).detail) as ScriptRequest;
}

export function causeOf({ intent, element, pressed }: Step, { byEnter }: ScriptRequest): RequestCause {
  if (pressed) return { pressed };
  const typing = takesText(element) ? typingFacts(element) : undefined;
  const enters = byEnter && typing !== undefined && !typing.suggests;
  const form = formOf(element);
  const couldSubmit =
    form?.hasAttribute('action') && (enters || onlyScriptSubmits(form)) && !changesHarmlessly(element);
  return {
    chosen: intent.kind === 'set' && !typing ? intent.value : undefined,
    // In a form, a script takes Enter so that it does not stand for the button.
    buttons: enters && !form && typing.kind !== 'long' ? typing.buttons : undefined,
    formAddress: form && couldSubmit ? submissionOf(form)?.url : undefined,
  };
}

export function settleKeptRequests(fate: 'send' | 'fail'): void {
  dispatchEvent(new Event(`${CHANNEL}-${fate}`));
}
