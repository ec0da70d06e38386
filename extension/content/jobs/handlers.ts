import type { JobsApi } from '#messages/jobs';
import type { Handlers } from '#messages/rpc';
import { locatorOf } from '../act/locator';
import { elementOf } from '../dom/registry';
import { readReaction, watchMessages } from './reaction';
import { startRecorder, stopRecorder } from './recorder';

export const jobsHandlers: Handlers<JobsApi> = {
  watchMessages,
  readReaction: ({ before, entered }) => readReaction(before, entered),
  locatorFor: ({ node }) => locatorOf(elementOf(node)),
  startRecorder,
  stopRecorder,
};
