import type { FrameTerms, GuardApi, Inspection, PageIntent } from '#messages/guard';
import type { Handlers } from '#messages/rpc';
import { UNKNOWN } from '#shared/policy/signals';
import { inOnePass } from '../dom/pass';
import { askPageWorld } from '../page-world';
import { describeCommit, frameUrl } from './commit';
import { formOf, isGetForm, opensWindow } from './forms';
import { settleWrite } from './hooked-writes';
import { judgeStep } from './judge';
import { repeatNavigation } from './navigations';
import { describeStep, endListening, noteStep, redoStep, stepEvidence, undoStep } from './recent-steps';
import { wordsOf } from './step-words';

export function inspect(intent: PageIntent, terms: FrameTerms, secrets: string[]): Inspection {
  endListening();
  return inOnePass(() => {
    const { element, pressed, onlySaves, ruling: beforeInput } = judgeStep(intent);
    // A page loses nothing while its save waits, so the debugger can judge the request, if one comes.
    const ruling = onlySaves && terms.hooks === 'none' ? UNKNOWN : beforeInput;
    const step = { intent, element, secrets, pressed };
    const url = frameUrl();
    const leadsTo = pressed?.href ?? pressed?.submits?.url;
    if (ruling.kind === 'commit') {
      // A new window's first request leaves before the debugger is there.
      const canWait = ruling.isAmbiguous && terms.hooks === 'none' && !opensWindow(element);
      if (!canWait || !terms.awaitsRequest) {
        const words = canWait ? wordsOf(step) : undefined;
        const ambiguous = words && { words, isGet: isGetForm(formOf(element)) };
        return { url, leadsTo, commit: describeCommit(step, ruling.why), ambiguous };
      }
    }
    return { url, leadsTo, posts: pressed?.submits?.method === 'post', evidence: noteStep(step, ruling, terms) };
  });
}

export const guardHandlers: Handlers<GuardApi> = {
  inspectStep: ({ intent, terms }, { secrets }) => inspect(intent, terms, secrets),
  timerOrigin: (params) => askPageWorld('timerOrigin', params),
  stepEvidence,
  describeStep,
  undoStep,
  redoStep,
  settleWrite,
  repeatNavigation,
  frameOrigin: () => window.origin,
};
