import type {
  CallMessage,
  Counters,
  ExtensionMessage,
  FileRequest,
  Reply,
  ServerMessage,
} from '#shared/protocol/calls';
import { PillionError, toFailure } from '#shared/protocol/errors';
import type { BrowserProfile } from '#shared/protocol/relay';
import { chooseRelay } from './choose';
import type { RelayConnection } from './connection';

/** The extension's time for a call, counted from the call's arrival here. Many clients give up at 60 s. */
const CALL_MS = 48_000;
const CONNECT_MS = 40_000;
const OVERDUE_MS = 1200;

/** What a client must remember to go on where it left off. */
export interface LinkMemory {
  counters: Counters;
  profile?: BrowserProfile | undefined;
}

export interface LinkOptions {
  /** The run folder to look in. With `--launch`, asking for it starts the browser. */
  folder(): Promise<string>;
  browserName: string | undefined;
  /** Whatever profile is in that folder is this client's own. */
  ownsFolder?: boolean;
  memory: LinkMemory;
  answerFileRequest(request: FileRequest): Promise<unknown>;
}

export type CallRequest = Pick<CallMessage, 'tool' | 'args' | 'settings' | 'client'>;

const cancelled = () => new PillionError('timeout', 'The client cancelled the call.');

/** One client's link to its browser. It reconnects for each new call, and never sends a call twice. */
export class Link {
  readonly #options: LinkOptions;
  readonly #waiting = new Map<number, PromiseSettlers>();
  readonly #closing = new AbortController();
  #connecting: Promise<RelayConnection> | undefined;
  #lastId = 0;

  constructor(options: LinkOptions) {
    this.#options = options;
  }

  async call(request: CallRequest, signal?: AbortSignal): Promise<Reply> {
    const deadline = Date.now() + CALL_MS;
    const connection = await this.#connectInTime();
    if (signal?.aborted) throw cancelled();
    const id = ++this.#lastId;
    const withinMs = deadline - Date.now();
    const reply = new Promise<Reply>((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    const giveUp = (error: PillionError) => {
      connection.send({ type: 'cancel', id });
      this.#waiting.get(id)?.reject(error);
    };
    const cancel = () => giveUp(cancelled());
    const timer = setTimeout(() => {
      const advice = 'The page may have changed; take a snapshot before repeating anything.';
      giveUp(new PillionError('timeout', `The extension did not answer in time. ${advice}`));
    }, withinMs + OVERDUE_MS);
    signal?.addEventListener('abort', cancel);
    try {
      connection.send({ type: 'call', id, withinMs, counters: this.#options.memory.counters, ...request });
      return await reply;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      this.#waiting.delete(id);
    }
  }

  /** Sends a message that needs no answer, if the link is up. */
  tell(message: ServerMessage): void {
    this.#connecting?.then((connection) => connection.send(message)).catch(() => undefined);
  }

  close(): void {
    this.#closing.abort();
    this.#connecting?.then((connection) => connection.close()).catch(() => undefined);
  }

  /** Only a browser that is slow to launch can take this long. */
  #connectInTime(): Promise<RelayConnection> {
    return new Promise((resolve, reject) => {
      const late = () => reject(new PillionError('not_connected', 'The browser is still starting. Call again.'));
      const timer = setTimeout(late, CONNECT_MS);
      void this.#connect()
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  #connect(): Promise<RelayConnection> {
    this.#connecting ??= this.#open().catch((error: unknown) => {
      this.#connecting = undefined;
      throw error;
    });
    return this.#connecting;
  }

  async #open(): Promise<RelayConnection> {
    const { memory, browserName, ownsFolder } = this.#options;
    const choice = { name: browserName, pinned: ownsFolder ? undefined : memory.profile };
    const connection = await chooseRelay(await this.#options.folder(), choice, this.#closing.signal);
    memory.profile = connection.greeting.profile;
    connection.onMessage = (message) => void this.#receive(connection, message);
    void connection.closed.then(() => this.#broke());
    return connection;
  }

  #broke(): void {
    this.#connecting = undefined;
    const message =
      'The link to the browser broke during this call, which was not sent again. Any of it may have happened: take a snapshot before repeating it.';
    for (const { reject } of this.#waiting.values()) reject(new PillionError('unknown_outcome', message));
  }

  async #receive(connection: RelayConnection, message: ExtensionMessage): Promise<void> {
    if (message.type === 'reply') {
      const { memory } = this.#options;
      memory.counters = highest(memory.counters, message.counters);
      return this.#waiting.get(message.id)?.resolve(message.reply);
    }
    const answer = await this.#options.answerFileRequest(message.request).then(
      (result) => ({ result }),
      (error: unknown) => ({ failure: toFailure(error) }),
    );
    connection.send({ type: 'file-answer', id: message.id, ...answer });
  }
}

interface PromiseSettlers {
  resolve: (reply: Reply) => void;
  reject: (error: PillionError) => void;
}

export function highest(a: Counters, b: Counters): Counters {
  return { ref: Math.max(a.ref, b.ref), tab: Math.max(a.tab, b.tab) };
}
