import type { Views } from '#messages/ui';
import { RunButtons } from '../common/run-buttons';
import type { Send } from '../common/use-view';

function statusOf({ run, link, requests, timeline, jobs }: Views['panel']): { label: string; tone: string } {
  if (run === 'stopped') return { label: 'Stopped', tone: 'bad' };
  if (run === 'paused') return { label: 'Paused', tone: 'warn' };
  if (!link.connected) return { label: 'Not connected', tone: 'bad' };
  if (requests.some(({ isAllowed }) => !isAllowed)) return { label: 'Needs you', tone: 'warn' };
  const isWorking = timeline.some(({ end }) => !end) || jobs.some(({ state }) => state === 'running');
  return isWorking ? { label: 'Working', tone: 'good busy' } : { label: 'Connected', tone: 'good' };
}

export function Header({ view, send }: { view: Views['panel']; send: Send }) {
  const { label, tone } = statusOf(view);
  return (
    <header>
      <h1 class="unseen">Pillion</h1>
      <p class={`status ${tone}`}>{label}</p>
      <RunButtons run={view.run} send={send} />
    </header>
  );
}
