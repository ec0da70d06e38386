import type { ContentEvents } from '#messages/content';
import type { Answer, ContentEvent, ParamsOf, ResultOf } from '#messages/rpc';
import { toFailure } from '#shared/protocol/errors';

interface Sender {
  tabId: number;
  frameId: number;
  /** The frame's origin as the browser knows it, or its address if it is sandboxed. */
  url: string;
}

const handlers = new Map<string, (params: never, sender: Sender) => unknown>();

export function onContentEvent<Name extends keyof ContentEvents>(
  event: Name,
  handler: (
    params: ParamsOf<ContentEvents[Name]>,
    sender: Sender,
  ) => ResultOf<ContentEvents[Name]> | Promise<ResultOf<ContentEvents[Name]>>,
): void {
  handlers.set(event, handler);
}

export function startContentEvents(): void {
  chrome.runtime.onMessage.addListener(
    (message: Partial<ContentEvent>, { tab, frameId, origin, url = '' }, respond: (answer: Answer) => void) => {
      const handler = handlers.get(message.event ?? '');
      if (!handler || tab?.id === undefined || frameId === undefined) return false;
      const sender = { tabId: tab.id, frameId, url: origin && origin !== 'null' ? origin : url };
      (async () => handler(message.params as never, sender))().then(
        (result) => respond({ result: result ?? null }),
        (error: unknown) => respond({ failure: toFailure(error) }),
      );
      return true;
    },
  );
}
