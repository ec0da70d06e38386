import { useState } from 'preact/hooks';
import type { Answer, Question } from '#messages/prompts';
import { hostOf } from '../common/text';
import type { Send } from '../common/use-view';
import { useEscape } from './use-escape';

export function QuestionForm({ id, question, send }: { id: string; question: Question; send: Send }) {
  const { message, point, tab } = question;
  const [text, setText] = useState('');
  const answer = (choice: Answer['choice']) => send({ type: 'answer', id, answer: { choice, text: text.trim() } });
  // The person may answer by pointing, outside this window.
  const write = (typed: string) => {
    setText(typed);
    send({ type: 'draft-reply', id, text: typed.trim() });
  };
  useEscape(() => answer('no'));
  return (
    <>
      <main tabIndex={0}>
        <div>
          <h1>{point ? 'Click what the agent asks for' : 'The agent needs your help'}</h1>
          {point && <p class="muted">Your next click in its tab only points. The page does not get it.</p>}
        </div>
        <blockquote class="card page-text">{message}</blockquote>
        {tab && (
          <p class="place">
            <span class="muted">
              It is working on <strong>{hostOf(tab.url)}</strong>
            </span>
            <button type="button" onClick={() => send({ type: 'show-tab', tabId: tab.id })}>
              Show the tab
            </button>
          </p>
        )}
        <label>
          <span>
            Reply <span class="muted">(optional; the agent reads it, so no passwords)</span>
          </span>
          <textarea rows={2} maxLength={2000} onInput={({ currentTarget }) => write(currentTarget.value)} />
        </label>
      </main>
      <footer class="answers">
        <button type="button" onClick={() => answer('no')}>
          Decline
        </button>
        <button type="button" class={point ? '' : 'primary'} onClick={() => answer('yes')}>
          {point ? 'Reply without pointing' : 'Done'}
        </button>
      </footer>
    </>
  );
}
