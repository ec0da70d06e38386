import type { TimelineEntry } from '#messages/ui';
import { Icon, type IconName } from '../common/icons';

/** A bar is full at the largest reply shown, but a list of small replies keeps small bars. */
const MIN_FULL_BAR_TOKENS = 500;
const WAITS_FOR_PERSON = ['held', 'pending', 'paused'];

const count = new Intl.NumberFormat('en');
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

export function Timeline({ entries }: { entries: TimelineEntry[] }) {
  const costs = entries.map(({ end }) => end?.tokens ?? 0);
  const total = costs.reduce((sum, tokens) => sum + tokens, 0);
  const fullBar = Math.max(MIN_FULL_BAR_TOKENS, ...costs);
  const severalClients = new Set(entries.map(({ clientId }) => clientId)).size > 1;
  return (
    <section aria-labelledby="timeline">
      <div class="row">
        <h2 id="timeline">Timeline</h2>
        {entries.length > 0 && (
          <p class="muted small">
            {entries.length} {entries.length === 1 ? 'call' : 'calls'} · about {count.format(total)} tokens
          </p>
        )}
      </div>
      {entries.length === 0 ? (
        <p class="empty">Each call shows here, with how it went and what its reply cost.</p>
      ) : (
        <ol class="card timeline">
          {entries.toReversed().map((entry) => (
            <Entry key={entry.id} entry={entry} fullBar={fullBar} showClient={severalClients} />
          ))}
        </ol>
      )}
    </section>
  );
}

function resultOf({ end }: TimelineEntry): { tone: string; icon: IconName; label: string } {
  if (!end) return { tone: 'good busy', icon: 'dot', label: 'Running' };
  if (!end.error) return { tone: 'good', icon: 'check', label: 'Done' };
  if (WAITS_FOR_PERSON.includes(end.error)) return { tone: 'warn', icon: 'pause', label: 'Not done' };
  return { tone: 'bad', icon: 'cross', label: 'Failed' };
}

function Entry({ entry, fullBar, showClient }: { entry: TimelineEntry; fullBar: number; showClient: boolean }) {
  const { tool, subject, client, startedAt, end } = entry;
  const { tone, icon, label } = resultOf(entry);
  return (
    <li>
      <span class={`result ${tone}`} role="img" aria-label={label}>
        <Icon name={icon} />
      </span>
      <div class="row">
        <p class="one-line">
          <strong>{tool}</strong> {showClient && <bdi class="muted small">{client}</bdi>}
        </p>
        <time class="muted small">{clock.format(startedAt)}</time>
      </div>
      {subject && <p class="brief">{subject}</p>}
      {end && (
        <>
          <p class={`brief muted small ${tone}`}>
            {end.error && <span class="code">{end.error} </span>}
            {end.outcome}
          </p>
          <div class="row muted small">
            <span class="bar">
              <span style={{ width: `${(100 * end.tokens) / fullBar}%` }} />
            </span>
            <span class="cost">
              {count.format(end.tokens)} tokens · {end.ms < 1000 ? `${end.ms} ms` : `${(end.ms / 1000).toFixed(1)} s`}
            </span>
          </div>
        </>
      )}
    </li>
  );
}
