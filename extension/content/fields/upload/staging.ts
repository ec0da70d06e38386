// Files on their way in. Each chunk becomes a Blob at once, which the browser can keep outside the page's memory.
import type { FileInfo } from '#shared/protocol/files';
import { PillionError } from '#shared/protocol/errors';

let staged: { info: FileInfo; parts: Blob[] }[] = [];

export function stageFiles(files: FileInfo[]): void {
  staged = files.map((info) => ({ info, parts: [] }));
}

function bytesOf(data: string): Uint8Array<ArrayBuffer> {
  // Many times faster, but only in recent browsers.
  const { fromBase64 } = Uint8Array as { fromBase64?: (data: string) => Uint8Array<ArrayBuffer> };
  if (fromBase64) return fromBase64(data);
  const binary = atob(data);
  const bytes = new Uint8Array(binary.length);
  for (let offset = 0; offset < binary.length; offset++) bytes[offset] = binary.charCodeAt(offset);
  return bytes;
}

export function stageChunk(index: number, data: string): void {
  staged[index]?.parts.push(new Blob([bytesOf(data)]));
}

export function takeStagedFiles(): File[] {
  return staged.splice(0).map(({ info: { name, type, size, modified }, parts }) => {
    const file = new File(parts, name, { type, lastModified: modified });
    if (file.size === size) return file;
    throw new PillionError('rejected', `${name} changed on disk while it was read. Nothing was uploaded. Try again.`);
  });
}
