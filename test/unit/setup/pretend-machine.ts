import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { filesBelow } from '../../../host/setup/disk';
import { install } from '../../../host/setup/install';
import type { Machine, System } from '../../../host/setup/machine';

export function put(file: string, content: string | Uint8Array = '', mode = 0o644) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content, { mode });
  return file;
}

/** Answers as reg.exe does, down to printing what its code page lacks as question marks. */
function regExe(registry: Map<string, string>): Machine['run'] {
  return (command, [verb, key, ...rest]) => {
    if (command !== 'reg.exe') return { ok: false, output: 'not found' };
    if (verb === 'add') return { ok: Boolean(registry.set(key, rest[rest.indexOf('/d') + 1])), output: '' };
    if (verb === 'delete') return { ok: registry.delete(key), output: '' };
    return { ok: registry.has(key), output: `(Default) REG_SZ ${registry.get(key)?.replace(/[^ -~]/g, '?')}` };
  };
}

/** A computer in a temporary folder, whose user has an awkward name. */
export function pretendMachine(system: System = 'linux', overrides: Partial<Machine> = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pillion-setup-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const home = path.join(root, "Zoë 山田's $home & 100%");
  fs.mkdirSync(home);
  const registry = new Map<string, string>();
  const machine: Machine = {
    system,
    wsl: false,
    root,
    home,
    pillionHome: path.join(home, '.pillion'),
    env: {},
    node: process.execPath,
    run: regExe(registry),
    ...overrides,
  };

  /** A stand-in for dist/ whose host prints how it was started. */
  function build(
    version = '1.0.0',
    host = 'console.log(JSON.stringify([process.env.PILLION_HOME, ...process.argv.slice(2)]))',
  ) {
    const folder = path.join(root, `build-${version}`);
    put(path.join(folder, 'host/pillion.js'), host);
    put(path.join(folder, `host/assets/chunk-${version}.js`));
    put(path.join(folder, 'extension/manifest.json'), JSON.stringify({ version }));
    return folder;
  }

  async function run(command: (argv: string[], machine: Machine) => Promise<number>, ...argv: string[]) {
    const lines: string[] = [];
    const spies = (['log', 'error'] as const).map((name) =>
      vi.spyOn(console, name).mockImplementation((line) => void lines.push(line)),
    );
    const code = await command(argv, machine).finally(() => spies.map((spy) => spy.mockRestore()));
    return { code, text: lines.join('\n') };
  }

  const installBuild = (folder: string, ...argv: string[]) => run((args) => install(args, machine, folder), ...argv);
  return {
    machine,
    registry,
    build,
    run,
    installBuild,
    install: (...argv: string[]) => installBuild(build(), ...argv),
    at: (...parts: string[]) => path.join(home, ...parts),
    withChrome: () => put(path.join(home, CHROME_DATA[system], 'Local State')),
    /** Every file in the home folder, with its content. */
    contents: () =>
      Object.fromEntries(filesBelow(home).map((file) => [file, fs.readFileSync(path.join(home, file), 'latin1')])),
  };
}

const CHROME_DATA = {
  linux: '.config/google-chrome',
  macos: 'Library/Application Support/Google/Chrome',
  windows: 'AppData/Local/Google/Chrome/User Data',
};
