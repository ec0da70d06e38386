import { useEffect, useState } from 'preact/hooks';

const ARMING_MS = 800;
/** The keys that work the window. Any other means that the person is still typing for somewhere else. */
const OWN_KEYS = /^(Tab|Shift|Escape|Arrow\w+|Page\w+|Home|End)$/;

/** False for a moment after the window appears or gets stray input, which was meant for another window. */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const over = new AbortController();
    const options = { signal: over.signal, capture: true };
    let arming: ReturnType<typeof setTimeout> | undefined;

    const arm = () => {
      arming = undefined;
      setArmed(true);
    };
    const disarm = () => {
      clearTimeout(arming);
      setArmed(false);
      arming = document.hidden ? undefined : setTimeout(arm, ARMING_MS);
    };
    const onKey = ({ key, repeat, target }: KeyboardEvent) => {
      const pressesButton = target instanceof HTMLButtonElement && (key === 'Enter' || key === ' ');
      if (pressesButton ? repeat || arming : !OWN_KEYS.test(key)) disarm();
    };
    // No button keeps the focus, so a key that arrives when the window gets it back presses none.
    const onBlur = () => document.querySelectorAll('button').forEach((button) => button.blur());

    addEventListener('visibilitychange', disarm, options);
    addEventListener('keydown', onKey, options);
    addEventListener('pointerdown', () => arming && disarm(), options);
    addEventListener('blur', onBlur, { signal: over.signal });
    disarm();
    return () => {
      over.abort();
      clearTimeout(arming);
    };
  }, []);
  return armed;
}
