import { type ComponentChildren, render } from 'preact';
import { Copyable } from '../common/copyable';
import { Icon, Logo } from '../common/icons';
import { LinkFix } from '../common/link-fix';
import { NewSiteSwitch } from '../common/new-site-switch';
import { Problem } from '../common/text';
import { useView } from '../common/use-view';

const FIRST_TASK = 'Use Pillion to open wikipedia.org and tell me what a pillion is.';

function Step({ title, done, children }: { title: string; done: boolean; children: ComponentChildren }) {
  return (
    <li class={done ? 'good' : 'open'}>
      <span class="marker">{done && <Icon name="check" />}</span>
      <h2>
        {title}
        {done && <span class="unseen"> (done)</span>}
      </h2>
      {children}
    </li>
  );
}

/** A message carries the person's gesture to the worker, which a port does not. */
function openPanel(): void {
  chrome.runtime.sendMessage('open-panel').catch(() => {});
}

function Welcome() {
  const { view, problem, send } = useView('welcome');
  if (!view) return <Problem text={problem} />;
  const { link } = view;
  const clients = link.connected ? view.clients : [];
  return (
    <main>
      <header>
        <Logo size={64} />
        <h1>Welcome to Pillion</h1>
        <p class="muted">Your agent works in this browser while you watch, and asks before it sends anything.</p>
        <p class={`state ${link.connected ? 'good' : 'warn'}`} role="status">
          {link.connected ? 'Connected' : 'Not connected yet'}
        </p>
      </header>
      <ol class="card">
        <Step title="Add the extension" done>
          <p class="muted">Pin it from the browser's extensions menu, to see when an agent needs you.</p>
        </Step>
        <Step title="Connect it to this computer" done={link.connected}>
          {link.connected ? (
            <p class="muted">The browser reaches Pillion's bridge. No network port is open.</p>
          ) : (
            <LinkFix link={link} />
          )}
        </Step>
        <Step title="Give your agent a task" done={clients.length > 0}>
          {clients.length > 0 ? (
            <p class="muted">At work now: {clients.join(', ')}.</p>
          ) : (
            <>
              <p>Restart your MCP client, then ask it:</p>
              <Copyable text={FIRST_TASK} what="task" />
            </>
          )}
        </Step>
      </ol>
      <section class="card" aria-labelledby="charge">
        <div>
          <h2 id="charge">You stay in charge</h2>
          <p class="muted">
            The side panel shows every call and all that was sent, with Pause, Stop and your rules for each site. Click
            or type in the agent's tab and it waits for you. While it works, the browser shows a bar that says Pillion
            is debugging: Cancel there is Stop.
          </p>
        </div>
        <NewSiteSwitch isOn={view.askNewSites} send={send} />
        <button type="button" class="primary" onClick={openPanel}>
          Open the side panel
        </button>
      </section>
    </main>
  );
}

render(<Welcome />, document.body);
