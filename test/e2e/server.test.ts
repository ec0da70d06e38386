// What the server and the command line do with no browser at all.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { isRunning } from '../../host/ipc/process';
import { VERSION } from '../../host/version';
import { BIN } from '../support/paths';
import { until, useWorld } from '../support/world';

const world = useWorld({ browser: false });
let agent;
beforeAll(async () => {
  agent = await world.agent();
});

const DEFAULT_TOOLS = 'navigate snapshot read fill act tabs screenshot collect flow job toolbox'.split(' ');

const listed = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);

test('it lists portable tools, and says which only read and which can destroy', async () => {
  const { tools } = await agent.client.listTools();
  expect(await listed(agent)).toEqual(DEFAULT_TOOLS);
  const marked = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
  expect(marked('readOnlyHint')).toEqual(['snapshot']);
  expect(marked('destructiveHint')).toEqual(['fill', 'act', 'flow']);
  expect(JSON.stringify(tools)).not.toMatch(/"(\$\w+|\w+Of|additionalProperties)":/);
});

test('a call says what is missing, but a mistake in it is named first', async () => {
  expect((await agent.attempt('tabs')).text).toMatch(/^error not_connected: .*pillion\.js install/);
  expect((await agent.attempt('tabs', { acton: 'list' })).text).toMatch(/^error bad_args: .*Did you mean action/);
  expect((await agent.attempt('snapshoot')).text).toMatch(/^error bad_args: .*Did you mean snapshot/);
});

describe('the toolbox', () => {
  test('lists the extra tools, shows a schema, and checks args by it', async () => {
    const menu = await agent.call('toolbox');
    expect(menu.text.split('\n')).toHaveLength(11);
    expect(menu.text).toMatch(/^pdf: /m);
    expect((await agent.call('toolbox', { tool: 'pdf' })).text).toContain('"landscape":{"type":"boolean"}');
    expect((await agent.attempt('toolbox', { tool: 'pdf', args: '{"landskape":1}' })).text).toContain('mean landscape');
    expect((await agent.attempt('toolbox', { tool: 'pdf', args: '{' })).code).toBe('bad_args');
    expect((await agent.attempt('toolbox', { args: '{}' })).code).toBe('bad_args');
  });

  test('enables and disables tools, and tells the client', async () => {
    let changes = 0;
    agent.client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      changes++;
    });
    await agent.call('toolbox', { enable: ['pdf', 'audit'] });
    await agent.call('toolbox', { tool: 'journal', enable: true });
    expect((await listed(agent)).slice(DEFAULT_TOOLS.length)).toEqual(['pdf', 'audit', 'journal']);
    expect((await agent.attempt('toolbox', { disable: 'pdf, nothing' })).code).toBe('bad_args');
    expect((await agent.attempt('toolbox', { disable: 'toolbox' })).code).toBe('bad_args');
    await agent.call('toolbox', { disable: 'pdf, audit, journal' });
    expect(await listed(agent)).toEqual(DEFAULT_TOOLS);
    expect(changes).toBe(3);
  });

  test.each(['evaluate', 'inject'])('refuses %s without --allow-eval, whatever the arguments', async (tool) => {
    for (const reply of [await agent.attempt(tool, { odd: 1 }), await agent.attempt('toolbox', { tool, args: '{' })]) {
      expect(reply.text).toMatch(/^error not_allowed: .*--allow-eval/);
    }
  });

  test('offers what the core profile leaves out, while the full profile lists everything', async () => {
    const [core, full] = await Promise.all(['core', 'full'].map((profile) => world.agent(['--profile', profile])));
    expect(await listed(core)).toEqual(['navigate', 'snapshot', 'fill', 'act', 'toolbox']);
    expect((await core.call('toolbox')).text).toMatch(/^screenshot: /m);
    expect(await listed(full)).toHaveLength(22);
  });
});

describe('the server exits', () => {
  const ping = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' })}\n`;

  test('when its stdin ends, having got past a line that is not JSON', async () => {
    const server = spawn(process.execPath, [BIN], { env: world.env });
    server.stdin.write(`oops\n${ping}`);
    await once(server.stdout, 'data');
    server.stdin.end();
    expect(await once(server, 'exit')).toEqual([0, null]);
  });

  test('when its parent is killed, though its stdin stays open', async () => {
    const wrap = `console.error(child_process.spawn(process.execPath, [process.argv[1]], { stdio: [3, 1, 2] }).pid)`;
    const parent = spawn(process.execPath, ['-e', wrap, BIN], { env: world.env, stdio: Array(4).fill('pipe') });
    onTestFinished(() => void parent.stdio[3].destroy());
    const pid = Number(await once(parent.stderr, 'data'));
    parent.stdio[3].write(ping);
    await once(parent.stdout, 'data');
    expect(isRunning(pid)).toBe(true);
    parent.kill('SIGKILL');
    await until(() => parent.stdout.readableEnded);
  });
});

test.each([
  [['--version'], 0, VERSION],
  [['call', '--help'], 0, '--allow-dir'],
  [['instal'], 2, 'no command "instal"'],
  [['call'], 2, 'Give a tool'],
  [['call', 'navigate', '{url: 1}'], 1, 'error bad_args'],
  [['call', 'tabs', '--launch', '--browser-path', 'absent-browser'], 1, /not_connected: --launch failed.*ENOENT/],
])('pillion %j exits with %i', async (args, status, output) => {
  const run = await world.pillion(...args);
  expect(run.stdout + run.stderr).toMatch(output);
  expect(run.status).toBe(status);
});
