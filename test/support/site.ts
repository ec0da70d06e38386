// A web site on loopback that remembers what reached it.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import mime from 'mime';
import { PROJECT } from './paths';
import { until } from './until';

const LATE_DUPLICATE_MS = 500;

export interface SiteRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: http.IncomingHttpHeaders;
  body: string;
  raw: Buffer;
}

/** Text is HTML unless the path's extension says otherwise. A function that gives no text answers by itself. */
export type Route = string | ((request: SiteRequest, response: http.ServerResponse) => unknown);
export type Routes = Record<string, Route>;

export interface SiteOptions {
  /** JSX, bundled with its imports and their CSS, and added to the page at `/`. */
  script?: string | undefined;
}

export interface Site {
  url: string;
  /** The same routes on another site. `{{other}}` in a page stands for it. */
  other: string;
  requests: SiteRequest[];
  writes(this: void): SiteRequest[];
  /** For "it happens once": the writes, after `count` have come and a late duplicate has had time to follow. */
  finalWrites(this: void, count: number): Promise<SiteRequest[]>;
  close(): void;
}

const BUNDLE_TAGS = '<link rel="stylesheet" href="/bundle.css"><script src="/bundle.js"></script>';

async function bundled(source: string): Promise<Routes> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    stdin: { contents: source, loader: 'jsx', resolveDir: PROJECT },
    outfile: 'bundle.js',
    bundle: true,
    write: false,
    jsx: 'automatic',
    // Keeps the project's own tsconfig, which names Preact, out of it.
    tsconfigRaw: {},
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.svg': 'dataurl', '.png': 'dataurl', '.ttf': 'dataurl' },
  });
  const output = (name: string) => outputFiles.find(({ path }) => path.endsWith(name))?.text ?? '';
  return { '/bundle.js': output('bundle.js'), '/bundle.css': output('bundle.css') };
}

function asDocument(html: string): string {
  if (/^\s*<!doctype/i.test(html)) return html;
  return `<!doctype html>${/^\s*(<html[^>]*>\s*)?(<head>\s*)?<title/i.test(html) ? '' : '<title>Test</title><body>'}${html}`;
}

export async function startSite(pages: Routes, { script }: SiteOptions = {}): Promise<Site> {
  const routes: Routes = { ...(script && { '/': '', ...(await bundled(script)) }), ...pages };
  const requests: SiteRequest[] = [];

  async function answer(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { pathname: path, searchParams: query } = new URL(incoming.url ?? '/', url);
    if (path === '/favicon.ico') return void response.writeHead(204).end();
    const raw = await buffer(incoming);
    const request = { method: incoming.method ?? '', path, query, headers: incoming.headers, body: String(raw), raw };
    requests.push(request);
    const route = routes[path] ?? '<h1>Done</h1>';
    const text = typeof route === 'function' ? await route(request, response) : route;
    if (typeof text !== 'string') return;
    if (!response.hasHeader('content-type')) {
      response.setHeader('content-type', `${(path.includes('.') && mime.getType(path)) || 'text/html'}; charset=utf-8`);
    }
    const isPage = String(response.getHeader('content-type')).startsWith('text/html');
    const tags = script && path === '/' ? BUNDLE_TAGS : '';
    response.end(isPage ? asDocument(text.replaceAll('{{other}}', other) + tags) : text);
  }

  const server = http.createServer((request, response) => {
    answer(request, response).catch((error: Error) => response.destroy(error));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  const writes = () => requests.filter(({ method }) => !/^(GET|HEAD|OPTIONS)$/.test(method));
  const other = `http://localhost:${port}`;
  return {
    url,
    other,
    requests,
    writes,
    async finalWrites(count) {
      await until(() => writes().length >= count);
      await sleep(LATE_DUPLICATE_MS);
      return writes();
    },
    close: () => server.close().closeAllConnections(),
  };
}
