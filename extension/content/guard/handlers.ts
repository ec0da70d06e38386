import type { GuardApi, Inspection, PageIntent, Trap } from '#messages/guard';
import type { Handlers } from '#messages/rpc';
import { driverFor } from '../act/driver';
import { inOnePass } from '../dom/pass';
import { describeCommit, frameUrl } from './commit';
import { takesText } from './fields';
import { formOf, onlyScriptSubmits } from './forms';
import { judgeStep } from './judge';
import { missingHooks } from './script-requests';
import { abandonStep, endStep, releaseSubmit, removeTrap, resumes, setTrap, stoppedSubmit } from './trap';

export function inspect(intent: PageIntent, trap: Trap, secrets: string[]): Inspection {
  removeTrap();
  const { element, verdict, pressed } = inOnePass(() => judgeStep(intent));
  const step = { intent, element, secrets, pressed };
  const url = frameUrl();
  if (resumes(step)) return { url, commit: stoppedSubmit(), resumes: true };
  const leadsTo = pressed?.href ?? pressed?.submits?.url;
  if (verdict.kind === 'commit') return { url, leadsTo, commit: inOnePass(() => describeCommit(step, verdict.why)) };
  if (trap !== 'none') setTrap(step, trap, verdict.kind === 'harmless');
  const form = pressed?.href ? undefined : formOf(element);
  const isChoice = !pressed && !takesText(element);
  const submit = form && (isChoice && verdict.kind === 'unknown' && onlyScriptSubmits(form) ? 'likely' : 'possible');
  const hooks = trap !== 'none' && verdict.kind === 'unknown' ? missingHooks() : undefined;
  return { url, leadsTo, posts: pressed?.submits?.method === 'post', submit, hooks };
}

export const guardHandlers: Handlers<GuardApi> = {
  inspectStep: ({ intent, trap }, { secrets }) => inspect(intent, trap, secrets),
  endStep: (_, context) => endStep(driverFor(context)),
  abandonStep,
  stoppedSubmit,
  releaseSubmit,
  removeTrap,
  frameOrigin: () => window.origin,
};
