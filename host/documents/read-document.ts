import { createHash } from 'node:crypto';
import type { ParsedDocument } from '#shared/protocol/files';
import { runInThread } from './thread';

const KEPT_MS = 5 * 60_000;

/** An agent often reads a document, searches it and reads again. */
let latest: { key: string; document: ParsedDocument } | undefined;
let expiry: NodeJS.Timeout | undefined;

export async function readDocument(name: string, bytes: Buffer, asTables: boolean): Promise<ParsedDocument> {
  const key = `${name} ${asTables} ${createHash('sha256').update(bytes).digest('hex')}`;
  const document =
    latest?.key === key ? latest.document : await runInThread(name, 'parseDocument', bytes, name, asTables);
  latest = { key, document };
  clearTimeout(expiry);
  expiry = setTimeout(() => (latest = undefined), KEPT_MS).unref();
  return document;
}
