import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { desktopBundle, storeZip } from '../../../scripts/packages/archives';
import { metadataProblems } from '../../../scripts/packages/metadata';
import server from '../../../server.json' with { type: 'json' };
import { pretendMachine, put } from './pretend-machine';

function build() {
  const dist = pretendMachine().build();
  put(`${dist}/extension/manifest.json`, '{"version":"1.0.0","key":"abc"}');
  put(`${dist}/extension/assets/worker.js`);
  return dist;
}

test('the manifests agree with package.json, and a stale version is named', () => {
  expect(metadataProblems()).toEqual([]);
  expect(metadataProblems({ 'server.json': { ...server, version: '0.0.1' } })).toEqual([
    expect.stringContaining('server.json › version'),
  ]);
});

test('the store zip is the extension without its key', () => {
  const files = unzipSync(storeZip(build()));
  expect(Object.keys(files)).toEqual(['assets/worker.js', 'manifest.json']);
  expect(JSON.parse(strFromU8(files['manifest.json']))).toEqual({ version: '1.0.0' });
});

test("the desktop bundle starts a host that registers itself, and keeps the extension's key", () => {
  const files = unzipSync(desktopBundle(build()));
  const { entry_point, mcp_config } = JSON.parse(strFromU8(files['manifest.json'])).server;
  expect(Object.keys(files)).toContain(entry_point);
  expect(mcp_config.args).toEqual([
    `\${__dirname}/${entry_point}`,
    '--register',
    '--allow-dirs',
    '${user_config.folders}',
  ]);
  expect(strFromU8(files['extension/manifest.json'])).toContain('"key"');
});
