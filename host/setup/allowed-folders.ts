// Some clients name no folders of their own, so `install` offers to allow one for all of them.
import fs from 'node:fs';
import path from 'node:path';
import { expandHome } from '../files/confine';
import { type Machine, thisMachine } from './machine';
import { readRecord, writeRecord } from './record';
import { type Finding, ok } from './report';

export function installedFolders(): string[] {
  return readRecord(thisMachine()).folders ?? [];
}

export function existingFolder(given: string): string {
  const folder = path.resolve(expandHome(given));
  if (given && fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new Error(`--allow-dir needs a folder that exists, and "${given}" is not one.`);
}

export async function askFolder({ home }: Machine): Promise<string[] | undefined> {
  const folder = path.join(home, 'Documents', 'Pillion');
  const { confirm } = await import('@clack/prompts');
  const answer = await confirm({ message: `Let agents upload, read and save files in ${folder}?` });
  if (answer !== true) return answer === false ? [] : undefined;
  fs.mkdirSync(folder, { recursive: true });
  return [folder];
}

/** Without `folders`, those of the last install stay. */
export function allowFolders(machine: Machine, folders: string[] | undefined): Finding[] {
  if (folders) writeRecord(machine, { ...readRecord(machine), folders });
  return (readRecord(machine).folders ?? []).map((folder) => ok(`Agents may use the files in ${folder}`));
}
