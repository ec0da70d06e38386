import fs from 'node:fs/promises';
import { PillionError } from '#shared/protocol/errors';
import { confineExisting, type FileScope } from '../files/confine';
import { explainingSystemErrors } from '../files/system-errors';

const MOST_MIB = 100;

export function loadDocument(scope: FileScope, given: string): Promise<{ file: string; bytes: Buffer }> {
  return explainingSystemErrors('read', async () => {
    const file = await confineExisting(scope, given, { use: 'read' });
    const stats = await fs.stat(file);
    if (!stats.isFile()) throw new PillionError('bad_args', `${file} is not a plain file. Name the file to read.`);
    const size = Math.ceil(stats.size / 2 ** 20);
    if (size > MOST_MIB) {
      const advice = 'Ask the person for a smaller part of it.';
      throw new PillionError('too_large', `${file} is ${size} MiB, and the limit is ${MOST_MIB} MiB. ${advice}`);
    }
    return { file, bytes: await fs.readFile(file) };
  });
}
