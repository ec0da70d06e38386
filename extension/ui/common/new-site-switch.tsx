import type { Send } from './use-view';

export function NewSiteSwitch({ isOn, send }: { isOn: boolean; send: Send }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        id="ask-new-sites"
        checked={isOn}
        onChange={({ currentTarget }) => send({ type: 'ask-new-sites', isOn: currentTarget.checked })}
      />
      <span>
        <strong>Ask before each new site</strong>
        <span class="muted">An agent opens a site for the first time only after you say yes.</span>
      </span>
    </label>
  );
}
