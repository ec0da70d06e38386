// Asks the guard in a frame about a write, which can happen when no call is running.
import type { GuardApi } from '#messages/guard';
import type { ParamsOf, ResultOf } from '#messages/rpc';
import { sendToContent } from '../browser/content-script';
import { openDialog } from '../browser/dialogs';
import { within } from '../browser/time';
import type { ClientTab } from '../clients/client';

/** A frame that waits for the very request, as a synchronous one makes it do, never answers. */
const ANSWER_MS = 2500;

/** Gives nothing if the frame is gone, blocked or silent. */
export async function askFrameGuard<Method extends keyof GuardApi>(
  { id: tabId }: ClientTab,
  frameId: number,
  method: Method,
  params: ParamsOf<GuardApi[Method]>,
): Promise<ResultOf<GuardApi[Method]> | undefined> {
  if (openDialog(tabId)) return undefined;
  const asked = sendToContent({ method, params, requestId: 0, tabId, frameId });
  return (await within(asked, ANSWER_MS).catch(() => undefined)) as ResultOf<GuardApi[Method]> | undefined;
}
