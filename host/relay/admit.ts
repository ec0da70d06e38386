import { timingSafeEqual } from 'node:crypto';
import type { Socket } from 'node:net';

const PASSWORD_MS = 3000;

/** Calls `onAdmitted` once the first bytes from `socket` are the password. Anyone else is told nothing. */
export function admit(socket: Socket, password: string | undefined, onAdmitted: () => void): void {
  if (password === undefined) return onAdmitted();
  const expected = Buffer.from(password);
  let heard = Buffer.alloc(0);
  const timer = setTimeout(() => socket.destroy(), PASSWORD_MS);
  const listen = (data: Buffer) => {
    heard = Buffer.concat([heard, data]);
    if (heard.length < expected.length) return;
    clearTimeout(timer);
    socket.off('data', listen);
    // A server says nothing more until it is greeted.
    if (heard.length === expected.length && timingSafeEqual(heard, expected)) onAdmitted();
    else socket.destroy();
  };
  socket.on('error', () => socket.destroy()).on('data', listen);
}
