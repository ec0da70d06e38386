import type { PausedRequest } from './interceptor';

/** For a request that was paused in the session of a stopped worker, which `sendTo` does not know. */
export async function failOrphanedRequest({ session, requestId, resourceType }: PausedRequest): Promise<void> {
  const errorReason = resourceType === 'Document' ? 'Aborted' : 'Failed';
  await chrome.debugger.sendCommand(session, 'Fetch.failRequest', { requestId, errorReason });
}
