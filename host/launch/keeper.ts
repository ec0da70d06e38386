// `pillion call --launch` ends after one call, so a process in the background keeps the browser and its tabs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { type LaunchFlags, parseFlags } from '../session/flags';
import { explainError } from '../system-error';
import { isClaimed, tryClaim } from './claims';
import { launchFailure, launchFolder, launchIn, runFolderIn } from './own-browser';

const IDLE_MS = 15 * 60_000;
const IDLE_CHECK_MS = 1000;

const keptFolder = () => launchFolder('shell');
const lastCallFile = () => path.join(keptFolder(), 'last-call');

/** Gives the kept browser's run folder, starting it if need be. */
export async function keptBrowser({ headless, browserPath }: LaunchFlags): Promise<string> {
  try {
    const isUp = isClaimed(keptFolder());
    fs.writeFileSync(lastCallFile(), String(Date.now()));
    if (isUp) return runFolderIn(keptFolder());
  } catch (error) {
    throw launchFailure(explainError(error));
  }

  const flags = [
    '--launch',
    ...(headless ? ['--headless'] : []),
    ...(browserPath ? ['--browser-path', browserPath] : []),
  ];
  const keeper = spawn(process.execPath, [process.argv[1] ?? '', 'keep-browser', ...flags], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const [problem]: unknown[] = await Promise.race([once(keeper, 'message'), once(keeper, 'disconnect')]);
  if (typeof problem === 'string') throw launchFailure(problem);
  return runFolderIn(keptFolder());
}

function idle(): Promise<void> {
  return new Promise((resolve) => {
    setInterval(() => {
      const lastCall = fs.statSync(lastCallFile(), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - lastCall > IDLE_MS) resolve();
    }, IDLE_CHECK_MS);
  });
}

/** The background process. It disconnects from its parent when the browser is up, or sends the reason why not. */
export async function keepBrowser(argv: string[]): Promise<number> {
  const { launch } = parseFlags(argv);
  if (!launch || !tryClaim(keptFolder())) return 0;
  try {
    const browser = await launchIn(keptFolder(), launch);
    if (process.connected) process.disconnect();
    await Promise.race([browser.exited, idle(), once(process, 'SIGTERM')]);
    await browser.stop();
    return 0;
  } catch (error) {
    await new Promise((resolve) => process.send?.(explainError(error), resolve));
    return 1;
  }
}
