import path from 'node:path';
import { z } from '#shared/zod';
import { installCommand } from './commands';
import { asJson, readIfPresent, writeAtomically } from './disk';
import type { Machine } from './machine';

const registration = z.object({
  /** A browser's name, or the folder given as `--user-data-dir`. */
  label: z.string(),
  userDataDir: z.string(),
  manifest: z.string(),
  registryKeys: z.array(z.string()),
});
export type Registration = z.infer<typeof registration>;

const recordSchema = z.object({
  version: z.literal(1),
  /** The copied files of this build, and of the one before it. */
  files: z.array(z.string()),
  olderFiles: z.array(z.string()),
  /** The Node that the launchers try first. */
  node: z.string().optional(),
  /** Allowed beside the unpacked extension's own id. */
  extensionIds: z.array(z.string()),
  registrations: z.array(registration),
  /** Folders that every client may use, beside its own roots. */
  folders: z.array(z.string()).optional(),
});
/** What `install` did, for `doctor` to check and `uninstall` to undo. */
export type InstallRecord = z.infer<typeof recordSchema>;

export function recordFile(machine: Machine): string {
  return path.join(machine.pillionHome, 'install.json');
}

export function readRecord(machine: Machine): InstallRecord {
  const file = recordFile(machine);
  const text = readIfPresent(file)?.toString();
  if (text === undefined) return { version: 1, files: [], olderFiles: [], extensionIds: [], registrations: [] };
  try {
    return recordSchema.parse(JSON.parse(text));
  } catch {
    throw new Error(
      `${file} is damaged, or a newer Pillion wrote it. Use that release, or delete the file and run: ${installCommand([], machine)}`,
    );
  }
}

export function writeRecord(machine: Machine, record: InstallRecord): void {
  writeAtomically(recordFile(machine), asJson(recordSchema.parse(record)));
}
