import type { RequestNotice, Views } from '#messages/ui';
import { LinkFix } from '../common/link-fix';
import { AgentName } from '../common/text';
import type { Send } from '../common/use-view';

function RequestLine({ request, send }: { request: RequestNotice; send: Send }) {
  const { id, agent, headline, detail, isAllowed } = request;
  return (
    <div class={`notice asking ${isAllowed ? 'good' : 'warn'}`}>
      <p>
        <strong>
          <AgentName agent={agent} /> {headline}
        </strong>
        <bdi class="one-line">{detail}</bdi>
        {isAllowed && <span>You said yes. It happens when the agent comes back for your answer.</span>}
      </p>
      <button type="button" onClick={() => send({ type: isAllowed ? 'take-back-yes' : 'show-request', id })}>
        {isAllowed ? 'Undo' : 'Review'}
      </button>
    </div>
  );
}

export function Notices({ view: { run, link, requests }, send }: { view: Views['panel']; send: Send }) {
  return (
    <div class="notices" role="status">
      {!link.connected && (
        <div class="notice bad">
          <strong>Agents cannot reach this browser.</strong>
          <LinkFix link={link} />
        </div>
      )}
      {run === 'paused' && <p class="notice warn">Agents wait before their next step or key until you resume.</p>}
      {run === 'stopped' && <p class="notice bad">Every call is refused until you resume.</p>}
      {requests.map((request) => (
        <RequestLine key={request.id} request={request} send={send} />
      ))}
    </div>
  );
}
