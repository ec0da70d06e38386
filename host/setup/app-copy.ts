// The package may lie in an npx cache or a checkout that moves, so browsers and clients are pointed at a copy.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { filesBelow, readIfPresent, removeIfEmpty, writeAtomically } from './disk';
import type { Machine } from './machine';
import type { InstallRecord } from './record';

const PARTS = ['host', 'extension'];
const ENTRY_POINTS = ['host/pillion.js', 'extension/manifest.json'];

export function appFolder(machine: Machine): string {
  return path.join(machine.pillionHome, 'app');
}

export function extensionFolder(machine: Machine): string {
  return path.join(appFolder(machine), 'extension');
}

function holdsBuild(folder: string): boolean {
  return ENTRY_POINTS.every((file) => fs.existsSync(path.join(folder, file)));
}

export function buildVersion(folder: string): string | undefined {
  const manifest = readIfPresent(path.join(folder, 'extension', 'manifest.json'))?.toString();
  return /"version":\s*"([\d.]+)"/.exec(manifest ?? '')?.[1];
}

export function isNewer(build: string, than: string): boolean {
  return (
    holdsBuild(build) &&
    (buildVersion(build) ?? '').localeCompare(buildVersion(than) ?? '', 'en', { numeric: true }) > 0
  );
}

/** The folder with the built host and extension that this code belongs to. */
export function runningBuild(): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  for (; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const build = [folder, path.join(folder, 'dist')].find(holdsBuild);
    if (build) return build;
  }
  throw new Error('The built host and extension were not found. Run: npm run build');
}

/**
 * Copies file by file, entry points last, so that whatever starts meanwhile finds a whole build.
 * The build before this one keeps its files, which a running server or extension may still load on demand.
 */
export function copyApp(machine: Machine, build: string, record: InstallRecord): InstallRecord {
  const app = appFolder(machine);
  if (fs.existsSync(app) && fs.realpathSync(build) === fs.realpathSync(app)) return record;

  const files = PARTS.flatMap((part) => filesBelow(path.join(build, part)).map((file) => `${part}/${file}`));
  for (const file of [...files.filter((name) => !ENTRY_POINTS.includes(name)), ...ENTRY_POINTS]) {
    writeAtomically(path.join(app, file), fs.readFileSync(path.join(build, file)));
  }

  const replaced = record.files.filter((file) => !files.includes(file));
  const olderFiles = replaced.length > 0 ? replaced : record.olderFiles;
  for (const file of record.olderFiles) {
    if (!files.includes(file) && !olderFiles.includes(file)) fs.rmSync(path.join(app, file), { force: true });
  }
  return { ...record, files, olderFiles };
}

export function deleteApp(machine: Machine): void {
  for (const part of PARTS) fs.rmSync(path.join(appFolder(machine), part), { recursive: true, force: true });
  removeIfEmpty(appFolder(machine));
}
