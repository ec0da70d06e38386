// Installs each package in a temporary home, deletes the package, and does a sign-up with what it left there.
// The git URL holds the last commit, without uncommitted changes.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { writeAtomically } from '../host/setup/disk';
import { connectAgent } from '../test/support/agent';
import { TestBrowser } from '../test/support/browser';
import { PROJECT } from '../test/support/paths';
import { Stage } from '../test/support/stage';
import { desktopBundle } from './packages/archives';

type Install = (folder: string, env: Record<string, string>) => void | Promise<void>;

const FORM = `<h1>Join</h1><form method="post" action="/join"><label>Email <input name="email" type="email"></label>
  <label>Plan <select name="plan"><option>Free<option>Team</select></label><button>Create account</button></form>`;

function shell(command: string, cwd: string, env: NodeJS.ProcessEnv = process.env): string {
  return execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe', timeout: 600_000 });
}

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
    await (await connectAgent([], { server: server.mcp_config, env })).close();
  },
};

async function signUp(stage: Stage, launcher: string): Promise<void> {
  const site = await stage.site({ '/': FORM, '/join': '<h1>Welcome aboard</h1>' });
  const agent = await stage.agent([], { server: { command: launcher, args: [] } });
  await agent.call('navigate', { url: site.url });
  const fields = [
    { target: 'Email', value: 'ana@example.org' },
    { target: 'Plan', value: 'Team' },
  ];
  assert.equal((await agent.attempt('fill', { fields, submit: 'Create account' })).code, 'held');
  assert.match(
    (await agent.call('fill', { fields, submit: 'Create account', allowSubmit: true })).text,
    /Welcome aboard/,
  );
  assert.deepEqual(
    site.writes().map(({ body }) => body),
    ['email=ana%40example.org&plan=Team'],
  );
}

async function check(stage: Stage, install: Install): Promise<void> {
  const { env, home, dir } = stage;
  const settings = process.platform === 'darwin' ? 'Library/Application Support/Chromium' : '.config/chromium';
  const userDataDir = path.join(home, settings);
  writeAtomically(path.join(userDataDir, 'Local State'), '{}');
  const folder = fs.mkdtempSync(path.join(home, 'package-'));
  await install(folder, env);
  fs.rmSync(folder, { recursive: true });

  const extensions = [path.join(env.PILLION_HOME, 'app', 'extension')];
  stage.browser = await TestBrowser.start({ userDataDir, extensions, headless: true, env });
  const launcher = path.join(env.PILLION_HOME, 'bin', 'pillion');
  await signUp(stage, launcher);
  shell(`"${launcher}" doctor`, dir, env);
  shell(`"${launcher}" uninstall`, dir, env);
  assert.deepEqual(fs.readdirSync(path.join(userDataDir, 'NativeMessagingHosts')), []);
}

if (process.platform === 'win32') throw new Error('On Windows this check would change your own registry keys.');
for (const [name, install] of Object.entries(PACKAGES)) {
  process.stdout.write(`${name}: `);
  const stage = new Stage({ browser: false });
  try {
    await check(stage, install);
    console.log('installs, signs up, passes doctor and uninstalls');
  } finally {
    await stage.stop();
  }
}
