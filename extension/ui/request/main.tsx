import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { Logo } from '../common/icons';
import { Problem } from '../common/text';
import { useView } from '../common/use-view';
import { ApprovalForm } from './approval-form';
import { QuestionForm } from './question-form';

const id = location.hash.slice(1);

function RequestWindow() {
  const { view, problem, send } = useView('request');
  const request = view?.requests.find((open) => open.id === id);
  const over = view !== undefined && !request;
  // A restarted worker knows neither the request nor this window.
  useEffect(() => {
    if (over) window.close();
  }, [over]);
  if (!request) return <Problem text={problem} />;

  const { client, prompt } = request;
  return (
    <>
      <header>
        <Logo size={24} />
        <p class="one-line">
          <strong>Pillion</strong>
          <span class="muted">
            {' for '}
            <bdi>{client}</bdi>
          </span>
        </p>
      </header>
      <Problem text={problem} />
      {prompt.kind === 'approval' ? (
        <ApprovalForm id={id} approval={prompt} send={send} />
      ) : (
        prompt.kind === 'question' && <QuestionForm id={id} question={prompt} send={send} />
      )}
    </>
  );
}

render(<RequestWindow />, document.body);
