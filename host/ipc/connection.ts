import net from 'node:net';
import { type ExtensionMessage, extensionMessage, type ServerMessage } from '#shared/protocol/calls';
import { encodeFrame, readFrames } from './frames';
import type { RelayRecord } from './records';
import { type Greeting, MAX_BYTES_TO_SERVER, toServer } from './socket-protocol';

const GREETING_MS = 3000;

/** A server's end of the socket to one relay. */
export interface RelayConnection {
  /** The latest one, so it has the profile's present name. */
  greeting: Greeting;
  onMessage?: (message: ExtensionMessage) => void;
  readonly closed: Promise<void>;
  /** Calls `onUnsent` if the socket would not take the whole message. */
  send(message: ServerMessage, onUnsent?: () => void): void;
  close(): void;
}

export function connectToRelay({ address, password }: RelayRecord): Promise<RelayConnection> {
  const socket = net.connect(address);
  if (password) socket.write(password);
  const closed = new Promise<void>((resolve) => socket.once('close', () => resolve()));
  const timer = setTimeout(() => socket.destroy(new Error('the relay does not answer')), GREETING_MS);
  let connection: RelayConnection | undefined;

  return new Promise<RelayConnection>((resolve, reject) => {
    socket.on('error', reject).on('close', () => reject(new Error('the relay hung up')));
    readFrames(socket, MAX_BYTES_TO_SERVER, (frame) => {
      const received = toServer.parse(frame);
      if (received.type === 'message') return connection?.onMessage?.(extensionMessage.parse(received.message));
      connection ??= {
        greeting: received,
        closed,
        send: (message, onUnsent) => void socket.write(encodeFrame(message), (error) => error && onUnsent?.()),
        close: () => socket.destroySoon(),
      };
      connection.greeting = received;
      resolve(connection);
    });
  }).finally(() => clearTimeout(timer));
}
