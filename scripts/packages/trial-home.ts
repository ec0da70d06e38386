// A temporary home in which Pillion is installed and started as a person would do it.
import { execSync } from 'node:child_process';
import path from 'node:path';
import { writeAtomically } from '../../host/setup/disk';
import { TestBrowser } from '../../test/support/browser';
import type { Stage } from '../../test/support/stage';

export function shell(command: string, cwd: string, env: NodeJS.ProcessEnv = process.env): string {
  return execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe', timeout: 600_000 });
}

/** Makes a data folder where `install` looks for Chromium's, with Developer mode on. */
export function chromiumFolder({ home }: Stage): string {
  const folder = path.join(
    home,
    process.platform === 'darwin' ? 'Library/Application Support/Chromium' : '.config/chromium',
  );
  writeAtomically(path.join(folder, 'Local State'), '{}');
  writeAtomically(
    path.join(folder, 'Default/Preferences'),
    JSON.stringify({ extensions: { ui: { developer_mode: true } } }),
  );
  return folder;
}

/** Starts a browser with the installed extension, and gives the installed launcher. */
export async function startInstalled(stage: Stage, userDataDir: string): Promise<string> {
  const { env } = stage;
  const extensions = [path.join(env.PILLION_HOME, 'app', 'extension')];
  stage.browser = await TestBrowser.start({ userDataDir, extensions, headless: true, env });
  return path.join(env.PILLION_HOME, 'bin', 'pillion');
}
