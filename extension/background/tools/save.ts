import type { Call } from '../clients/call';

export async function toBase64(blob: Blob): Promise<string> {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(blob);
  });
  if (typeof reader.result !== 'string') throw reader.error ?? new Error('The data could not be encoded');
  return reader.result.slice(reader.result.indexOf(',') + 1);
}

/** Gives the line that tells the agent where the file is. */
export async function saveBase64(call: Call, path: string, data: string): Promise<string> {
  const size = (data.length / 4) * 3 - data.slice(-2).replace(/[^=]/g, '').length;
  return `saved ${size} bytes to ${await call.files.save(path, data)}`;
}

export async function saveBlob(call: Call, path: string, blob: Blob): Promise<string> {
  return saveBase64(call, path, await toBase64(blob));
}
