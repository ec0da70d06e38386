import fs from 'node:fs/promises';
import path from 'node:path';
import { PillionError } from '#shared/protocol/errors';
import { confineNew, type FileScope } from './confine';
import { explainingSystemErrors } from './system-errors';

/** A name that is taken gets a number: `report-2.md`. Gives the absolute path written. */
export function saveFile(scope: FileScope, given: string, data: Buffer): Promise<string> {
  return explainingSystemErrors('save', () => saveUnderFreeName(scope, given, data));
}

async function saveUnderFreeName(scope: FileScope, given: string, data: Buffer): Promise<string> {
  const wanted = await confineNew(scope, given);
  const isFolder = /[\\/]$/.test(given) || (await fs.stat(wanted).catch(() => undefined))?.isDirectory();
  if (isFolder) throw new PillionError('bad_args', `${wanted} is a folder. Add a file name to saveTo.`);
  const { dir, name, ext } = path.parse(wanted);
  await fs.mkdir(dir, { recursive: true });
  for (let copy = 1; ; copy++) {
    const file = copy === 1 ? wanted : path.join(dir, `${name}-${copy}${ext}`);
    try {
      // `wx` also refuses a dangling link, which could lead anywhere.
      await fs.writeFile(file, data, { flag: 'wx', mode: 0o600 });
      return file;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
