import type { Socket } from 'node:net';
import type { FromRelay } from '#shared/protocol/relay';
import { encodeFrame, readFrames } from '../ipc/frames';
import { type Greeting, MAX_BYTES_TO_RELAY, MAX_BYTES_TO_SERVER, type ToServer } from '../ipc/socket-protocol';

/** Calls `resume` once the browser has taken the message. */
type TellExtension = (message: FromRelay, resume?: () => void) => void;

/** The servers connected to the relay. One that misbehaves loses its own connection, and no more. */
export class Peers {
  readonly #sockets = new Map<number, Socket>();
  readonly #tellExtension: TellExtension;
  #greeting: Greeting;
  #lastPeer = 0;

  constructor(greeting: Greeting, tellExtension: TellExtension) {
    this.#greeting = greeting;
    this.#tellExtension = tellExtension;
  }

  add(socket: Socket): void {
    const peer = ++this.#lastPeer;
    let hasSpoken = false;
    this.#sockets.set(peer, socket);
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      this.#sockets.delete(peer);
      if (hasSpoken) this.#tellExtension({ type: 'peer-left', peer });
    });
    readFrames(socket, MAX_BYTES_TO_RELAY, (message) => {
      hasSpoken = true;
      socket.pause();
      this.#tellExtension({ type: 'from-peer', peer, message }, () => socket.resume());
    });
    this.send(peer, this.#greeting);
  }

  hangUp(): void {
    for (const socket of this.#sockets.values()) socket.destroy();
  }

  greet(greeting: Greeting): void {
    this.#greeting = greeting;
    for (const peer of this.#sockets.keys()) this.send(peer, greeting);
  }

  send(peer: number, message: ToServer): void {
    const socket = this.#sockets.get(peer);
    if (!socket) return;
    if (socket.writableLength > MAX_BYTES_TO_SERVER) socket.destroy();
    else socket.write(encodeFrame(message));
  }
}
