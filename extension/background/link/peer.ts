// One server's connection, as the relay passes it on.
import { type CallMessage, type ExtensionMessage, serverMessage } from '#shared/protocol/calls';
import { errorLine, type Failure, PillionError } from '#shared/protocol/errors';
import { type FileRequest, fileInfo, parsedDocument } from '#shared/protocol/files';
import { z } from '#shared/zod';
import { abortable } from '../browser/time';
import type { Call } from '../clients/call';
import { type Client, clientsChanged } from '../clients/client';
import { clientFor, dropClient, resumeClient } from '../clients/registry';
import { saveClient } from '../clients/saved';
import { reloadServedTabs } from '../tools/extras/index';
import { answerCall } from '../tools/pipeline';

const anyCall = z.object({ type: z.literal('call'), id: z.int() });

export class Peer {
  readonly #send: (message: ExtensionMessage) => void;
  readonly #calls = new Map<number, AbortController>();
  readonly #answers = new Map<number, (answer: { result?: unknown; failure?: Failure }) => void>();
  #lastRequest = 0;
  /** Awaited, since a server may leave while its first call is still finding the client. */
  #client?: Promise<Client | undefined>;

  constructor(send: (message: ExtensionMessage) => void) {
    this.#send = send;
  }

  receive(raw: unknown): void {
    const message = serverMessage.safeParse(raw).data;
    if (!message) return this.#refuse(raw);
    switch (message.type) {
      case 'call':
        return void this.#answer(message);
      case 'resume':
        this.#client = resumeClient(message.clientId);
        return;
      case 'cancel':
        return this.#calls
          .get(message.id)
          ?.abort(new PillionError('unknown_outcome', 'The client cancelled the call.'));
      case 'answer':
        return this.#answers.get(message.id)?.(message);
      case 'files-changed':
        return void this.#client?.then((client) => client && reloadServedTabs(client, message.origin));
    }
  }

  /** `hasLeft`: the server itself has gone. When only the link broke, its client keeps its tabs for its return. */
  async close({ hasLeft }: { hasLeft: boolean }): Promise<void> {
    for (const control of this.#calls.values())
      control.abort(new PillionError('unknown_outcome', 'The link to the client broke.'));
    const client = await this.#client;
    if (!client) return;
    client.connected = false;
    if (hasLeft && !client.resumable) dropClient(client);
    else clientsChanged.emit();
  }

  #refuse(raw: unknown): void {
    const id = anyCall.safeParse(raw).data?.id;
    if (id === undefined) return;
    const text = errorLine({
      code: 'not_connected',
      message: 'The extension does not understand this server. Ask the person to reload it at chrome://extensions.',
    });
    this.#send({
      type: 'reply',
      id,
      reply: { isError: true, blocks: [{ type: 'text', text }] },
      counters: { ref: 0, tab: 0 },
    });
  }

  async #answer(message: CallMessage): Promise<void> {
    const { id } = message;
    const control = new AbortController();
    this.#calls.set(id, control);
    const finding = clientFor(message.client, message.settings);
    this.#client = finding;
    const client = await finding;
    client.raiseCounters(message.counters);
    const reply = await answerCall(message, client, this.#server(id, control.signal), control);
    this.#calls.delete(id);
    client.lastCallAt = Date.now();
    this.#send({ type: 'reply', id, reply, counters: client.counters });
    void saveClient(client);
  }

  #server(callId: number, signal: AbortSignal): Pick<Call, 'files' | 'askJob'> {
    const exchange = async (message: (id: number) => ExtensionMessage): Promise<unknown> => {
      const id = ++this.#lastRequest;
      const answered = new Promise<{ result?: unknown; failure?: Failure }>((resolve) =>
        this.#answers.set(id, resolve),
      );
      this.#send(message(id));
      const answer = await abortable(answered, signal).finally(() => this.#answers.delete(id));
      if (answer.failure) throw new PillionError(answer.failure.code, answer.failure.message);
      return answer.result;
    };
    const ask = async <T>(request: FileRequest, result: z.ZodType<T>): Promise<T> =>
      result.parse(await exchange((id) => ({ type: 'file-request', id, request })));
    return {
      askJob: (question) => exchange((id) => ({ type: 'job-question', id, callId, question })),
      files: {
        stat: (path, url) => ask({ op: 'stat', path, url }, fileInfo),
        read: (path, offset, length, url) => ask({ op: 'read', path, offset, length, url }, z.string()),
        save: (path, data) => ask({ op: 'save', path, data }, z.string()),
        saveTable: (path, table) => ask({ op: 'save-table', path, table }, z.string()),
        parse: (source) => ask({ op: 'parse', ...source }, parsedDocument),
      },
    };
  }
}
