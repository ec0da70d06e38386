import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { newRecord } from '../../../host/ipc/records';
import { admit } from '../../../host/relay/admit';

test('a Windows pipe greets only one who has read its record', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pillion-admit-'));
  const { password } = newRecord(folder, 'win32');
  const { address } = newRecord(folder);
  const server = net.createServer((socket) => admit(socket, password, () => socket.end('hello')));
  onTestFinished(() => {
    server.close();
    fs.rmSync(folder, { recursive: true });
  });
  await once(server.listen(address), 'listening');
  function answerTo(...parts) {
    const socket = net.connect(address);
    for (const part of parts) socket.write(part);
    return text(socket);
  }
  const wrong = newRecord(folder, 'win32').password;
  expect(await Promise.all([answerTo(password.slice(0, 9), password.slice(9)), answerTo(wrong), answerTo()])).toEqual([
    'hello',
    '',
    '',
  ]);
});
