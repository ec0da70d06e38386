import type {
  CallMessage,
  Counters,
  ExtensionMessage,
  JobQuestion,
  Reply,
  ServerMessage,
} from '#shared/protocol/calls';
import { PillionError, toFailure } from '#shared/protocol/errors';
import type { FileRequest } from '#shared/protocol/files';
import type { BrowserProfile } from '#shared/protocol/relay';
import { awaitRelay, chooseRelay } from './choose';
import type { RelayConnection } from './connection';

/** The extension's time for a call, counted from the call's arrival here. Many clients give up at 60 s. */
const CALL_MS = 48_000;
const OVERDUE_MS = 1200;
/** A call is not started with less time left than this. */
const LEAST_MS = 8000;

/** The lost reply may have moved the baseline of diffs, so only a whole view can be trusted. */
const LOOK_FIRST = 'Any of it may have happened: take a snapshot with diff: false before repeating it.';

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

interface CallRequest extends Pick<CallMessage, 'tool' | 'args' | 'settings' | 'client'> {
  answer?: ((question: JobQuestion) => unknown) | undefined;
}

/** `unsent`: the socket was already dead, so the relay cannot have seen the call. */
type Outcome = Reply | PillionError | 'unsent';

const cancelled = () => new PillionError('timeout', 'The client cancelled the call.');

export function highest(a: Counters, b: Counters): Counters {
  return { ref: Math.max(a.ref, b.ref), tab: Math.max(a.tab, b.tab) };
}

/** One client's link to its browser. It reconnects by itself, and never delivers a call twice. */
export class Link {
  readonly #options: LinkOptions;
  readonly #waiting = new Map<number, Pick<CallRequest, 'answer'> & { settle(outcome: Outcome): void }>();
  readonly #closing = new AbortController();
  #connecting: Promise<RelayConnection> | undefined;
  /** Aborted when the search for a relay that went away is no longer needed. */
  #rejoining = new AbortController();
  #clientId = '';
  #lastId = 0;

  constructor(options: LinkOptions) {
    this.#options = options;
  }

  async call(request: CallRequest, signal?: AbortSignal): Promise<Reply> {
    const deadline = Date.now() + CALL_MS;
    this.#clientId = request.client.id;
    for (;;) {
      const connection = await this.#connectBy(deadline - LEAST_MS);
      if (signal?.aborted) throw cancelled();
      const outcome = await this.#exchange(connection, request, deadline - Date.now(), signal);
      if (outcome instanceof PillionError) throw outcome;
      if (outcome !== 'unsent') return outcome;
      await connection.closed;
    }
  }

  /** Sends a message that needs no answer, if the link is up. */
  tell(message: ServerMessage): void {
    this.#connecting?.then((connection) => connection.send(message)).catch(() => undefined);
  }

  close(): void {
    this.#closing.abort();
    this.#rejoining.abort();
    this.#connecting?.then((connection) => connection.close()).catch(() => undefined);
  }

  #exchange(connection: RelayConnection, { answer, ...request }: CallRequest, withinMs: number, signal?: AbortSignal) {
    const id = ++this.#lastId;
    return new Promise<Outcome>((resolve) => {
      const settle = (outcome: Outcome) => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', cancel);
        this.#waiting.delete(id);
        resolve(outcome);
      };
      const giveUp = (error: PillionError) => {
        connection.send({ type: 'cancel', id });
        settle(error);
      };
      const cancel = () => giveUp(cancelled());
      const overdue = () => giveUp(new PillionError('timeout', `The extension did not answer in time. ${LOOK_FIRST}`));
      const timer = setTimeout(overdue, withinMs + OVERDUE_MS);
      signal?.addEventListener('abort', cancel);
      this.#waiting.set(id, { settle, answer });
      const { counters } = this.#options.memory;
      connection.send({ type: 'call', id, withinMs, counters, ...request }, () => settle('unsent'));
    });
  }

  /** Only a browser that is slow to launch can reach the deadline. */
  #connectBy(deadline: number): Promise<RelayConnection> {
    const connecting = (this.#connecting ??= this.#open().catch((error: unknown) => {
      this.#connecting = undefined;
      throw error;
    }));
    return new Promise((resolve, reject) => {
      const late = () => reject(new PillionError('not_connected', 'The browser is still starting. Call again.'));
      const timer = setTimeout(late, Math.max(0, deadline - Date.now()));
      void connecting.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  async #open(): Promise<RelayConnection> {
    const { memory, browserName, ownsFolder } = this.#options;
    const choice = { name: browserName, pinned: ownsFolder ? undefined : memory.profile };
    const folder = await this.#options.folder();
    return this.#adopt(await chooseRelay(folder, choice, this.#closing.signal), folder);
  }

  /** Without waiting for a call: the extension takes a client that stays away to have left, and lets its tabs go. */
  async #rejoin(folder: string, profile: BrowserProfile): Promise<void> {
    this.#rejoining = new AbortController();
    const { signal } = this.#rejoining;
    const connection = await awaitRelay(folder, profile, signal);
    if (!connection || signal.aborted || this.#connecting) return connection?.close();
    this.#connecting = Promise.resolve(this.#adopt(connection, folder));
    connection.send({ type: 'resume', clientId: this.#clientId });
  }

  #adopt(connection: RelayConnection, folder: string): RelayConnection {
    this.#rejoining.abort();
    this.#options.memory.profile = connection.greeting.profile;
    connection.onMessage = (message) => void this.#receive(connection, message);
    void connection.closed.then(() => {
      this.#connecting = undefined;
      const message = `The link to the browser broke during this call, which was not sent again. ${LOOK_FIRST}`;
      for (const call of this.#waiting.values()) call.settle(new PillionError('unknown_outcome', message));
      if (!this.#closing.signal.aborted) void this.#rejoin(folder, connection.greeting.profile);
    });
    return connection;
  }

  async #receive(connection: RelayConnection, message: ExtensionMessage): Promise<void> {
    if (message.type === 'reply') {
      const { memory } = this.#options;
      memory.counters = highest(memory.counters, message.counters);
      return this.#waiting.get(message.id)?.settle(message.reply);
    }
    const answer = await this.#resultFor(message).then(
      (result) => ({ result }),
      (error: unknown) => ({ failure: toFailure(error) }),
    );
    connection.send({ type: 'answer', id: message.id, ...answer });
  }

  async #resultFor(message: Exclude<ExtensionMessage, { type: 'reply' }>): Promise<unknown> {
    if (message.type === 'file-request') return this.#options.answerFileRequest(message.request);
    const answer = this.#waiting.get(message.callId)?.answer;
    if (!answer) throw cancelled();
    return answer(message.question);
  }
}
