import fs from 'node:fs';
import { appFolder } from './app-copy';
import { launcherFolder } from './launchers';
import { thisMachine } from './machine';
import { readRecord, recordFile } from './record';

export async function uninstall(_argv: string[]): Promise<number> {
  const machine = thisMachine();
  const manifests = readRecord(machine).registrations.map(({ manifest }) => manifest);
  for (const file of [...manifests, appFolder(machine), launcherFolder(machine), recordFile(machine)]) {
    fs.rmSync(file, { recursive: true, force: true });
  }
  return 0;
}
