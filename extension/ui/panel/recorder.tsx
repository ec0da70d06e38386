import { useState } from 'preact/hooks';
import type { RecordingView } from '#messages/ui';
import { Icon } from '../common/icons';
import { hostOf, LongText } from '../common/text';
import type { Send } from '../common/use-view';

function Naming({ send }: { send: Send }) {
  const [name, setName] = useState('');
  const save = (event: Event) => {
    event.preventDefault();
    if (name.trim()) send({ type: 'save-recording', name: name.trim() });
  };
  return (
    <form class="row" onSubmit={save}>
      <input
        ref={(input) => {
          if (name === '' && document.activeElement === document.body) input?.focus();
        }}
        aria-label="Name of the flow"
        placeholder="monthly report"
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <button type="submit" class="primary" aria-disabled={name.trim() === ''}>
        Save the flow
      </button>
    </form>
  );
}

interface Props {
  recording: RecordingView | undefined;
  /** The name that the last recording was saved under. */
  saved: string | undefined;
  send: Send;
}

export function Recorder({ recording, saved, send }: Props) {
  if (!recording) {
    return (
      <section class="card padded" aria-label="Record a flow">
        <div class="row">
          <p class="muted" role="status">
            {saved
              ? `Saved. Ask your agent to run the flow “${saved}”.`
              : 'Do a task once, and an agent can repeat it.'}
          </p>
          <button type="button" onClick={() => send({ type: 'start-recording' })}>
            <Icon name="record" />
            Record
          </button>
        </div>
      </section>
    );
  }
  const { state, url, steps } = recording;
  return (
    <section class="card padded" aria-labelledby="recording">
      <h2 id="recording" class={state === 'recording' ? 'status bad busy' : ''}>
        {state === 'recording' ? `Recording on ${hostOf(url)}` : 'Name this flow'}
      </h2>
      {state === 'recording' && <p class="muted">Do the task in the page. What you send there is really sent.</p>}
      <ol class="numbered">
        {steps.map((step, index) => (
          <li key={index}>
            <LongText text={step} />
          </li>
        ))}
      </ol>
      {state === 'naming' && <Naming send={send} />}
      <div class="actions">
        {state === 'recording' && (
          <button type="button" class="primary" onClick={() => send({ type: 'finish-recording' })}>
            Finish
          </button>
        )}
        <button type="button" onClick={() => send({ type: 'discard-recording' })}>
          Discard
        </button>
      </div>
    </section>
  );
}
