// Carries requests to content scripts. Those that follow each other closely share a port, since opening a channel
// costs twice as much as a round trip on it.
import type { Answer, ContentRequest, Numbered } from '#messages/rpc';
import { messageOf, PillionError } from '#shared/protocol/errors';

const IDLE_MS = 500;

/** `unheard`: nothing received the request, so sending it again repeats nothing. `cut`: it may have been served. */
export type Delivery = Answer | 'unheard' | 'cut';

/** By tab and frame: the lines that may take another request. */
const usable = new Map<string, Line>();

class Line {
  readonly #key: string;
  readonly #port: chrome.runtime.Port;
  readonly #waiting = new Map<number, (delivery: Delivery) => void>();
  #lastId = 0;
  #idle: ReturnType<typeof setTimeout> | undefined;

  constructor(key: string, { tabId, frameId }: ContentRequest) {
    this.#key = key;
    this.#port = chrome.tabs.connect(tabId, { frameId });
    this.#port.onMessage.addListener(({ id, body }: Numbered<Answer>) => this.#settle(id, body));
    this.#port.onDisconnect.addListener(() => {
      const isUnheard = /Receiving end does not exist/.test(chrome.runtime.lastError?.message ?? '');
      this.#retire();
      for (const id of [...this.#waiting.keys()]) this.#settle(id, isUnheard ? 'unheard' : 'cut');
    });
  }

  send(body: ContentRequest): Promise<Delivery> {
    const id = ++this.#lastId;
    clearTimeout(this.#idle);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, resolve);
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
    this.#waiting.get(id)?.(delivery);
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

export function deliver(request: ContentRequest): Promise<Delivery> {
  const key = `${request.tabId}:${request.frameId}`;
  const line = usable.get(key) ?? new Line(key, request);
  usable.set(key, line);
  return line.send(request);
}

/** A port stays with its document, which can outlive its place in the frame. */
export function startFramePorts(): void {
  const { onBeforeNavigate, onCommitted, onErrorOccurred } = chrome.webNavigation;
  const retire = ({ tabId, frameId }: { tabId: number; frameId: number }) => usable.delete(`${tabId}:${frameId}`);
  for (const event of [onBeforeNavigate, onCommitted, onErrorOccurred]) event.addListener(retire);
}
