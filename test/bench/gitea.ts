// A throwaway Gitea on loopback, with one user, that contacts nobody.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { until } from '../support/until';

export const USER = { name: 'tester', password: 'sample-pass-1' };
/** Gitea refuses to run as root. */
const NOBODY = 65534;
const START_MS = 60_000;

export interface Gitea {
  url: string;
  api<T>(route: string): Promise<T>;
  /** A page or file as the server gives it to the user, in a session that is not the browser's. */
  text(route: string): Promise<string>;
  stop(): Promise<void>;
}

function configuration(port: number, runUser: string): string {
  return `RUN_USER = ${runUser}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
`;
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export function giteaVersion(program: string): string {
  try {
    return /version (\S+)/i.exec(execFileSync(program, ['--version'], { encoding: 'utf8' }))?.[1] ?? 'unknown';
  } catch {
    throw new Error(
      `"${program}" does not run. Install Gitea 1.25 (brew install gitea, conda install -c conda-forge gitea, or https://docs.gitea.com/installation/install-from-binary), and put it on PATH or give --gitea FILE.`,
    );
  }
}

async function get(url: string, headers: Record<string, string>): Promise<string> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(START_MS) });
  if (!response.ok) throw new Error(`Gitea answered ${response.status} for ${url}`);
  return response.text();
}

async function sessionCookie(url: string): Promise<string> {
  const body = new URLSearchParams({ user_name: USER.name, password: USER.password });
  const { headers } = await fetch(`${url}/user/login`, { method: 'POST', body, redirect: 'manual' });
  // The session's cookie is set twice, and the later one counts.
  const cookies = new Map(headers.getSetCookie().map((line) => [line.split('=')[0], line.split(';')[0]]));
  return [...cookies.values()].join('; ');
}

export async function startGitea(program: string): Promise<Gitea> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'pillion-gitea-'));
  const isRoot = process.getuid?.() === 0;
  const runUser = isRoot ? 'nobody' : os.userInfo().username;
  const ini = path.join(home, 'app.ini');
  fs.writeFileSync(ini, configuration(port, runUser));
  if (isRoot) for (const file of [home, ini]) fs.chownSync(file, NOBODY, NOBODY);

  const flags = ['--config', ini, '--work-path', home];
  const options = {
    env: { PATH: process.env.PATH, HOME: home, USER: runUser },
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
  };
  const account = ['--username', USER.name, '--password', USER.password, '--email', 'tester@example.com'];
  execFileSync(program, [...flags, 'migrate'], options);
  execFileSync(program, [...flags, 'admin', 'user', 'create', ...account, '--must-change-password=false'], options);
  const server = spawn(program, [...flags, 'web'], { ...options, stdio: 'ignore' });
  const exited = once(server, 'exit');
  async function stop(): Promise<void> {
    server.kill('SIGKILL');
    await exited;
    fs.rmSync(home, { recursive: true, force: true });
  }

  try {
    await until(() => get(`${url}/api/healthz`, {}), START_MS);
    const cookie = await sessionCookie(url);
    const authorization = `Basic ${btoa(`${USER.name}:${USER.password}`)}`;
    return {
      url,
      api: async <T>(route: string) => JSON.parse(await get(`${url}/api/v1${route}`, { authorization })) as T,
      text: (route) => get(url + route, { cookie }),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
