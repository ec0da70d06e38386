import type { ClientView } from '#messages/ui';
import { AgentName, hostOf } from '../common/text';
import type { Send } from '../common/use-view';

const MODES: Record<ClientView['mode'], { label: string; tone: string }> = {
  off: { label: 'Guard off', tone: 'bad' },
  trust: { label: 'Trusted', tone: 'warn' },
  ask: { label: 'Asks first', tone: 'good' },
  strict: { label: 'Strict', tone: 'good' },
  'read-only': { label: 'Read-only', tone: 'good' },
  blocked: { label: 'Blocked', tone: 'good' },
};

function Mode({ mode }: { mode: ClientView['mode'] }) {
  return <span class={`chip ${MODES[mode].tone}`}>{MODES[mode].label}</span>;
}

function Agent({ client: { agent, mode, tabs }, send }: { client: ClientView; send: Send }) {
  // The card speaks of the sites that the agent is on, whose rules may differ from its flags and from each other.
  const modes = new Set(tabs.map((tab) => tab.mode));
  const [common = mode] = modes;
  return (
    <div class="card agent">
      <div class="row">
        <h3 class="one-line">
          <AgentName agent={agent} />
        </h3>
        {modes.size <= 1 && <Mode mode={common} />}
      </div>
      <ul>
        {tabs.map((tab) => (
          <li key={tab.id}>
            <button type="button" class="quiet tab" onClick={() => send({ type: 'show-tab', tabId: tab.id })}>
              <bdi class="one-line">{tab.title}</bdi>
              <span class="row small">
                <span class="one-line muted">
                  {tab.name} · {hostOf(tab.url)}
                </span>
                {modes.size > 1 && <Mode mode={tab.mode} />}
              </span>
            </button>
            <button
              type="button"
              class="link"
              aria-label={`Take back ${tab.name} from ${agent.name}`}
              onClick={() => send({ type: 'take-back-tab', tabId: tab.id })}
            >
              Take back
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Agents({ clients, send }: { clients: ClientView[]; send: Send }) {
  return (
    <section aria-labelledby="agents">
      <h2 id="agents">Agents</h2>
      {clients.length === 0 && <p class="empty">No agent is at work. One shows here at its first call.</p>}
      {clients.map((client) => (
        <Agent key={client.id} client={client} send={send} />
      ))}
    </section>
  );
}
