import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export function readIfPresent(file: string): Buffer | undefined {
  return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
}

/** For other programs' files, which the system may keep from us. */
export function readIfReadable(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}

/** Nothing, for a folder that is missing or cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

/** A reader sees the old content or the new, never a part. A symbolic link stays one, and permissions are kept. */
export function writeAtomically(file: string, content: string | Buffer, mode?: number): void {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  const target = existing ? fs.realpathSync(file) : file;
  const permissions = mode ?? (existing ? existing.mode & 0o777 : 0o600);
  const unchanged = existing && fs.readFileSync(target).equals(Buffer.from(content));
  if (unchanged) return fs.chmodSync(target, permissions);

  fs.mkdirSync(path.dirname(target), { recursive: true });
  const draft = `${target}.${randomUUID()}.tmp`;
  try {
    fs.writeFileSync(draft, content, { mode: permissions });
    fs.chmodSync(draft, permissions);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Every file below `folder`, as a relative path with forward slashes. */
export function filesBelow(folder: string): string[] {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesBelow(path.join(folder, entry.name)).map((file) => `${entry.name}/${file}`)
        : [entry.name],
    );
}

export function removeIfEmpty(folder: string): boolean {
  try {
    fs.rmdirSync(folder);
    return true;
  } catch {
    // It holds something, is gone already, or on Windows is the working folder of a running program.
    return false;
  }
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
