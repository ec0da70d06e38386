import { useEffect, useRef } from 'preact/hooks';
import type { Answer, Approval } from '#messages/prompts';
import { hostOf } from '../common/text';
import type { Send } from '../common/use-view';
import { useArmed } from './use-armed';

export function ApprovalForm({ id, approval, send }: { id: string; approval: Approval; send: Send }) {
  const { url, action, values, repeatNote } = approval;
  const armed = useArmed();
  const pressedEarly = useRef(false);
  const answer = (choice: Answer['choice']) => send({ type: 'answer', id, answer: { choice } });

  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent) =>
      key === 'Escape' && send({ type: 'answer', id, answer: { choice: 'no' } });
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [id, send]);

  const choice = (value: Answer['choice']) => ({
    'aria-disabled': !armed,
    onPointerDown: () => (pressedEarly.current = !armed),
    onKeyDown: () => (pressedEarly.current = !armed),
    onClick: () => {
      if (armed && !pressedEarly.current) answer(value);
      pressedEarly.current = false;
    },
  });

  return (
    <>
      <main tabIndex={0}>
        <div>
          <h1>
            Allow this on <span class="site">{hostOf(url)}</span>?
          </h1>
          <p class="muted address" title={url}>
            {url}
          </p>
        </div>
        {repeatNote && <p class="notice warn">{repeatNote}</p>}
        <div class="card">
          <h2 class="action">{action}</h2>
          {values.length > 0 && (
            <dl>
              {values.map(({ label, value }, index) => (
                <div key={index}>
                  <dt class="muted">{label}</dt>
                  <dd>{value || <em class="muted">empty</em>}</dd>
                </div>
              ))}
            </dl>
          )}
        </div>
        <p class="muted">Nothing has been sent. If a value changes, you are asked again.</p>
      </main>
      <footer>
        <button type="button" {...choice('no')}>
          No
        </button>
        <button type="button" {...choice('always')}>
          Always for this site
        </button>
        <button type="button" class="primary" {...choice('yes')}>
          Allow once
        </button>
      </footer>
    </>
  );
}
