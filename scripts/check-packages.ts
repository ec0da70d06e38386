// Installs each package in a temporary home, deletes the package, and does real work with what it left there.
// The git URL holds the last commit, without uncommitted changes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { writeAtomically } from '../host/setup/disk';
import { connectAgent } from '../test/support/agent';
import { PROJECT } from '../test/support/paths';
import { Stage } from '../test/support/stage';
import { desktopBundle } from './packages/archives';
import { doMainJobs } from './packages/main-jobs';
import { chromiumFolder, shell, startInstalled } from './packages/trial-home';
import { checkUpgrade } from './packages/upgrade';

type Install = (folder: string, env: Record<string, string>) => void | Promise<void>;

function installFromNpm(spec: string, folder: string, env: Record<string, string>): void {
  fs.writeFileSync(path.join(folder, 'package.json'), '{}');
  shell(`npm install --no-audit --no-fund "${spec}"`, folder);
  shell('node_modules/.bin/pillion install --yes', folder, env);
}

const PACKAGES: Record<string, Install> = {
  tarball(folder, env) {
    const name = shell(`npm pack --silent --pack-destination "${folder}"`, PROJECT).trim().split('\n').at(-1);
    installFromNpm(`./${name}`, folder, env);
  },
  'git URL': (folder, env) => installFromNpm(`git+${pathToFileURL(PROJECT).href}`, folder, env),
  async '.mcpb bundle'(folder, env) {
    const files = unzipSync(desktopBundle(path.join(PROJECT, 'dist')));
    for (const [name, bytes] of Object.entries(files)) writeAtomically(path.join(folder, name), Buffer.from(bytes));
    const manifest = fs.readFileSync(path.join(folder, 'manifest.json'), 'utf8').replaceAll('${__dirname}', folder);
    const { server } = JSON.parse(manifest) as { server: { mcp_config: { command: string; args: string[] } } };
    const args = server.mcp_config.args.map((arg) => (arg === '${user_config.folders}' ? folder : arg));
    await (await connectAgent([], { server: { ...server.mcp_config, args }, env })).close();
  },
};

async function check(stage: Stage, install: Install): Promise<void> {
  const { env, home, dir } = stage;
  const userDataDir = chromiumFolder(stage);
  const folder = fs.mkdtempSync(path.join(home, 'package-'));
  await install(folder, env);
  fs.rmSync(folder, { recursive: true });

  const launcher = await startInstalled(stage, userDataDir);
  await doMainJobs(stage, launcher);
  shell(`"${launcher}" doctor`, dir, env);
  shell(`"${launcher}" uninstall`, dir, env);
  assert.deepEqual(fs.readdirSync(path.join(userDataDir, 'NativeMessagingHosts')), []);
}

if (process.platform === 'win32') throw new Error('On Windows this check would change your own registry keys.');
const checks = [
  ...Object.entries(PACKAGES).map(([name, install]) => ({
    title: `${name}: installs, signs up, reads a PDF, runs a flow, passes doctor and uninstalls`,
    run: (stage: Stage) => check(stage, install),
  })),
  { title: 'upgrade: says to reload, and keeps rules, notes and client entries', run: checkUpgrade },
];
for (const { title, run } of checks) {
  const stage = new Stage({ browser: false });
  try {
    await run(stage);
    console.log(`ok ${title}`);
  } finally {
    await stage.stop();
  }
}
