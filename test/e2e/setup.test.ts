import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { useWorld } from '../support/world';

const world = useWorld();
const installed = (file: string) => path.join(world.env.PILLION_HOME, file);

async function doctorWith(file: string, edit: (text: string) => string) {
  const original = fs.readFileSync(file, 'utf8');
  fs.writeFileSync(file, edit(original));
  return world.pillion('doctor').finally(() => fs.writeFileSync(file, original));
}

test('doctor sends a call through the installed server to the browser', async () => {
  expect(await world.pillion('doctor')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ok +A call went/m),
  });
});

test('doctor notices a browser that still runs the build from before an upgrade', async () => {
  const { stdout } = await doctorWith(installed('app/extension/manifest.json'), (text) =>
    JSON.stringify({ ...JSON.parse(text), version: '99.0.0' }),
  );
  expect(stdout).toMatch(/Version mismatch.*99\.0\.0 is installed\.\s+Press Reload/);
});

test("doctor fails when the clients' launcher is broken, though the browser is connected", async () => {
  const result = await doctorWith(installed('bin/pillion'), () => '#!/bin/sh\necho "no Node here" >&2; exit 127\n');
  expect(result).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/no Node here\s+Run: .*pillion\.js install/),
  });
});

test('a server started with --register registers the host and still speaks MCP', async () => {
  const home = path.join(world.home, 'newcomer');
  const folder = process.platform === 'darwin' ? 'Library/Application Support/Vivaldi' : '.config/vivaldi';
  fs.mkdirSync(path.join(home, folder), { recursive: true });
  fs.writeFileSync(path.join(home, folder, 'Local State'), '{}');

  const agent = await world.agent(['--register'], { env: { HOME: home, PILLION_HOME: path.join(home, 'state') } });
  expect((await agent.client.listTools()).tools).not.toHaveLength(0);
  const manifest = fs.readFileSync(path.join(home, folder, 'NativeMessagingHosts/pillion.relay.json'), 'utf8');
  expect(JSON.parse(manifest).path).toBe(path.join(home, 'state/bin/pillion-relay'));
});

test('install waits for the extension, and says when it has connected', async () => {
  const profile = path.join(world.home, 'profile');
  await world.browser.stop();
  const installing = world.pillion('install', '--user-data-dir', profile, '--no-clients', '--wait', '50');
  await world.restartBrowser();
  expect((await installing).stdout).toMatch(/^ok +The extension is connected in/m);
});

test('the installed copy starts below a CommonJS package.json, and prints a skill with its own path', () => {
  fs.writeFileSync(path.join(world.home, 'package.json'), '{"type": "commonjs"}');
  const skill = execFileSync(installed('bin/pillion'), ['skill'], { env: world.env, encoding: 'utf8' });
  expect(skill).toContain(`${installed('bin/pillion')} call navigate`);
});

test('uninstall cuts the link and leaves nothing behind', async () => {
  expect((await world.pillion('uninstall')).status).toBe(0);
  expect(world.relays()).toEqual([]);
  expect(fs.existsSync(world.env.PILLION_HOME)).toBe(false);
  expect(fs.readdirSync(path.join(world.home, 'profile/NativeMessagingHosts'))).toEqual([]);
});
