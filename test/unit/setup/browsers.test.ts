import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { EXTENSION_ID } from '#shared/protocol/identity';
import { findBrowserExecutable } from '../../../host/setup/browsers';
import { uninstall } from '../../../host/setup/uninstall';
import { pretendMachine, put } from './pretend-machine';

const MANIFEST = 'NativeMessagingHosts/pillion.relay.json';
const MAC = 'Library/Application Support';
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

test.each([
  ['linux', '.config/google-chrome'],
  ['linux', '.config/chromium'],
  ['linux', '.config/microsoft-edge'],
  ['linux', '.config/BraveSoftware/Brave-Browser'],
  ['linux', '.config/vivaldi'],
  ['macos', `${MAC}/Google/Chrome`],
  ['macos', `${MAC}/Chromium`],
  ['macos', `${MAC}/Microsoft Edge`],
  ['macos', `${MAC}/BraveSoftware/Brave-Browser`, `${MAC}/Google/Chrome`],
  ['macos', `${MAC}/Vivaldi`],
  ['macos', `${MAC}/Arc/User Data`],
] as const)('on %s the browser in %s gets a manifest, until uninstall', async (system, ...folders) => {
  const pc = pretendMachine(system);
  put(pc.at(folders[0], 'Local State'));
  const before = pc.contents();

  expect((await pc.install()).code).toBe(0);
  const manifests = Object.keys(pc.contents()).filter((file) => file.endsWith(MANIFEST));
  expect(manifests).toEqual(folders.map((folder) => `${folder}/${MANIFEST}`));
  expect(readJson(pc.at(manifests[0]))).toMatchObject({
    name: 'pillion.relay',
    type: 'stdio',
    path: pc.at('.pillion/bin/pillion-relay'),
    allowed_origins: [`chrome-extension://${EXTENSION_ID}/`],
  });

  expect((await pc.run(uninstall)).code).toBe(0);
  expect(pc.contents()).toEqual(before);
});

test.each([
  ['Google/Chrome', ['Google\\Chrome']],
  ['Chromium', ['Chromium']],
  ['Microsoft/Edge', ['Microsoft\\Edge']],
  ['BraveSoftware/Brave-Browser', ['BraveSoftware\\Brave-Browser', 'Google\\Chrome']],
  ['Vivaldi', ['Google\\Chrome']],
  ['Packages/TheBrowserCompany.Arc_ttt1ap7aakyb4/LocalCache/Local/Arc', ['Google\\Chrome', 'Chromium']],
])('on Windows the browser in %s gets registry keys, until uninstall', async (folder, vendors) => {
  const pc = pretendMachine('windows');
  put(pc.at('AppData/Local', folder, 'User Data/Local State'));
  const manifest = pc.at('.pillion/bin/pillion.relay.json');

  await pc.install();
  expect([...pc.registry]).toEqual(
    vendors.map((vendor) => [`HKCU\\Software\\${vendor}\\NativeMessagingHosts\\pillion.relay`, manifest]),
  );
  expect(readJson(manifest).path).toBe(pc.at('.pillion/bin/pillion-relay.cmd'));

  await pc.run(uninstall);
  expect(pc.registry.size).toBe(0);
  expect(fs.existsSync(pc.machine.pillionHome)).toBe(false);
});

test('a registry that refuses the key fails the install', async () => {
  const pc = pretendMachine('windows', { run: () => ({ ok: false, output: 'Access is denied.' }) });
  pc.withChrome();
  expect(await pc.install()).toEqual({
    code: 1,
    text: expect.stringMatching(/Not registered for Chrome.*Access is denied/s),
  });
});

test('a browser that has never been opened is found by its program', async () => {
  const pc = pretendMachine('macos');
  const program = put(path.join(pc.machine.root, 'Applications/Vivaldi.app/Contents/MacOS/Vivaldi'));
  await pc.install();
  expect(fs.existsSync(pc.at(MAC, 'Vivaldi', MANIFEST))).toBe(true);
  expect(findBrowserExecutable(pc.machine)).toBe(program);
});

test('XDG_CONFIG_HOME moves the Linux folders', async () => {
  const pc = pretendMachine();
  pc.machine.env.XDG_CONFIG_HOME = pc.at('settings');
  put(pc.at('settings/chromium/Local State'));
  await pc.install();
  expect(fs.existsSync(pc.at('settings/chromium', MANIFEST))).toBe(true);
});

test('--user-data-dir registers there alone', async () => {
  const pc = pretendMachine();
  pc.withChrome();
  await pc.install('--user-data-dir', pc.at('work'));
  expect(Object.keys(pc.contents()).filter((file) => file.endsWith(MANIFEST))).toEqual([`work/${MANIFEST}`]);
});

test('an extra extension id is remembered by later installs, and a malformed one is refused', async () => {
  const pc = pretendMachine();
  pc.withChrome();
  expect(await pc.install('--extension-id', '*')).toEqual({ code: 1, text: expect.stringContaining('32 letters') });
  await pc.install('--extension-id', 'b'.repeat(32));
  await pc.install();
  expect(readJson(pc.at('.config/google-chrome', MANIFEST)).allowed_origins).toContain(
    `chrome-extension://${'b'.repeat(32)}/`,
  );
});

test('uninstall leaves a manifest that another copy has taken over', async () => {
  const pc = pretendMachine();
  pc.withChrome();
  await pc.install();
  const file = pc.at('.config/google-chrome', MANIFEST);
  put(file, JSON.stringify({ ...readJson(file), path: '/elsewhere/pillion-relay' }));
  await pc.run(uninstall);
  expect(readJson(file).path).toBe('/elsewhere/pillion-relay');
});

test.each([
  ['snap/chromium/current', /Chromium is installed as a Snap/],
  ['var/lib/flatpak/app/com.google.Chrome', /Chrome is installed as a Flatpak/],
])('with only %s, install fails and says why', async (folder, reason) => {
  const pc = pretendMachine();
  fs.mkdirSync(path.join(pc.machine.root, folder), { recursive: true });
  expect(await pc.install()).toEqual({ code: 1, text: expect.stringMatching(reason) });
});

test("Ubuntu's chromium-browser, which only starts the Snap, does not count as a browser", async () => {
  const pc = pretendMachine();
  pc.machine.env.PATH = pc.at('bin');
  put(pc.at('bin/chromium-browser'));
  put(path.join(pc.machine.root, 'snap/chromium/current'));
  expect(findBrowserExecutable(pc.machine)).toBeUndefined();
  expect((await pc.install()).code).toBe(1);
});
