// Builds the last release from git, uses it, and installs this build over it while its browser is running.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { writeAtomically } from '../../host/setup/disk';
import { killRelay, reloadExtension } from '../../test/support/faults';
import { BIN, PROJECT } from '../../test/support/paths';
import type { Stage } from '../../test/support/stage';
import { chromiumFolder, shell, startInstalled } from './trial-home';

const LAST_RELEASE = 'a3df2be';

function buildRelease({ home }: Stage): string {
  const folder = fs.mkdtempSync(path.join(home, 'release-'));
  shell(`git archive ${LAST_RELEASE} | tar -x -C "${folder}"`, PROJECT);
  shell('npm ci --no-audit --no-fund', folder);
  return path.join(folder, 'dist/host/pillion.js');
}

export async function checkUpgrade(stage: Stage): Promise<void> {
  const { home, env, dir } = stage;
  const userDataDir = chromiumFolder(stage);
  const clientFile = path.join(home, '.cursor/mcp.json');
  writeAtomically(clientFile, '{}');
  shell(`node "${buildRelease(stage)}" install --yes`, dir, env);
  const entries = fs.readFileSync(clientFile, 'utf8').replace('"args": []', '"args": ["--watch", "background"]');
  writeAtomically(clientFile, entries);

  const server = { command: await startInstalled(stage, userDataDir), args: [] };
  // Notes belong to one client, and only a shell is the same client from one process to the next.
  const journal = (args: string) => shell(`"${server.command}" call journal '${args}'`, dir, env);
  journal('{"note": "The gate code is on page two"}');
  const rules = { version: 1, data: { sites: { 'bank.localhost': 'blocked' } } };
  await stage.browser.inWorker(`chrome.storage.local.set(${JSON.stringify({ rules })})`);

  shell(`node "${BIN}" install --yes`, dir, env);
  assert.equal(fs.readFileSync(clientFile, 'utf8'), entries);
  const agent = await stage.agent([], { server });
  assert.match((await agent.attempt('tabs')).text, /^error not_connected: .*Reload the extension/);
  await killRelay(stage);
  assert.match((await agent.attempt('tabs')).text, /^error not_connected: .*Reload the extension/);

  await reloadExtension(stage);
  assert.match(journal('{}'), /The gate code is on page two/);
  assert.equal((await agent.attempt('navigate', { url: 'http://bank.localhost/' })).code, 'not_allowed');
}
