// The native host. The browser starts one for each profile, and it passes messages between servers and the extension.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { ChunkJoiner, toChunks } from '#shared/protocol/chunks';
import type { TakenStep } from '#shared/protocol/flows';
import { PROTOCOL_VERSION } from '#shared/protocol/identity';
import { type FromRelay, toRelay } from '#shared/protocol/relay';
import { encodeFrame, readFrames } from '../ipc/frames';
import { makePrivateFolder, runFolder } from '../ipc/home';
import { newRecord, publishRecord, removeRecord } from '../ipc/records';
import type { Greeting } from '../ipc/socket-protocol';
import { VERSION } from '../version';
import { admit } from './admit';
import { Peers } from './peers';

const MAX_BYTES_FROM_BROWSER = 64 * 2 ** 20;
const RECORD_CHECK_MS = 10_000;
const RELEASE = { protocol: PROTOCOL_VERSION, version: VERSION };

function tellExtension(message: FromRelay, written?: () => void): void {
  process.stdout.write(Buffer.concat(toChunks(message).map(encodeFrame)), written);
}

function listen(peers: Peers): void {
  const record = newRecord(makePrivateFolder(runFolder()));
  process.umask(0o177);
  process.on('exit', () => removeRecord(record));
  net
    .createServer((socket) => admit(socket, record.password, () => peers.add(socket)))
    .listen(record.address, () => publishRecord(record));
  // If its files are deleted nobody can reach this relay. The extension starts another when it exits.
  const files = process.platform === 'win32' ? [record.file] : [record.file, record.address];
  setInterval(() => files.every(fs.existsSync) || process.exit(1), RECORD_CHECK_MS);
}

async function saveFlow(name: string, steps: TakenStep[]): Promise<void> {
  const { saveRecorded } = await import('../flows/recorded');
  tellExtension({ type: 'flow-saved', problem: saveRecorded(name, steps) });
}

export async function relay(): Promise<number> {
  const joiner = new ChunkJoiner();
  let peers: Peers | undefined;

  readFrames(process.stdin, MAX_BYTES_FROM_BROWSER, (part) => {
    const { data: message } = toRelay.safeParse(joiner.push(part));
    if (message?.type === 'to-peer') peers?.send(message.peer, { type: 'message', message: message.message });
    if (message?.type === 'save-flow') void saveFlow(message.name, message.steps);
    if (message?.type !== 'hello') return;
    const { protocol, version, profile } = message;
    const greeting: Greeting = { type: 'greeting', relay: RELEASE, extension: { protocol, version }, profile };
    if (peers) return peers.greet(greeting);
    peers = new Peers(greeting, tellExtension);
    listen(peers);
  });
  tellExtension({ type: 'ready', ...RELEASE });

  const stops = ['SIGTERM', 'SIGINT', 'SIGHUP'].map((signal) => once(process, signal));
  await Promise.race([once(process.stdin, 'end'), once(process.stdout, 'error'), ...stops]);
  // Exiting takes a moment, and a call sent in it would have an unknown outcome.
  peers?.hangUp();
  return 0;
}
