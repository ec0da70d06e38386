import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { messageOf } from '#shared/protocol/errors';
import { DevToolsPipe } from './devtools-pipe';

const CLOSE_MS = 1500;
const STDERR_KEPT = 600;

export interface BrowserOptions {
  executable: string;
  userDataDir: string;
  /** Folders of unpacked extensions. */
  extensions: string[];
  headless: boolean;
  env: NodeJS.ProcessEnv;
  extraArgs?: string[];
}

export interface BrowserProcess {
  pid: number;
  devtools: DevToolsPipe;
  exited: Promise<void>;
  /** Lets it save its profile, but not linger. */
  stop(): Promise<void>;
}

function commandLine({ userDataDir, headless, extraArgs = [] }: BrowserOptions): string[] {
  return [
    `--user-data-dir=${userDataDir}`,
    // The browser exits when this pipe closes, so it cannot outlive us even if we are killed.
    '--remote-debugging-pipe',
    '--enable-unsafe-extension-debugging',
    '--window-size=1280,900',
    '--no-first-run',
    '--no-default-browser-check',
    '--hide-crash-restore-bubble',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    ...(headless ? ['--headless=new'] : []),
    // Chromium refuses to start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...extraArgs,
    'about:blank',
  ];
}

async function spawnBrowser(options: BrowserOptions): Promise<BrowserProcess> {
  const child = spawn(options.executable, commandLine(options), {
    env: options.env,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  let complaint = '';
  child.stderr?.on('data', (data: Buffer) => {
    complaint = (complaint + data.toString()).slice(-STDERR_KEPT);
  });
  const exited = new Promise<void>((resolve) => {
    child.on('exit', () => resolve());
    child.on('error', (error) => {
      complaint = error.message;
      resolve();
    });
  });
  const devtools = new DevToolsPipe(child.stdio[4] as Readable, child.stdio[3] as Writable);

  async function stop(): Promise<void> {
    devtools.send('Browser.close').catch(() => undefined);
    const timer = setTimeout(() => child.kill('SIGKILL'), CLOSE_MS);
    await exited;
    clearTimeout(timer);
  }

  try {
    await devtools.send('Browser.getVersion');
  } catch (error) {
    await stop();
    const detail = `${messageOf(error)}. ${complaint}`.replace(/\s+/g, ' ').trim();
    throw new Error(`${options.executable} did not start (${detail})`);
  }
  return { pid: child.pid ?? 0, devtools, exited, stop };
}

/** Google's builds ignore `--load-extension`, and older browsers cannot load an extension over the pipe. */
export async function startBrowser(options: BrowserOptions): Promise<BrowserProcess> {
  const browser = await spawnBrowser(options);
  try {
    for (const path of options.extensions) await browser.devtools.send('Extensions.loadUnpacked', { path });
    return browser;
  } catch (error) {
    await browser.stop();
    console.error(`pillion: ${messageOf(error)}; trying --load-extension.`);
    const extraArgs = [...(options.extraArgs ?? []), `--load-extension=${options.extensions.join(',')}`];
    return spawnBrowser({ ...options, extraArgs });
  }
}
