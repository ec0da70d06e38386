import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { isAbsolute, join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import mime from 'mime';

export interface Folder {
  /** A real path. */
  root: string;
  /** Throws for a file that the agent may not read. */
  confine(path: string): Promise<string>;
  /** Called with each path whose content, or absence, shapes an answer. */
  used(path: string): Promise<void>;
}

const HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  // Keeps other sites that are open in the browser from embedding these files as scripts or images.
  'cross-origin-resource-policy': 'same-origin',
};

export async function answerFromFolder(folder: Folder, request: IncomingMessage, response: ServerResponse) {
  if (!namesThisServer(request)) return answerText(response, 403, 'Wrong host');
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return answerText(response, 405, 'Only files are served here', { allow: 'GET, HEAD' });

  const { pathname, search } = new URL(`http://127.0.0.1${request.url}`);
  const name = decodeURIComponent(pathname);
  const found = await find(folder, name);
  if (!found) return answerText(response, name === '/favicon.ico' ? 204 : 404, 'Not found');
  if (!found.isFolder) return answerFile(response, found);
  if (!pathname.endsWith('/'))
    return answerText(response, 302, 'Moved', { location: `${pathname.replace(/^\/+/, '/')}/${search}` });

  const index = await find(folder, `${name}index.html`);
  if (index && !index.isFolder) return answerFile(response, index);
  answerText(response, 200, await listing(found.path), { 'content-type': 'text/html; charset=utf-8' });
}

export function answerText(response: ServerResponse, status: number, text: string, headers?: OutgoingHttpHeaders) {
  response.writeHead(status, { ...HEADERS, 'content-type': 'text/plain; charset=utf-8', ...headers }).end(text);
}

/** A site that points its own name at 127.0.0.1 still sends that name as `Host`. */
function namesThisServer({ headers, socket }: IncomingMessage): boolean {
  return ['127.0.0.1', 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`);
}

interface Entry {
  path: string;
  isFolder: boolean;
  type: string;
}

async function find(folder: Folder, name: string): Promise<Entry | undefined> {
  if (isHidden(name)) return undefined;
  const asked = join(folder.root, name);
  if (!name.endsWith('/')) await folder.used(asked);
  try {
    const path = await realpath(asked);
    const inside = relative(folder.root, path);
    if (isAbsolute(inside) || isHidden(inside)) return undefined;
    await folder.confine(path);
    const stats = await stat(path);
    if (!stats.isFile() && !stats.isDirectory()) return undefined;
    return { path, isFolder: stats.isDirectory(), type: mime.getType(name) ?? 'application/octet-stream' };
  } catch {
    return undefined;
  }
}

/** Also true of a path that climbs with `..`. */
function isHidden(path: string): boolean {
  return /(^|[\\/])\./.test(path);
}

async function answerFile(response: ServerResponse, { path, type }: Entry): Promise<void> {
  response.writeHead(200, { ...HEADERS, 'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type });
  await pipeline(createReadStream(path), response);
}

async function listing(path: string): Promise<string> {
  const entries = await readdir(path, { withFileTypes: true });
  const items = entries
    .filter(({ name }) => !isHidden(name))
    .map((entry) => {
      const text = entry.name.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
      const slash = entry.isDirectory() ? '/' : '';
      return `<li><a href="./${encodeURIComponent(entry.name)}${slash}">${text}${slash}</a>`;
    });
  return `<!doctype html><title>Files</title><ul>${items.join('')}</ul>`;
}
