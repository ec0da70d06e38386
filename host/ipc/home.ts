import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** The same for every program of one user, whatever environment a browser or a client starts it with. */
export function pillionHome(): string {
  return path.resolve(process.env.PILLION_HOME || path.join(os.homedir(), '.pillion'));
}

/** Where relays announce themselves. A launched browser has its own, so that other clients do not find it. */
export function runFolder(): string {
  return process.env.PILLION_RUN_DIR || path.join(pillionHome(), 'run');
}

export function makePrivateFolder(folder: string): string {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.chmodSync(folder, 0o700);
  return folder;
}

/** A reader sees the old content or the new, never a part. */
export function writeJson(file: string, value: unknown, indent?: number): void {
  const draft = `${file}.${process.pid}.tmp`;
  fs.writeFileSync(draft, JSON.stringify(value, null, indent), { mode: 0o600 });
  fs.renameSync(draft, file);
}
