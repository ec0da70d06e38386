import { useEffect, useState } from 'preact/hooks';
import type { RunState } from '#messages/ui';
import { Icon } from './icons';
import type { Send } from './use-view';

/** Resume takes the place of Pause, where the second click of a double click would land on it. */
const DOUBLE_CLICK_MS = 600;

export function RunButtons({ run, send }: { run: RunState; send: Send }) {
  const [hasJustPaused, setJustPaused] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setJustPaused(false), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, [hasJustPaused]);

  const isRunning = run === 'running';
  const toggle = ({ detail: clicks }: MouseEvent) => {
    if (clicks > 1 || hasJustPaused) return;
    setJustPaused(isRunning);
    send({ type: 'run', state: isRunning ? 'paused' : 'running' });
  };
  return (
    <>
      <button
        type="button"
        class={isRunning ? '' : 'primary'}
        aria-disabled={hasJustPaused}
        onClick={toggle}
        onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      >
        <Icon name={isRunning ? 'pause' : 'play'} />
        {isRunning ? 'Pause' : 'Resume'}
      </button>
      <button
        type="button"
        class="stop"
        aria-disabled={run === 'stopped'}
        onClick={() => send({ type: 'run', state: 'stopped' })}
      >
        <Icon name="stop" />
        Stop
      </button>
    </>
  );
}
