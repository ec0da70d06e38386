// The real server and relay, with the browser's part played by the test.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { encodeFrame } from '../../host/ipc/frames';
import { fakeBrowser } from '../support/fake-browser';
import { until, useWorld } from '../support/world';

const world = useWorld({ browser: false });
let home;
beforeEach(() => {
  home = fs.mkdtempSync(path.join(world.home, 'h'));
});

const agentWith = (...flags) => world.agent(flags, { env: { PILLION_HOME: home } });
async function browser(options?) {
  const started = await fakeBrowser(home, options);
  onTestFinished(() => started.close('SIGKILL'));
  return started;
}
async function roundTrip(agent, answering, args = {}) {
  const [reply, call] = await Promise.all([agent.call('snapshot', args), answering.answer()]);
  return { text: reply.text, call };
}

test('the socket and its folder are for their owner alone, and go when the browser does', async () => {
  const { record, close } = await browser();
  expect(fs.statSync(path.dirname(record.address)).mode & 0o777).toBe(0o700);
  expect(fs.statSync(record.address).mode & 0o777).toBe(0o600);
  await close();
  expect(fs.readdirSync(path.join(home, 'run'))).toEqual([]);
});

test('a home too deep for a socket path still works', async () => {
  home = path.join(home, 'ż ó ł w '.repeat(12));
  const work = await browser();
  expect((await roundTrip(await agentWith(), work)).text).toBe('Work');
  expect(fs.statSync(path.dirname(work.record.address)).mode & 0o777).toBe(0o700);
  await work.close();
  expect(fs.existsSync(path.dirname(work.record.address))).toBe(false);
});

test('an old relay that leaves late does not take the new one with it', async () => {
  const old = await browser();
  const current = await browser();
  const agent = await agentWith();
  await roundTrip(agent, current);
  await old.close();
  expect((await roundTrip(await agentWith(), current)).text).toBe('Work');
});

test('bad input costs the sender its connection, and nobody else anything', async () => {
  const work = await browser();
  const agent = await agentWith();
  await roundTrip(agent, work);
  const notJson = encodeFrame('text').fill('{', 4);
  const tooDeep = encodeFrame('x'.repeat(199_998)).fill('[', 4).fill(']', 100_004);
  for (const bytes of [notJson, tooDeep, Buffer.alloc(4), Buffer.alloc(4, 0xff), Buffer.from('GET / HTTP/1.1\r\n')]) {
    const socket = net.connect(work.record.address).resume();
    socket.write(bytes);
    await once(socket, 'close');
  }
  const search = '語'.repeat(1_000_000);
  expect((await roundTrip(agent, work, { search })).call.args.search === search).toBe(true);
});

test('a call that is cut off is not sent again, and the next one carries the highest counters', async () => {
  const first = await browser();
  const agent = await agentWith();
  await Promise.all([agent.call('snapshot'), first.answer({ ref: 40, tab: 3 })]);
  const cutOff = agent.attempt('act', { steps: [{ action: 'click', target: 'Pay' }] });
  await until(() => first.calls()[1]);
  await first.close('SIGKILL');
  expect((await cutOff).code).toBe('unknown_outcome');

  const waiting = agent.call('tabs');
  const second = await browser();
  await Promise.all([waiting, second.answer()]);
  expect(second.calls()).toMatchObject([{ tool: 'tabs', counters: { ref: 40, tab: 3 } }]);
  expect(fs.existsSync(first.record.address)).toBe(false);
});

test('an idle client finds the next relay by itself, and says who it is', async () => {
  const first = await browser();
  const { call } = await roundTrip(await agentWith(), first);
  await first.close();
  const second = await browser();
  expect(await until(() => second.heard[0])).toMatchObject({ type: 'resume', clientId: call.client.id });
});

test('a cancelled call is cancelled in the browser too', async () => {
  const work = await browser();
  const cancel = new AbortController();
  const reply = (await agentWith()).attempt('snapshot', {}, cancel.signal);
  const { id } = await until(() => work.calls()[0]);
  cancel.abort();
  await expect(reply).rejects.toThrow(/abort/i);
  expect(await until(() => work.heard[1])).toMatchObject({ type: 'cancel', id });
});

test('an extension of another protocol is named, and sent nothing', async () => {
  const newer = await browser({ protocol: 99 });
  const reply = await (await agentWith()).attempt('tabs');
  expect(reply.text).toMatch(/^error not_connected: Version mismatch: the extension is 9\.9\.9.*Update/);
  expect(newer.heard).toEqual([]);
});

test('with two profiles a client is told the options, and --browser picks one', async () => {
  const [, personal] = await Promise.all([browser(), browser({ name: 'Personal' })]);
  const undecided = await (await agentWith()).attempt('tabs');
  expect(undecided.code).toBe('ambiguous');
  for (const part of ['"Work"', '"Personal"', '--browser']) expect(undecided.text).toContain(part);
  expect((await roundTrip(await agentWith('--browser', 'personal'), personal)).text).toBe('Personal');
});

test('a client waits for its own profile rather than move to another', async () => {
  const work = await browser();
  const agent = await agentWith();
  await roundTrip(agent, work);
  await work.close();
  const personal = await browser({ name: 'Personal' });
  const waiting = agent.call('tabs');
  await (await browser()).answer();
  expect((await waiting).text).toBe('Work');
  expect(personal.heard).toEqual([]);
});
