// Plays the browser's part on the stdio of a real relay, for what a real extension would never say.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import type { ServerMessage } from '#shared/protocol/calls';
import { ChunkJoiner } from '#shared/protocol/chunks';
import { PROTOCOL_VERSION } from '#shared/protocol/identity';
import { fromRelay, type ToRelay } from '#shared/protocol/relay';
import { encodeFrame, readFrames } from '../../host/ipc/frames';
import { readRecords } from '../../host/ipc/records';
import { BIN } from './paths';
import { until } from './until';

export async function fakeBrowser(home: string, { name = 'Work', protocol = PROTOCOL_VERSION } = {}) {
  const relay = spawn(process.execPath, [BIN, 'relay'], { env: { PILLION_HOME: home } });
  const exited = once(relay, 'exit');
  const send = (message: ToRelay) => relay.stdin.write(encodeFrame(message));
  const heard: (ServerMessage & { peer: number })[] = [];
  const joiner = new ChunkJoiner();
  readFrames(relay.stdout, 2 ** 20, (part) => {
    const { data } = fromRelay.safeParse(joiner.push(part));
    if (data?.type === 'from-peer') heard.push({ ...(data.message as ServerMessage), peer: data.peer });
  });
  send({ type: 'hello', protocol, version: '9.9.9', profile: { id: `id-of-${name}`, name } });
  const record = await until(() => readRecords(path.join(home, 'run')).find(({ pid }) => pid === relay.pid));
  const calls = () => heard.filter((message) => message.type === 'call');
  let taken = 0;

  return {
    record,
    heard,
    calls,
    /** Waits for the next call, and answers it with this browser's name. */
    async answer(counters = { ref: 0, tab: 0 }) {
      const call = await until(() => calls()[taken]);
      taken++;
      const reply = { isError: false, blocks: [{ type: 'text', text: name }] };
      send({ type: 'to-peer', peer: call.peer, message: { type: 'reply', id: call.id, reply, counters } });
      return call;
    },
    async close(this: void, signal?: NodeJS.Signals) {
      if (signal) relay.kill(signal);
      else relay.stdin.end();
      await exited;
    },
  };
}
