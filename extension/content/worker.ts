// The content script's line to the worker.
import type { ContentEvents } from '#messages/content';
import type { Answer, ContentEvent, ContentRequest, ParamsOf, ResultOf } from '#messages/rpc';
import { PillionError } from '#shared/protocol/errors';

let address = { tabId: -1, frameId: -1 };

/** A content script cannot look this up; every request brings it. */
export function frameAddress(): { tabId: number; frameId: number } {
  return address;
}

export function setFrameAddress(tabId: number, frameId: number): void {
  address = { tabId, frameId };
}

export async function tellWorker<Name extends keyof ContentEvents>(
  event: Name,
  params: ParamsOf<ContentEvents[Name]>,
): Promise<ResultOf<ContentEvents[Name]>> {
  const answer = await chrome.runtime.sendMessage<ContentEvent, Answer | undefined>({ event, params });
  if (answer && 'failure' in answer) throw new PillionError(answer.failure.code, answer.failure.message);
  return (answer?.result ?? undefined) as ResultOf<ContentEvents[Name]>;
}

const secretsById = new Map<string, Promise<string[]>>();

/** The worker goes by the browser's word for which site this frame is, so a frame never holds another site's secrets. */
export function secretsFor({ requestId, secretsId }: ContentRequest): Promise<string[]> | string[] {
  if (secretsId === undefined) return [];
  const secrets = secretsById.get(secretsId) ?? tellWorker('secrets', { requestId });
  secretsById.set(secretsId, secrets);
  secrets.catch(() => secretsById.delete(secretsId));
  return secrets;
}
