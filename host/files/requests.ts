// Answers the extension's requests to read and save files, so that their content never passes through the model.
import fs from 'node:fs/promises';
import path from 'node:path';
import { PillionError } from '#shared/protocol/errors';
import type { FileInfo, FileRequest, PlainTable } from '#shared/protocol/files';
import { loadDocument } from '../documents/load';
import { confineExisting, type FileScope } from './confine';
import { checkKind } from './kind-check';
import { saveFile } from './save';
import { explainingSystemErrors } from './system-errors';

const MIB = 2 ** 20;
const MAX_UPLOAD_BYTES = 100 * MIB;
const MAX_READ_BYTES = 16 * MIB;

type Request<Op> = Extract<FileRequest, { op: Op }>;

async function uploadable(scope: FileScope, { path: given, url }: Request<'stat' | 'read'>) {
  const file = await confineExisting(scope, given, { use: 'upload', url });
  const stats = await fs.stat(file);
  if (!stats.isFile()) throw new PillionError('bad_args', `${file} is not a plain file. Name each file to upload.`);
  if (stats.size > MAX_UPLOAD_BYTES) {
    const sizes = `${Math.ceil(stats.size / MIB)} MiB, and the limit is ${MAX_UPLOAD_BYTES / MIB} MiB`;
    throw new PillionError('too_large', `${file} is ${sizes}. Ask the person to attach it.`);
  }
  return { file, stats };
}

async function stat(scope: FileScope, request: Request<'stat'>): Promise<FileInfo> {
  const { file, stats } = await uploadable(scope, request);
  await fs.access(file, fs.constants.R_OK);
  const { default: mime } = await import('mime');
  const name = path.basename(request.path);
  return { name, size: stats.size, type: mime.getType(path.extname(name)) ?? '', modified: Math.floor(stats.mtimeMs) };
}

async function read(scope: FileScope, request: Request<'read'>): Promise<string> {
  const { offset, length } = request;
  if (length > MAX_READ_BYTES) throw new PillionError('too_large', 'Too much of a file was asked for at once.');
  const handle = await fs.open((await uploadable(scope, request)).file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, offset);
    return buffer.toString('base64', 0, bytesRead);
  } finally {
    await handle.close();
  }
}

async function save(scope: FileScope, { path: given, data }: Request<'save'>): Promise<string> {
  const bytes = Buffer.from(data, 'base64');
  await checkKind(given, bytes);
  return saveFile(scope, given, bytes);
}

async function saveTable(scope: FileScope, given: string, { columns, rows }: PlainTable): Promise<string> {
  const writer = await (await import('../documents/table-writer')).TableWriter.open(scope, given, columns);
  await writer.add(rows).finally(() => writer.close());
  return writer.path;
}

async function parse(scope: FileScope, { path: given, data, asTables }: Request<'parse'>) {
  const { readDocument } = await import('../documents/read-document');
  if (data !== undefined) return readDocument(given, Buffer.from(data, 'base64'), asTables);
  const { file, bytes } = await loadDocument(scope, given);
  return readDocument(file, bytes, asTables);
}

export function answerFileRequest(scope: FileScope, request: FileRequest): Promise<unknown> {
  return explainingSystemErrors<unknown>(request.op.startsWith('save') ? 'save' : 'read', () => {
    switch (request.op) {
      case 'stat':
        return stat(scope, request);
      case 'read':
        return read(scope, request);
      case 'save':
        return save(scope, request);
      case 'save-table':
        return saveTable(scope, request.path, request.table);
      case 'parse':
        return parse(scope, request);
    }
  });
}
