// Set-ups of real machines that get in the way, and what the person is told about each.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkPolicies } from '../../../host/setup/checks/policies';
import { whySilent } from '../../../host/setup/checks/silence';
import { commandLine, pillionCommand } from '../../../host/setup/commands';
import { runsInPackagedApp } from '../../../host/setup/packaged-app';
import { readRecord } from '../../../host/setup/record';
import { uninstall } from '../../../host/setup/uninstall';
import { pretendMachine, put } from './pretend-machine';

async function installed(...args) {
  const pc = pretendMachine(...args);
  pc.withChrome();
  return { ...pc, output: await pc.install() };
}

describe('a printed command', () => {
  test.skipIf(process.platform === 'win32')('runs as typed, whatever the home folder is called', async () => {
    const pc = await installed();
    const [, printed] = /run: (.*)$/.exec(pc.output.text);
    expect(JSON.parse(execSync(printed, { env: { PATH: '' } }))).toEqual([pc.machine.pillionHome, 'doctor']);
    const withFolder = pillionCommand(['install', '--user-data-dir', "Zoë's $data"], pc.machine);
    expect(JSON.parse(execSync(withFolder)).at(-1)).toBe("Zoë's $data");
  });

  test('never starts with a quote on Windows, where PowerShell would only print it', () => {
    const { machine } = pretendMachine('windows');
    expect(commandLine(machine, ['C:\\bin\\pillion.cmd', 'doctor'])).toBe('C:\\bin\\pillion.cmd doctor');
    expect(commandLine(machine, ['C:\\A B\\pillion.cmd', 'doctor'])).toBe('cmd /c call "C:\\A B\\pillion.cmd" doctor');
  });
});

test('a state folder that cannot be made is explained with the next step', async () => {
  const pc = pretendMachine();
  pc.withChrome();
  pc.machine.pillionHome = path.join(put(pc.at('a-file')), 'state');
  expect(await pc.install()).toEqual({ code: 1, text: expect.stringMatching(/could not use .*a-file.*PILLION_HOME/) });
});

test("doctor goes on when the system hides a browser's data folder", async () => {
  const pc = await installed('macos');
  const record = readRecord(pc.machine);
  const refusing = vi.spyOn(fs, 'readdirSync').mockImplementation(() => {
    throw Object.assign(new Error('EPERM'), { code: 'EPERM' });
  });
  const finding = whySilent(pc.machine, record);
  refusing.mockRestore();
  expect(finding).toMatchObject({
    text: expect.stringContaining('keeps Pillion out'),
    fix: expect.stringContaining('Load unpacked'),
  });
});

test('policies that stop the host or the debugger are named, and harmless values are not', () => {
  const { machine } = pretendMachine();
  const policy = (name, value) =>
    put(path.join(machine.root, 'etc/opt/chrome/policies/managed', name), JSON.stringify(value, null, 2));
  policy('mild.json', { DisableScreenshots: false, NativeMessagingBlocklist: [], NativeMessagingUserLevelHosts: true });
  expect(checkPolicies(machine)).toEqual([]);
  policy('firm.json', {
    NativeMessagingBlocklist: ['*'],
    ExtensionSettings: { '*': { runtime_blocked_hosts: ['*://a'] } },
  });
  expect(checkPolicies(machine).map(({ text }) => text)).toEqual([
    expect.stringMatching(/NativeMessagingBlocklist.*firm\.json/),
    expect.stringMatching(/runtime_blocked_hosts.*debugger/),
  ]);
});

test('install under a Microsoft Store app says to use a terminal', async () => {
  const pc = pretendMachine('windows');
  pc.withChrome();
  const privateCopy = pc.at('AppData/Local/Packages/Claude_abc/LocalCache/Roaming');
  fs.mkdirSync(privateCopy, { recursive: true });
  fs.mkdirSync(pc.at('AppData/Roaming'));
  expect(runsInPackagedApp(pc.machine)).toBe(false);

  fs.rmdirSync(pc.at('AppData/Roaming'));
  fs.symlinkSync(privateCopy, pc.at('AppData/Roaming'));
  expect(await pc.install()).toEqual({ code: 1, text: expect.stringMatching(/Open a terminal.* install$/m) });
  expect(fs.readdirSync(privateCopy)).toEqual([]);
});

test('uninstall succeeds though a running program keeps a folder busy', async () => {
  const rmdir = fs.rmdirSync;
  const pc = await installed('windows');
  const busy = vi.spyOn(fs, 'rmdirSync').mockImplementation((folder, ...rest) => {
    if (path.basename(String(folder)) === 'bin') throw Object.assign(new Error('EBUSY'), { code: 'EBUSY' });
    return rmdir(folder, ...rest);
  });
  onTestFinished(() => busy.mockRestore());
  expect((await pc.run(uninstall)).code).toBe(0);
  expect(Object.keys(pc.contents()).filter((file) => file.startsWith('.pillion'))).toEqual([]);
});

test('folders allowed at install outlast an upgrade, and one that is missing installs nothing', async () => {
  const pc = pretendMachine();
  pc.withChrome();
  expect((await pc.install('--allow-dir', pc.at('absent'))).code).toBe(1);
  expect(fs.existsSync(pc.machine.pillionHome)).toBe(false);
  await pc.install('--allow-dir', pc.machine.home);
  await pc.installBuild(pc.build('1.1.0'));
  expect(readRecord(pc.machine).folders).toEqual([pc.machine.home]);
});
