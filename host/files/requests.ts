// Answers the extension's requests to read and save files, so that their content never passes through the model.
import fs from 'node:fs/promises';
import path from 'node:path';
import type { FileInfo, FileRequest } from '#shared/protocol/calls';
import { PillionError } from '#shared/protocol/errors';
import { confineExisting, type FileScope } from './confine';
import { saveFile } from './save';
import { explainingSystemErrors } from './system-errors';

const MIB = 2 ** 20;
const MAX_UPLOAD_BYTES = 100 * MIB;
const MAX_READ_BYTES = 16 * MIB;

async function uploadable(scope: FileScope, given: string) {
  const file = await confineExisting(scope, given);
  const stats = await fs.stat(file);
  if (!stats.isFile()) throw new PillionError('bad_args', `${file} is not a plain file. Name each file to upload.`);
  if (stats.size > MAX_UPLOAD_BYTES) {
    const sizes = `${Math.ceil(stats.size / MIB)} MiB, and the limit is ${MAX_UPLOAD_BYTES / MIB} MiB`;
    throw new PillionError('too_large', `${file} is ${sizes}. Ask the person to attach it.`);
  }
  return { file, stats };
}

async function stat(scope: FileScope, given: string): Promise<FileInfo> {
  const { file, stats } = await uploadable(scope, given);
  await fs.access(file, fs.constants.R_OK);
  const { default: mime } = await import('mime');
  const name = path.basename(given);
  return { name, size: stats.size, type: mime.getType(path.extname(name)) ?? '', modified: Math.floor(stats.mtimeMs) };
}

async function read(scope: FileScope, given: string, offset: number, length: number): Promise<string> {
  if (length > MAX_READ_BYTES) throw new PillionError('too_large', 'Too much of a file was asked for at once.');
  const handle = await fs.open((await uploadable(scope, given)).file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, offset);
    return buffer.toString('base64', 0, bytesRead);
  } finally {
    await handle.close();
  }
}

export function answerFileRequest(scope: FileScope, request: FileRequest): Promise<FileInfo | string> {
  if (request.op === 'save') return saveFile(scope, request.path, Buffer.from(request.data, 'base64'));
  return explainingSystemErrors<FileInfo | string>('read', () =>
    request.op === 'stat' ? stat(scope, request.path) : read(scope, request.path, request.offset, request.length),
  );
}
