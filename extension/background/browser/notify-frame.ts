import type { ContentApi } from '#messages/content';
import type { ParamsOf } from '#messages/rpc';
import { sendToContent } from './content-script';

/** A request that belongs to no call, such as tidying up after one that was cancelled. It never fails. */
export async function notifyFrame<Method extends keyof ContentApi>(
  { tabId, frameId }: { tabId: number; frameId: number },
  method: Method,
  params: ParamsOf<ContentApi[Method]>,
): Promise<void> {
  await sendToContent({ method, params, requestId: 0, tabId, frameId }).catch(() => {});
}
