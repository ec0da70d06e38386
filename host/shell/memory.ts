// What successive runs of `pillion call` have in common.
import fs from 'node:fs';
import path from 'node:path';
import { browserProfileSchema } from '#shared/protocol/relay';
import { z } from '#shared/zod';
import { makePrivateFolder, pillionHome, writeJson } from '../ipc/home';
import { highest, type LinkMemory } from '../ipc/link';
import { explainError } from '../system-error';

const stored = z.object({
  version: z.literal(1),
  counters: z.object({ ref: z.int(), tab: z.int() }),
  profile: browserProfileSchema.optional(),
});

const fileOf = (session: string) => path.join(pillionHome(), 'shell', `${session}.json`);

export function readMemory(session: string): LinkMemory {
  const file = fileOf(session);
  if (!fs.existsSync(file)) return { counters: { ref: 0, tab: 0 } };
  try {
    const { counters, profile } = stored.parse(JSON.parse(fs.readFileSync(file, 'utf8')));
    return { counters, profile };
  } catch {
    throw new Error(`${file} is damaged or from a newer Pillion. Update Pillion, or delete the file to start afresh.`);
  }
}

/** Only warns when it fails: the call has happened, and a script that took it for failed would repeat it. */
export function writeMemory(session: string, { counters, profile }: LinkMemory): void {
  try {
    makePrivateFolder(path.dirname(fileOf(session)));
    // Another call may have finished while this one ran.
    writeJson(fileOf(session), { version: 1, counters: highest(counters, readMemory(session).counters), profile });
  } catch (error) {
    console.error(
      `pillion: the call was made, so do not repeat it, but its state was not saved. ${explainError(error)}`,
    );
  }
}
