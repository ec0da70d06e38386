// The habits of particular MCP clients.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { countTokens } from '../support/agent';
import { useWorld } from '../support/world';

const world = useWorld({ browserArgs: ['--window-size=1400,1200'] });

const UPLOAD = '<label>Receipt <input type="file"></label>';
const upload = (agent, file) => agent.attempt('fill', { fields: [{ target: 'Receipt', files: [file] }] });

test('the instructions and the default tools stay within 1,550 tokens', async () => {
  const { client } = await world.agent();
  const tools = (await client.listTools()).tools.map(({ annotations: _, ...tool }) => tool);
  expect(client.getInstructions()).toMatch(/browser.*never Pillion's or the person's/s);
  expect(countTokens(client.getInstructions() + JSON.stringify(tools))).toBeLessThanOrEqual(1550);
});

test("Gemini CLI's scheduling argument is ignored, and a misspelt one is not", async () => {
  const { agent } = await world.open('<h1>Hello</h1>');
  expect((await agent.call('snapshot', { wait_for_previous: true, diff: false })).text).toContain('Hello');
  expect((await agent.attempt('snapshot', { wait_for_previos: true })).code).toBe('bad_args');
});

test('a root may be a bare path, and a bad root spoils no other', async () => {
  const files = ['bare', 'proper', 'unnamed'].map((folder) => world.file(`${folder}/a.txt`, 'a'));
  const [bare, proper] = files.map((file) => path.dirname(file));
  const agent = await world.agent([], { roots: [] });
  agent.client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [
      { uri: 'vscode-remote://box/src' },
      { name: 'no address' },
      { uri: bare },
      { uri: pathToFileURL(proper).href },
    ],
  }));
  await agent.call('navigate', { url: (await world.site({ '/': UPLOAD })).url });
  const codes = [];
  for (const file of files) codes.push((await upload(agent, file)).code);
  expect(codes).toEqual([undefined, undefined, 'not_allowed']);
});

test('a client with no roots may use the folder that install allowed, or those of a bundle', async () => {
  const [installed, bundled] = ['installed', 'bundled'].map((folder) => world.file(`${folder}/a.txt`, 'a'));
  const profile = path.join(world.home, 'profile');
  await world.pillion('install', '--user-data-dir', profile, '--no-clients', '--allow-dir', path.dirname(installed));
  const { url } = await world.site({ '/': UPLOAD });
  for (const [flags, file] of [
    [['--allow-dirs'], installed],
    [['--allow-dirs', path.dirname(bundled)], bundled],
  ]) {
    const agent = await world.agent(flags, { roots: [] });
    await agent.call('navigate', { url });
    expect((await upload(agent, file)).text).toMatch(/^ok 1\/1/);
  }
});

test('VS Code gets a picture that it will not shrink, and a point in it still hits', async () => {
  const style = 'position: fixed; right: 0; bottom: 0; width: 30px; height: 30px';
  const site = await world.site({ '/': `<button style="${style}" onclick="this.textContent = 'Hit'">Go</button>` });
  const agent = await world.agent([], { name: 'Visual Studio Code' });
  await agent.call('navigate', { url: site.url });
  const [, width, height] = /(\d+)×(\d+) px/.exec((await agent.call('screenshot')).text).map(Number);
  expect(Math.min(width, height)).toBe(768);
  const steps = [{ action: 'click', target: `xy=${width - 8},${height - 8}` }];
  expect((await agent.call('act', { steps })).text).toContain('Hit');
});

test('a call from a shell succeeds though its state cannot be saved', async () => {
  fs.writeFileSync(path.join(world.env.PILLION_HOME, 'shell'), '');
  expect(await world.pillion('call', 'tabs')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('not saved'),
  });
});
