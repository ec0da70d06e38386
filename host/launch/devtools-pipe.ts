// The DevTools protocol over --remote-debugging-pipe: JSON messages, each ended by a NUL. No port is opened.
import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping';

const ANSWER_MS = 30_000;

export type Method = keyof ProtocolMapping.Commands;
export type Params<M extends Method> = ProtocolMapping.Commands[M]['paramsType'][0];
export type Result<M extends Method> = ProtocolMapping.Commands[M]['returnType'];

interface Incoming {
  id?: number;
  result?: unknown;
  error?: { message: string };
  method?: string;
  params?: unknown;
  sessionId?: string;
}

/** Emits each protocol event under its name, with its params and session. */
export class DevToolsPipe extends EventEmitter {
  readonly #output: Writable;
  readonly #waiting = new Map<number, { sessionId?: string; settle: (answer: Incoming) => void }>();
  #lastId = 0;
  #closed = false;

  constructor(input: Readable, output: Writable) {
    super();
    this.#output = output;
    let partial = '';
    input.setEncoding('utf8').on('data', (data: string) => {
      const messages = data.split('\0');
      messages[0] = partial + messages[0];
      partial = messages.pop() ?? '';
      for (const message of messages) this.#receive(JSON.parse(message) as Incoming);
    });
    input.on('close', () => this.#close()).on('error', () => this.#close());
    output.on('error', () => this.#close());
  }

  send<M extends Method>(method: M, params?: Params<M>, sessionId?: string): Promise<Result<M>> {
    if (this.#closed) return Promise.reject(new Error(`${method}: the browser has exited`));
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      const settle = ({ result, error }: Incoming) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (error) reject(new Error(`${method}: ${error.message}`));
        else resolve(result as Result<M>);
      };
      const timer = setTimeout(settle, ANSWER_MS, { error: { message: 'the browser did not answer' } });
      this.#waiting.set(id, { sessionId, settle });
      this.#output.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  }

  #receive(message: Incoming): void {
    if (message.id !== undefined) return this.#waiting.get(message.id)?.settle(message);
    if (message.method === 'Target.detachedFromTarget') this.#endSession(message.params as { sessionId: string });
    if (message.method) this.emit(message.method, message.params, message.sessionId);
  }

  /** The browser never answers a command whose target closed while it was under way. */
  #endSession(ended: { sessionId: string }): void {
    for (const { sessionId, settle } of this.#waiting.values())
      if (sessionId === ended.sessionId) settle({ error: { message: 'the target has closed' } });
  }

  #close(): void {
    this.#closed = true;
    for (const { settle } of this.#waiting.values()) settle({ error: { message: 'the browser has exited' } });
  }
}
