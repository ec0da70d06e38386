// Carries requests to content scripts. Those that follow each other closely share a port, since opening a channel
// costs twice as much as a round trip on it.
import type { Answer, ContentRequest, Numbered, PortMessage } from '#messages/rpc';
import type { RunEvent } from '#messages/runner';
import { messageOf, PillionError } from '#shared/protocol/errors';

const IDLE_MS = 500;

/** `unheard`: nothing received the request, so sending it again repeats nothing. `cut`: it may have been served. */
export type Delivery = Answer | 'unheard' | 'cut';

export type OnProgress = (events: RunEvent[]) => void;

/** By tab and frame: the ports that may take another request. */
const usable = new Map<string, FramePort>();

class FramePort {
  readonly #key: string;
  readonly #port: chrome.runtime.Port;
  readonly #waiting = new Map<number, { resolve(delivery: Delivery): void; onProgress?: OnProgress }>();
  #lastId = 0;
  #idle: ReturnType<typeof setTimeout> | undefined;

  constructor(key: string, { tabId, frameId }: ContentRequest) {
    this.#key = key;
    this.#port = chrome.tabs.connect(tabId, { frameId });
    this.#port.onMessage.addListener(({ id, body }: Numbered<PortMessage>) =>
      'progress' in body ? this.#waiting.get(id)?.onProgress?.(body.progress) : this.#settle(id, body),
    );
    this.#port.onDisconnect.addListener(() => {
      const isUnheard = /Receiving end does not exist/.test(chrome.runtime.lastError?.message ?? '');
      this.#retire();
      for (const id of [...this.#waiting.keys()]) this.#settle(id, isUnheard ? 'unheard' : 'cut');
    });
  }

  send(body: ContentRequest, onProgress?: OnProgress): Promise<Delivery> {
    const id = ++this.#lastId;
    clearTimeout(this.#idle);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, onProgress });
      try {
        this.#port.postMessage({ id, body } satisfies Numbered<ContentRequest>);
      } catch (error) {
        if (/exceeded maximum/.test(messageOf(error)))
          reject(new PillionError('too_large', 'That is more than the browser passes in one message.'));
        this.#retire();
        this.#settle(id, 'unheard');
      }
    });
  }

  #settle(id: number, delivery: Delivery): void {
    this.#waiting.get(id)?.resolve(delivery);
    this.#waiting.delete(id);
    if (this.#waiting.size > 0) return;
    this.#idle = setTimeout(() => {
      this.#retire();
      this.#port.disconnect();
    }, IDLE_MS);
  }

  #retire(): void {
    if (usable.get(this.#key) === this) usable.delete(this.#key);
  }
}

export function deliver(request: ContentRequest, onProgress?: OnProgress): Promise<Delivery> {
  const key = `${request.tabId}:${request.frameId}`;
  const port = usable.get(key) ?? new FramePort(key, request);
  usable.set(key, port);
  return port.send(request, onProgress);
}

/** A port stays with its document, which can outlive its place in the frame. */
export function startFramePorts(): void {
  const { onBeforeNavigate, onCommitted, onErrorOccurred } = chrome.webNavigation;
  const retire = ({ tabId, frameId }: { tabId: number; frameId: number }) => usable.delete(`${tabId}:${frameId}`);
  for (const event of [onBeforeNavigate, onCommitted, onErrorOccurred]) event.addListener(retire);
}
