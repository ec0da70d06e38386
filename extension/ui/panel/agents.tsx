import type { ClientView } from '#messages/ui';
import type { GuardMode } from '#shared/protocol/settings';
import { hostOf } from '../common/text';
import type { Send } from '../common/use-view';

const GUARDS: Record<GuardMode, { label: string; tone: string }> = {
  ask: { label: 'Asks first', tone: 'good' },
  strict: { label: 'Strict', tone: 'good' },
  'read-only': { label: 'Read-only', tone: 'good' },
  trust: { label: 'Trusted', tone: 'warn' },
  off: { label: 'Guard off', tone: 'bad' },
};

export function Agents({ clients, send }: { clients: ClientView[]; send: Send }) {
  return (
    <section aria-labelledby="agents">
      <h2 id="agents">Agents</h2>
      {clients.length === 0 && <p class="empty">No agent is at work. One shows here at its first call.</p>}
      {clients.map(({ id, name, guard, tabs }) => (
        <div key={id} class="card agent">
          <div class="row">
            <h3 class="one-line">{name}</h3>
            <span class={`chip ${GUARDS[guard].tone}`}>{GUARDS[guard].label}</span>
          </div>
          <ul>
            {tabs.map((tab) => (
              <li key={tab.id}>
                <button type="button" class="quiet" onClick={() => send({ type: 'show-tab', tabId: tab.id })}>
                  <code class="muted">{tab.name}</code>
                  <bdi class="one-line">{tab.title}</bdi>
                  <span class="one-line muted host">{hostOf(tab.url)}</span>
                </button>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
