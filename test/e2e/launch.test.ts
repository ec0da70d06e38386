import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { browserExecutable } from '../../host/launch/executable';
import { LOOPBACK_ONLY } from '../support/browser';
import { processesUsing } from '../support/faults';
import { until, useWorld } from '../support/world';

const world = useWorld({ browser: false });
const launched = path.join(world.env.PILLION_HOME, 'launch');
const allGone = () => until(() => processesUsing(world.env.PILLION_HOME).length === 0);
const pages = {
  '/': '<form method="post" action="/sent"><label>Note <input name="note"></label><button>Send</button>',
};

/** Flags that launch the real browser through a script, which keeps it on loopback and can make it seem an old one. */
function launchFlags({ isOld = false } = {}) {
  const file = world.file(
    `browser-${isOld}.cjs`,
    `#!/usr/bin/env node
    const args = [...${JSON.stringify(LOOPBACK_ONLY)}, ...process.argv.slice(2)];
    const browser = require('child_process').spawn(${JSON.stringify(browserExecutable())}, args, { stdio: [0, 1, 2, 'pipe', 4] });
    browser.on('exit', () => process.exit());
    new (require('net').Socket)({ fd: 3 })
      .on('data', (data) => browser.stdio[3].write(${isOld} ? String(data).replace('loadUnpacked', 'unknown') : data))
      .on('close', () => browser.stdio[3].end());`,
  );
  fs.chmodSync(file, 0o700);
  return ['--launch', '--headless', '--browser-path', file];
}

test('each server starts a browser of its own at its first call, which ends with it', async () => {
  const site = await world.site(pages);
  const flags = launchFlags();
  const [first, second] = await Promise.all([world.agent(flags), world.agent(flags)]);
  expect(processesUsing(launched)).toEqual([]);
  await Promise.all([first.call('navigate', { url: site.url }), second.call('tabs')]);
  expect((await second.call('tabs')).text).not.toContain(site.url);
  await first.call('fill', { fields: [{ target: 'Note', value: 'hi' }], submit: 'Send', allowSubmit: true });
  expect(site.writes()).toMatchObject([{ body: 'note=hi' }]);

  await first.close();
  process.kill(second.pid, 'SIGKILL');
  await allGone();
});

test('from a shell the browser stays between calls, also one that needs --load-extension', async () => {
  const site = await world.site(pages);
  const flags = launchFlags({ isOld: true });
  const shell = (tool, args) => world.pillion('call', tool, JSON.stringify(args), ...flags);
  expect((await shell('navigate', { url: site.url })).stdout).toContain('Note');
  await shell('fill', { fields: [{ target: 'Note', value: 'kept' }] });
  await shell('act', { steps: [{ action: 'click', target: 'Send' }], allowSubmit: true });
  expect(site.writes()).toMatchObject([{ body: 'note=kept' }]);

  fs.utimesSync(path.join(launched, 'shell', 'last-call'), 0, 0);
  await allGone();
});
