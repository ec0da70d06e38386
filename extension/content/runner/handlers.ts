import type { Handlers } from '#messages/rpc';
import type { RunnerApi } from '#messages/runner';
import { inOnePass } from '../dom/pass';
import { elementOf } from '../dom/registry';
import { recheckFields } from '../fields/set';
import { beginStep } from './begin-step';
import { endEdits, takeDrifted } from './bystanders';
import { pageMessages } from './messages';
import { haltRun, runSets } from './run';

export const runnerHandlers: Handlers<RunnerApi> = {
  runSets,
  haltRun: ({ id }) => haltRun(id),
  beginStep: ({ node, ...how }) => beginStep(elementOf(node), how),
  // Unless this call has set a field here, those that await a recheck are a cancelled call's.
  endEdits: ({ hasSet }) => ({ lost: recheckFields().filter(() => hasSet), overwritten: endEdits() }),
  takeDrifted,
  pageMessages: () => inOnePass(pageMessages),
};
