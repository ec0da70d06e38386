import { useLayoutEffect } from 'preact/hooks';

export function useEscape(onEscape: () => void): void {
  useLayoutEffect(() => {
    // While text is being composed, Escape only ends that.
    const onKey = ({ key, isComposing }: KeyboardEvent) => key === 'Escape' && !isComposing && onEscape();
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [onEscape]);
}
