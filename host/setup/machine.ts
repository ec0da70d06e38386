import { spawnSync } from 'node:child_process';
import { homedir, release } from 'node:os';
import path from 'node:path';
import { pillionHome } from '../ipc/home';

export type System = 'linux' | 'macos' | 'windows';

/** All that setup knows of the computer, so that tests can stand in for another system. */
export interface Machine {
  system: System;
  wsl: boolean;
  /** The folder that holds `/usr`, `/snap` and `/Applications`. */
  root: string;
  home: string;
  pillionHome: string;
  env: NodeJS.ProcessEnv;
  /** Absent when this code runs inside an Electron app, whose executable cannot stand in for Node. */
  node: string | undefined;
  run(command: string, args: string[]): { ok: boolean; output: string };
}

export function thisMachine(): Machine {
  const system = process.platform === 'win32' ? 'windows' : process.platform === 'darwin' ? 'macos' : 'linux';
  return {
    system,
    wsl: system === 'linux' && (process.env.WSL_DISTRO_NAME !== undefined || /microsoft/i.test(release())),
    root: '/',
    home: homedir(),
    pillionHome: path.resolve(pillionHome()),
    env: process.env,
    node: process.versions.electron ? undefined : process.execPath,
    run(command, args) {
      const result = spawnSync(command, args, { encoding: 'utf8', timeout: 15_000, windowsHide: true });
      return { ok: result.status === 0, output: result.error?.message ?? `${result.stdout}${result.stderr}`.trim() };
    },
  };
}

/** Where applications keep their settings. */
export function configFolder({ system, home, env }: Machine): string {
  if (system === 'windows') return env.APPDATA || path.join(home, 'AppData', 'Roaming');
  if (system === 'macos') return path.join(home, 'Library', 'Application Support');
  return env.XDG_CONFIG_HOME || path.join(home, '.config');
}

/** The same, except on Windows, where browser profiles do not roam. */
export function localFolder(machine: Machine): string {
  if (machine.system !== 'windows') return configFolder(machine);
  return machine.env.LOCALAPPDATA || path.join(machine.home, 'AppData', 'Local');
}
