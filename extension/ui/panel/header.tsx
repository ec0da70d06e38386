import type { Views } from '#messages/ui';
import { Icon } from '../common/icons';
import type { Send } from '../common/use-view';

function statusOf({ run, link, requests, timeline }: Views['panel']): { label: string; tone: string } {
  if (run === 'stopped') return { label: 'Stopped', tone: 'bad' };
  if (run === 'paused') return { label: 'Paused', tone: 'warn' };
  if (!link.connected) return { label: 'Not connected', tone: 'bad' };
  if (requests.length > 0) return { label: 'Needs you', tone: 'warn' };
  if (timeline.some(({ end }) => !end)) return { label: 'Working', tone: 'good busy' };
  return { label: 'Connected', tone: 'good' };
}

export function Header({ view, send }: { view: Views['panel']; send: Send }) {
  const { label, tone } = statusOf(view);
  const running = view.run === 'running';
  return (
    <header>
      <h1 class="unseen">Pillion</h1>
      <p class={`status ${tone}`}>{label}</p>
      <button
        type="button"
        class={running ? '' : 'primary'}
        onClick={() => send({ type: 'run', state: running ? 'paused' : 'running' })}
      >
        <Icon name={running ? 'pause' : 'play'} />
        {running ? 'Pause' : 'Resume'}
      </button>
      <button
        type="button"
        class="stop"
        aria-disabled={view.run === 'stopped'}
        onClick={() => send({ type: 'run', state: 'stopped' })}
      >
        <Icon name="stop" />
        Stop
      </button>
    </header>
  );
}
