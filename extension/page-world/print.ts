// The print window stops its page until the person closes it. So in an agent's tab it opens only if they asked for it.
import { isInCall } from './call';
import { hook } from './hook';
import { notify } from './notices';

/** A page may take a while to prepare what it prints. */
const PREPARING_MS = 30_000;
/** Cancelled by a document in which the person has just clicked or typed. */
const ASK_FOR_PERSON = 'page-world-was-person';

/** Pages often print from a new frame or window, in which nobody has clicked. */
function personAsked(): boolean {
  return [window, parent, top, opener as Window | null].some((other) => {
    try {
      return other && !other.performance.dispatchEvent(new Event(ASK_FOR_PERSON, { cancelable: true }));
    } catch {
      // It is another site's.
      return false;
    }
  });
}

export function hookPrint(until: AbortSignal): void {
  let pressedAt = -Infinity;
  const notePress = ({ isTrusted }: Event) => {
    if (isTrusted) pressedAt = isInCall() ? -Infinity : performance.now();
  };
  const answer = (event: Event) =>
    !isInCall() && performance.now() - pressedAt < PREPARING_MS && event.preventDefault();
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, notePress, { capture: true, signal: until });
  performance.addEventListener(ASK_FOR_PERSON, answer, { signal: until });

  const print = (proceed: () => unknown) => (personAsked() ? proceed() : notify({ kind: 'print' }));
  hook(window, 'print', print, until);
  // A popup can be written and printed at once, before the debugger reaches it.
  const open = (proceed: () => unknown) => {
    const popup = proceed() as Window | null;
    try {
      if (popup && popup !== window) hook(popup, 'print', print, until);
    } catch {
      // A window of that name shows another site already.
    }
    return popup;
  };
  hook(window, 'open', open, until);
}
