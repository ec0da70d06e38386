// `--launch`: a browser with a profile of its own, which keeps its sign-ins from one run to the next.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PillionError } from '#shared/protocol/errors';
import { pillionHome } from '../ipc/home';
import { isRunning } from '../ipc/process';
import { readRecords } from '../ipc/records';
import type { LaunchFlags } from '../session/flags';
import { explainError } from '../system-error';
import { type BrowserProcess, startBrowser } from './browser-process';
import { addClaim, release, tryClaim } from './claims';
import { browserExecutable, hasDisplay } from './executable';

const RELAY_MS = 30_000;
const POLL_MS = 25;

export const launchFolder = (name: string) => path.join(pillionHome(), 'launch', name);
export const runFolderIn = (folder: string) => path.join(folder, 'run');

export function launchFailure(cause: string): PillionError {
  return new PillionError('not_connected', `--launch failed: ${cause}`);
}

/** A new profile on a busy machine takes longer than a call would wait. */
async function relayStarts(runFolder: string): Promise<boolean> {
  for (const deadline = Date.now() + RELAY_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    if (readRecords(runFolder).some(({ pid }) => isRunning(pid))) return true;
  }
  return false;
}

/** Starts a browser in a folder that this process has claimed. */
export async function launchIn(folder: string, flags: LaunchFlags): Promise<BrowserProcess> {
  const executable = browserExecutable(flags.browserPath);
  const userDataDir = path.join(folder, 'profile');
  const { installForProfile } = await import('../setup/install');
  const { extensionDir } = await installForProfile(userDataDir);
  if (!flags.headless && !hasDisplay()) console.error('pillion: DISPLAY is not set, so the browser is headless.');
  const browser = await startBrowser({
    executable,
    userDataDir,
    extensions: [extensionDir],
    headless: flags.headless || !hasDisplay(),
    env: { ...process.env, PILLION_RUN_DIR: runFolderIn(folder) },
  });
  // If we are killed, the browser holds the profile a little longer than we do.
  addClaim(folder, browser.pid);
  void browser.exited.then(() => release(folder, browser.pid));
  if (await relayStarts(runFolderIn(folder))) return browser;
  await browser.stop();
  throw new Error(
    `${executable} started, but the extension did not reach its native host. A Snap or Flatpak browser cannot, and a policy may forbid it. Name another with --browser-path.`,
  );
}

function claimFreeFolder(): string {
  for (let number = 1; ; number++) {
    const folder = launchFolder(String(number));
    if (tryClaim(folder)) return folder;
  }
}

/** A server's browser. It starts with the first call, and again if the person closes it. */
export class OwnBrowser {
  readonly #flags: LaunchFlags;
  #folder: string | undefined;
  #browser: Promise<BrowserProcess> | undefined;

  constructor(flags: LaunchFlags) {
    this.#flags = flags;
  }

  async runFolder(): Promise<string> {
    try {
      this.#folder ??= claimFreeFolder();
      if (!(await this.#isUp())) this.#browser = launchIn(this.#folder, this.#flags);
      await this.#browser;
      return runFolderIn(this.#folder);
    } catch (error) {
      this.#browser = undefined;
      throw launchFailure(explainError(error));
    }
  }

  async stop(): Promise<void> {
    await (await this.#browser?.catch(() => undefined))?.stop();
  }

  /** Ends a browser that has stopped answering, so that its profile is free again. */
  async #isUp(): Promise<boolean> {
    const browser = await this.#browser;
    const answer = await browser?.devtools.send('Browser.getVersion').catch(() => browser.stop());
    return Boolean(answer);
  }
}
