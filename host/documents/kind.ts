import path from 'node:path';
import { PillionError } from '#shared/protocol/errors';

export type FileKind = 'pdf' | 'docx' | 'xlsx' | 'delimited' | 'json' | 'text';

const BY_ENDING: Record<string, FileKind> = {
  '.csv': 'delimited',
  '.tsv': 'delimited',
  '.tab': 'delimited',
  // Sites give this name to exports that are really delimited text.
  '.xls': 'delimited',
  '.json': 'json',
  '.jsonl': 'json',
  '.ndjson': 'json',
};
const READABLE = 'Pillion reads PDF, DOCX, XLSX, CSV, JSON and text files.';

/** The content decides, since downloads are often misnamed. The name only tells kinds of text apart. */
export function kindOf(data: Uint8Array, name: string): FileKind {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const start = bytes.toString('latin1', 0, 1024);
  const ending = path.extname(name).toLowerCase();
  if (ending === '.pdf' || !ending ? start.includes('%PDF-') : start.startsWith('%PDF-')) return 'pdf';
  if (start.startsWith('PK\x03\x04')) {
    if (bytes.includes('xl/workbook.xml')) return 'xlsx';
    if (bytes.includes('word/document')) return 'docx';
    if (ending === '.xlsx' || ending === '.docx') throw damaged('a part of it is missing');
    throw new PillionError('unsupported', `is an archive, or a document of another kind. ${READABLE}`);
  }
  if (start.startsWith('\xd0\xcf\x11\xe0')) {
    const why = bytes.includes('EncryptedPackage', 0, 'utf16le')
      ? 'is encrypted. Ask the person for a copy without a password.'
      : 'is in an old Office format. Ask the person to save it as XLSX or DOCX.';
    throw new PillionError('unsupported', why);
  }
  if (/^\.(pdf|docx|xlsx)$/.test(ending)) {
    const isPage = /^\s*<(!doctype html|html)/i.test(start);
    throw damaged(
      isPage ? 'it holds a web page, perhaps a sign-in page' : `it is no ${ending.slice(1).toUpperCase()} inside`,
    );
  }
  return BY_ENDING[ending] ?? 'text';
}

export function damaged(why: string): PillionError {
  return new PillionError('unsupported', `is damaged (${why}). Download it again, or ask the person for another copy.`);
}
