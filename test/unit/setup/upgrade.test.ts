import fs from 'node:fs';
import { expect, test } from 'vitest';
import { uninstall } from '../../../host/setup/uninstall';
import { pretendMachine, put } from './pretend-machine';

function withChrome() {
  const pc = pretendMachine();
  pc.withChrome();
  return pc;
}

test('an upgrade keeps the files that the running build may load, and drops older ones', async () => {
  const pc = withChrome();
  for (const version of ['1.0.0', '1.1.0', '1.2.0', '1.2.0']) await pc.installBuild(pc.build(version));
  expect(fs.readdirSync(pc.at('.pillion/app/host/assets'))).toEqual(['chunk-1.1.0.js', 'chunk-1.2.0.js']);
  expect(pc.contents()['.pillion/app/extension/manifest.json']).toContain('1.2.0');
});

test('installing twice changes nothing, and mends what was broken in between', async () => {
  const pc = withChrome();
  put(pc.at('.cursor/mcp.json'), '{}');
  await pc.install('--yes');
  const first = pc.contents();
  fs.rmSync(pc.at('.pillion/bin/pillion-relay'));
  put(pc.at('.pillion/app/host/pillion.js'), 'damaged');
  await pc.install('--yes');
  expect(pc.contents()).toEqual(first);
});

test('the installed copy can install itself again', async () => {
  const pc = withChrome();
  await pc.install();
  const first = pc.contents();
  expect((await pc.installBuild(pc.at('.pillion/app'))).code).toBe(0);
  expect(pc.contents()).toEqual(first);
});

test('a record from a newer release is never overwritten', async () => {
  const pc = withChrome();
  put(pc.at('.pillion/install.json'), '{"version":2}');
  const before = pc.contents();
  expect(await pc.install()).toEqual({ code: 1, text: expect.stringContaining('a newer Pillion') });
  expect((await pc.run(uninstall)).code).toBe(1);
  expect(pc.contents()).toEqual(before);
});

test('uninstall deletes only what install put there', async () => {
  const pc = withChrome();
  for (const file of ['output/report.pdf', 'bin/other-tool', 'app/notes.txt']) put(pc.at('.pillion', file), 'mine');
  const before = pc.contents();
  await pc.install();
  expect((await pc.run(uninstall)).text).toContain('Kept the rest');
  expect(pc.contents()).toEqual(before);
});

test('an unknown flag shows the usage and installs nothing', async () => {
  const pc = pretendMachine();
  expect(await pc.install('--no-client')).toEqual({ code: 1, text: expect.stringContaining('--no-clients') });
  expect(pc.contents()).toEqual({});
});
