import type { Views } from '#messages/ui';
import { hostOf, WithCommands } from '../common/text';
import type { Send } from '../common/use-view';

export function Notices({ view: { run, link, requests }, send }: { view: Views['panel']; send: Send }) {
  return (
    <div class="notices" role="status">
      {!link.connected && (
        <p class="notice bad">
          <strong>Agents cannot reach this browser.</strong> <WithCommands text={link.problem ?? 'Connecting…'} />{' '}
          <a href="welcome.html" target="_blank" rel="noopener">
            Set-up guide
          </a>
        </p>
      )}
      {run === 'paused' && <p class="notice warn">Agents wait before their next step until you resume.</p>}
      {run === 'stopped' && <p class="notice bad">Every call is refused until you resume.</p>}
      {requests.map(({ id, client, prompt }) => (
        <div key={id} class="notice warn asking">
          <p>
            <strong>
              <bdi>{client}</bdi> {prompt.kind === 'approval' ? `asks to act on ${hostOf(prompt.url)}` : 'needs you'}
            </strong>
            <bdi class="one-line">
              {prompt.kind === 'approval' ? prompt.action : prompt.kind === 'question' && prompt.message}
            </bdi>
          </p>
          <button type="button" onClick={() => send({ type: 'show-request', id })}>
            Review
          </button>
        </div>
      ))}
    </div>
  );
}
