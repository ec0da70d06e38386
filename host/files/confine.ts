// Paths come from a model that reads untrusted pages. They are judged by where they really lead.
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { PillionError } from '#shared/protocol/errors';
import type { FileUse, OutsideFiles } from './outside';

export interface FileScope {
  /** From `--allow-dir`, or else the client's roots. */
  folders(): Promise<string[]>;
  /** Always allowed. A relative save goes here. */
  output: string;
  /** Refused even inside an allowed folder: Pillion's own state and the secrets file. */
  withheld: string[];
  outside?: Pick<OutsideFiles, 'allows' | 'downloadNamed'>;
}

export function expandHome(given: string): string {
  return given.replace(/^~(?=$|[\\/])/, () => os.homedir());
}

/** Resolves links in as much of the path as exists. */
async function realPath(file: string): Promise<string> {
  try {
    return await fs.realpath(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(await realPath(parent), path.basename(file));
  }
}

function partsBelow(folder: string, file: string): string[] | undefined {
  const relative = path.relative(folder, file);
  const parts = relative.split(path.sep);
  return parts[0] === '..' || path.isAbsolute(relative) ? undefined : parts;
}

/** Without a `use`, only the allowed folders count. */
async function confine(scope: FileScope, given: string, absolute: string, use: FileUse | undefined): Promise<string> {
  if (!given || given.includes('\0')) throw new PillionError('bad_args', 'A file path is empty or malformed.');
  const folders = await Promise.all([...(await scope.folders()), scope.output].map(realPath));
  const file = await realPath(absolute);
  const [folder] = folders.filter((each) => partsBelow(each, file)).sort((a, b) => b.length - a.length);
  const isHidden = partsBelow(folder ?? path.parse(file).root, file)?.some((part) => part.startsWith('.'));
  const withheld = await Promise.all(scope.withheld.map(realPath));
  const isWithheld = withheld.some((each) => partsBelow(each, file) && !(folder && partsBelow(each, folder)));
  if (folder && !isHidden && !isWithheld) return file;
  // Keys and settings live in hidden files, so the person is not even asked for one.
  if (use && (await scope.outside?.allows(file, use, !isHidden && !isWithheld))) return file;
  const refuse = (why: string) => new PillionError('not_allowed', `${JSON.stringify(given)} ${why}`);
  if (!folder) {
    throw refuse(
      `is outside the allowed folders (${folders.join(', ')}). The person can add one with --allow-dir DIR, given to the server or to pillion install.`,
    );
  }
  if (isHidden)
    throw refuse('is a hidden file, or in a hidden folder. The person can allow it by naming it with --allow-dir.');
  throw refuse("holds Pillion's own state or secrets, which --allow-dir on a folder above it does not open.");
}

/** The real path of an existing file or folder. A relative path is looked for in each allowed folder, then among downloads. */
export async function confineExisting(scope: FileScope, given: string, use?: FileUse): Promise<string> {
  const bases = [...(await scope.folders()), scope.output, process.cwd()];
  const candidates = bases.map((base) => path.resolve(base, expandHome(given)));
  const isBareName = use !== undefined && path.basename(given) === given;
  const found = candidates.find(existsSync) ?? (isBareName ? await scope.outside?.downloadNamed(given) : undefined);
  const file = await confine(scope, given, found ?? candidates[0] ?? given, use);
  if (!existsSync(file)) throw new PillionError('not_found', `There is no file at ${file}. Give its absolute path.`);
  return file;
}

/** Where a save to `given` really goes. */
export function confineNew(scope: FileScope, given: string): Promise<string> {
  return confine(scope, given, path.resolve(scope.output, expandHome(given)), { use: 'save' });
}
