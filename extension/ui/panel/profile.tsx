import { useState } from 'preact/hooks';
import type { Send } from '../common/use-view';

export function Profile({ name, send }: { name: string; send: Send }) {
  const [draft, setDraft] = useState(name);
  const wanted = draft.trim();
  const changed = wanted !== '' && wanted !== name;
  const rename = (event: Event) => {
    event.preventDefault();
    if (changed) send({ type: 'rename', name: wanted });
  };
  return (
    <section aria-labelledby="profile">
      <h2 id="profile">Profile name</h2>
      <p class="muted">
        With several browsers connected, an agent picks this one by <code>--browser {JSON.stringify(name)}</code>.
      </p>
      <form class="row" onSubmit={rename}>
        <input
          aria-labelledby="profile"
          maxLength={40}
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        />
        <button type="submit" aria-disabled={!changed}>
          Rename
        </button>
      </form>
    </section>
  );
}
