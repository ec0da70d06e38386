// Each relay listens at an address that no other will ever have, and notes it in a file in the run folder.
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { z } from '#shared/zod';
import { namesIn } from '../setup/disk';
import { writeJson } from './home';

/** macOS allows 104 bytes, Linux 108, each with the final NUL. Longer paths are cut without an error. */
const MAX_SOCKET_PATH = 103;
const SPARE_FOLDER_PREFIX = 'pillion-socket-';

const stored = z.object({
  version: z.literal(1),
  address: z.string(),
  pid: z.int(),
  started: z.number(),
  /** Every user can open a Windows pipe, but only its owner can read this record. So there a server must quote this. */
  password: z.string().optional(),
});
export type RelayRecord = z.infer<typeof stored> & { file: string };

const fits = (address: string) => Buffer.byteLength(address) <= MAX_SOCKET_PATH;

function addressFor(folder: string, id: string, platform: NodeJS.Platform): string {
  if (platform === 'win32') {
    return `\\\\.\\pipe\\pillion-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}-${id}`;
  }
  const name = `${id}.sock`;
  if (fits(path.join(folder, name))) return path.join(folder, name);
  const temp = fits(path.join(os.tmpdir(), `${SPARE_FOLDER_PREFIX}XXXXXX`, name)) ? os.tmpdir() : '/tmp';
  return path.join(fs.mkdtempSync(path.join(temp, SPARE_FOLDER_PREFIX)), name);
}

export function newRecord(folder: string, platform = process.platform): RelayRecord {
  const id = randomBytes(6).toString('hex');
  const address = addressFor(folder, id, platform);
  const password = platform === 'win32' ? randomBytes(32).toString('hex') : undefined;
  return {
    version: 1,
    address,
    pid: process.pid,
    started: Date.now(),
    password,
    file: path.join(folder, `${id}.json`),
  };
}

export function publishRecord({ file, ...record }: RelayRecord): void {
  writeJson(file, record);
}

export function removeRecord({ file, address }: RelayRecord): void {
  try {
    fs.rmSync(file, { force: true });
    if (!fs.lstatSync(address, { throwIfNoEntry: false })?.isSocket()) return;
    fs.rmSync(address);
    if (path.basename(path.dirname(address)).startsWith(SPARE_FOLDER_PREFIX)) fs.rmdirSync(path.dirname(address));
  } catch {
    // Another process got there first.
  }
}

/** Newest first. A killed relay leaves its record behind, so not every one will answer. */
export function readRecords(folder: string): RelayRecord[] {
  return namesIn(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => {
      const file = path.join(folder, name);
      try {
        return [{ ...stored.parse(JSON.parse(fs.readFileSync(file, 'utf8'))), file }];
      } catch {
        return [];
      }
    })
    .sort((a, b) => b.started - a.started);
}
