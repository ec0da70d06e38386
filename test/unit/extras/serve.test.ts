import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { FolderServers } from '../../../host/extras/serve';
import { confineExisting } from '../../../host/files/confine';

const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pillion-serve-')));
const root = path.join(home, 'site');
const scope = { folders: async () => [home], output: home, withheld: [path.join(root, 'secrets.txt')] };
const changed = vi.fn();
const servers = new FolderServers({ confine: (given) => confineExisting(scope, given), changed });
let url;

function write(name, content = name) {
  fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  fs.writeFileSync(path.join(root, name), content);
}

/** Unlike `fetch`, it sends the path and the host as they are given. */
function ask(path, options = {}) {
  return new Promise<any>((resolve, reject) => {
    const answered = (response) =>
      resolve(text(response).then((body) => ({ status: response.statusCode, ...response.headers, body })));
    http
      .request(url, { path, agent: false, ...options }, answered)
      .on('error', reject)
      .end();
  });
}

beforeAll(async () => {
  for (const name of [
    'index.html',
    'app.js',
    'docs/a & b.txt',
    'docs/.draft',
    '.env',
    '.git/config',
    'secrets.txt',
    '../beside.txt',
  ])
    write(name);
  fs.symlinkSync(path.join(home, 'beside.txt'), path.join(root, 'out.txt'));
  fs.symlinkSync(path.join(root, '.env'), path.join(root, 'env.txt'));
  url = /http:\S+/.exec(await servers.handle({ path: root }))?.[0];
});

afterAll(() => {
  servers.close();
  fs.rmSync(home, { recursive: true });
});

test('serves files with their type, an index, and a listing without hidden files', async () => {
  expect(await ask('/')).toMatchObject({ status: 200, body: 'index.html' });
  expect(await ask('/app.js?v=2')).toMatchObject({ 'content-type': 'text/javascript; charset=utf-8' });
  expect(await ask('//docs?a')).toMatchObject({ status: 302, location: '/docs/?a' });
  expect((await ask('/docs/')).body).toMatch(/<ul><li><a href="\.\/a%20%26%20b.txt">a &amp; b.txt<\/a><\/ul>/);
});

test.each([
  '/.env',
  '/%2eenv',
  '/.git/config',
  '/../beside.txt',
  '/..%2fbeside.txt',
  '/out.txt',
  '/env.txt',
  '/secrets.txt',
  '/a%00',
])('does not serve %s', async (path) => expect((await ask(path)).status).toBe(404));

test('refuses another host name, a write and a malformed path', async () => {
  expect((await ask('/', { headers: { host: `site.example:${new URL(url).port}` } })).status).toBe(403);
  expect((await ask('/', { method: 'POST' })).status).toBe(405);
  expect((await ask('/%')).status).toBe(400);
});

test('reports a file that arrives after it was asked for, and one in a rebuilt folder', async () => {
  expect((await ask('/dist/late.css')).status).toBe(404);
  write('dist/late.css');
  await vi.waitFor(() => expect(changed).toHaveBeenCalledWith(new URL(url).origin), 10_000);
  changed.mockClear();
  fs.rmSync(path.join(root, 'dist'), { recursive: true });
  write('dist/late.css', 'rebuilt');
  await vi.waitFor(() => expect(changed).toHaveBeenCalled(), 10_000);
});

test('a file names its folder, which is served once, until it is stopped', async () => {
  expect(await servers.handle({ path: path.join(root, 'app.js') })).toContain(`${url}app.js`);
  expect(await servers.handle({ stop: true })).toBe(`stopped serving ${root}`);
  await expect(ask('/')).rejects.toThrow();
});
