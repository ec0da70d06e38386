import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXTENSION_ID, PROTOCOL_VERSION } from '#shared/protocol/identity';
import { encodeFrame } from '../../../host/ipc/frames';
import { checkRegistrations } from '../../../host/setup/checks/installation';
import { doctor } from '../../../host/setup/doctor';
import { readRecord } from '../../../host/setup/record';
import { VERSION } from '../../../host/version';
import { pretendMachine, put } from './pretend-machine';

const MANIFEST = '.config/google-chrome/NativeMessagingHosts/pillion.relay.json';

function hostSaying(version = VERSION, protocol = PROTOCOL_VERSION) {
  const ready = encodeFrame({ type: 'ready', version, protocol }).toString('hex');
  return `process.stdout.write(Buffer.from('${ready}', 'hex')); process.stdin.resume();`;
}

async function installed(host = hostSaying()) {
  const pc = pretendMachine();
  pc.withChrome();
  await pc.installBuild(pc.build(VERSION, host));
  return pc;
}

const failing = (pattern: RegExp) => ({ code: 1, text: expect.stringMatching(pattern) });

test('before any install, doctor says to install, and names WSL and a Snap', async () => {
  const pc = pretendMachine('linux', { wsl: true });
  put(path.join(pc.machine.root, 'snap/brave/current'));
  expect(await pc.run(doctor)).toEqual(
    failing(/Brave is installed as a Snap.*This is WSL.*not installed.*pillion\.js install/s),
  );
});

test('on Windows a registry key that names another manifest is found', async () => {
  const pc = pretendMachine('windows');
  pc.withChrome();
  await pc.install();
  const check = () => checkRegistrations(pc.machine, readRecord(pc.machine));
  expect(check()).toMatchObject([{ level: 'ok' }]);
  for (const key of pc.registry.keys()) pc.registry.set(key, 'C:\\old\\pillion.relay.json');
  expect(check()).toMatchObject([{ level: 'fail', text: expect.stringContaining('registry key') }]);
});

describe.skipIf(process.platform === 'win32')('doctor names the broken hop', () => {
  test.each([
    ['crashes', 'throw new TypeError("no such luck")', /does not start: TypeError: no such luck/],
    [
      'prints to stdout',
      'console.log("Welcome back"); process.stdin.resume()',
      /does not start: its output is garbled/,
    ],
    [
      'is of another protocol',
      hostSaying('0.0.1', PROTOCOL_VERSION - 1),
      /fail +Version mismatch: the installed host is 0\.0\.1/,
    ],
  ])('when the host %s', async (_, host, expected) => {
    expect(await (await installed(host)).run(doctor)).toEqual(failing(expected));
  });

  test.each([
    ['.pillion/app/host/pillion.js', /has lost host\/pillion\.js\s+Run: .*pillion\.js install/],
    ['.pillion/bin/pillion-relay', /does not start.*ENOENT\s+Run: .*pillion\.js install/],
    [MANIFEST, /Not registered for Chrome.*is missing\s+Run: .*pillion\.js install/],
  ])('when %s is gone', async (file, expected) => {
    const pc = await installed();
    fs.rmSync(pc.at(file));
    expect(await pc.run(doctor)).toEqual(failing(expected));
  });

  test('when the extension was never loaded, or its browser is closed', async () => {
    const pc = await installed();
    expect(await pc.run(doctor)).toEqual(failing(/none seems to have the extension.*Load unpacked/s));
    const preferences = { extensions: { settings: { [EXTENSION_ID]: {} } } };
    put(pc.at('.config/google-chrome/Profile 2/Preferences'), JSON.stringify(preferences));
    expect(await pc.run(doctor)).toEqual(failing(/Open Chrome, and run this again/));
  });

  test('without taking a profile of --launch for the browser of the person', async () => {
    const pc = await installed();
    const profile = pc.at('.pillion/launch/1/profile');
    put(
      path.join(profile, 'Default/Preferences'),
      JSON.stringify({ extensions: { settings: { [EXTENSION_ID]: {} } } }),
    );
    await pc.installBuild(pc.build(VERSION, hostSaying()), '--user-data-dir', profile);
    expect(await pc.run(doctor)).toEqual(failing(/none seems to have the extension.*Load unpacked/s));
  });
});
