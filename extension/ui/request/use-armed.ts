import { useEffect, useState } from 'preact/hooks';

const ARMING_MS = 800;
/** The keys that work the window. Any other means that the person is still typing for somewhere else. */
const OWN_KEYS = /^(Tab|Shift|Escape|Arrow\w+|Page\w+|Home|End)$/;

/**
 * False for a moment after the window appears, comes to the front or gets stray input, so that a key or click meant
 * for another window answers nothing.
 */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const over = new AbortController();
    const options = { signal: over.signal, capture: true };
    let timer: ReturnType<typeof setTimeout> | undefined;
    let pointerSince = Infinity;

    const disarm = () => {
      clearTimeout(timer);
      setArmed(false);
      timer = document.hidden
        ? undefined
        : setTimeout(() => {
            timer = undefined;
            setArmed(true);
          }, ARMING_MS);
    };
    const onKey = ({ key, repeat, target }: KeyboardEvent) => {
      const pressesButton = target instanceof HTMLButtonElement && (key === 'Enter' || key === ' ') && !repeat;
      if (timer || !(pressesButton || OWN_KEYS.test(key))) disarm();
    };
    // The click that focuses the window is meant for it if the pointer has been over it for a while.
    const onFocus = ({ target }: Event) => {
      if (target === window && performance.now() - pointerSince < ARMING_MS / 4) disarm();
    };

    const root = document.documentElement;
    root.addEventListener('pointerenter', () => (pointerSince = performance.now()), { signal: over.signal });
    root.addEventListener('pointerleave', () => (pointerSince = Infinity), { signal: over.signal });
    addEventListener('visibilitychange', disarm, options);
    addEventListener('focus', onFocus, options);
    addEventListener('keydown', onKey, options);
    addEventListener('pointerdown', () => timer && disarm(), options);
    disarm();
    return () => {
      over.abort();
      clearTimeout(timer);
    };
  }, []);
  return armed;
}
