import type { Approval } from '#messages/prompts';
import { CommitValues } from '../common/commit-values';
import { coverageOf } from '../common/rule-words';
import { hostOf, LongText } from '../common/text';
import { AnswerButtons, type OnAnswer } from './answer-buttons';
import { Heading, Site } from './heading';

function grantsOf({ harmless, trustable }: Approval) {
  const remember = harmless && {
    choice: 'harmless' as const,
    label: 'Remember as harmless',
    meaning: `Allows it now, and whenever this control sends this request on ${harmless.host}.`,
  };
  const trust = trustable && {
    choice: 'always' as const,
    label: 'Always for this site',
    meaning: `Lets any agent send, pay and delete unasked on ${trustable} ${coverageOf(trustable)}.`,
  };
  return [remember, trust].filter((grant) => !!grant);
}

export function ApprovalForm({ approval, onAnswer }: { approval: Approval; onAnswer: OnAnswer }) {
  const { url, action, repeatNote, picture, harmless, request } = approval;
  const destination = request?.url ?? approval.destination;
  return (
    <>
      <main tabIndex={0}>
        <Heading url={url}>
          Allow this on <Site url={url} />?
        </Heading>
        {destination && URL.canParse(destination) && hostOf(destination) !== hostOf(url) && (
          <p class="notice warn">
            It goes to another host: <strong>{hostOf(destination)}</strong>
          </p>
        )}
        {repeatNote && <p class="notice warn">{repeatNote}</p>}
        {harmless && <p class="muted">The page is about to send a request, and nothing shows what it does.</p>}
        <div class="card clipped">
          <h2 class="action">
            <LongText text={action} />
          </h2>
          {picture && <img class="picture" src={picture} alt="The control on its page, outlined" />}
          <CommitValues commit={approval} />
        </div>
        <p class="muted small">This has not been sent. If a value changes, you are asked again.</p>
      </main>
      <AnswerButtons yes="Allow once" grants={grantsOf(approval)} onAnswer={onAnswer} />
    </>
  );
}
