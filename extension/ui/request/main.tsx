import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Prompt } from '#messages/prompts';
import { Logo } from '../common/icons';
import { RunButtons } from '../common/run-buttons';
import { AgentName, Problem } from '../common/text';
import { type Send, useView } from '../common/use-view';
import { CarryForm, FileForm, NewSiteForm } from './access-forms';
import type { OnAnswer } from './answer-buttons';
import { ApprovalForm } from './approval-form';
import { JobForm } from './job-form';
import { QuestionForm } from './question-form';

function Form({ id, prompt, send }: { id: string; prompt: Prompt; send: Send }) {
  const onAnswer: OnAnswer = (answer) => send({ type: 'answer', id, answer });
  switch (prompt.kind) {
    case 'approval':
      return <ApprovalForm approval={prompt} onAnswer={onAnswer} />;
    case 'carry':
      return <CarryForm carried={prompt} onAnswer={onAnswer} />;
    case 'new-site':
      return <NewSiteForm site={prompt} onAnswer={onAnswer} />;
    case 'job':
      return <JobForm job={prompt} onAnswer={onAnswer} />;
    case 'file':
      return <FileForm file={prompt} onAnswer={onAnswer} />;
    case 'question':
      return <QuestionForm id={id} question={prompt} send={send} />;
  }
}

function RequestWindow() {
  const { view, problem, send } = useView('request');
  const over = view !== undefined && !view.request;
  // A restarted worker knows neither the request nor this window.
  useEffect(() => {
    if (over) window.close();
  }, [over]);
  if (!view?.request) return <Problem text={problem} />;

  const { id, agent, prompt } = view.request;
  return (
    <>
      <header>
        <Logo size={24} />
        <p class="one-line">
          <span class="unseen">Pillion, for </span>
          <AgentName agent={agent} />
        </p>
        <RunButtons run={view.run} send={send} />
      </header>
      <Problem text={problem} />
      <Form id={id} prompt={prompt} send={send} />
    </>
  );
}

render(<RequestWindow />, document.body);
