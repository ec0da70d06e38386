import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { pretendMachine, put } from './pretend-machine';

async function installed(...args: Parameters<typeof pretendMachine>) {
  const pc = pretendMachine(...args);
  pc.withChrome();
  await pc.install();
  const start = (name: string, args: string[], PATH = '') =>
    JSON.parse(
      execFileSync(pc.at('.pillion/bin', name), args, { env: { HOME: pc.machine.home, PATH }, encoding: 'utf8' }),
    );
  return { ...pc, start };
}

describe.skipIf(process.platform === 'win32')('the shell launcher', () => {
  test('runs with no PATH, after the package it came from is deleted', async () => {
    const pc = await installed();
    fs.rmSync(pc.build(), { recursive: true });
    expect(pc.start('pillion-relay', ['chrome-extension://id/'])).toEqual([pc.machine.pillionHome, 'relay']);
    expect(pc.start('pillion', ['--browser', 'My work'])).toEqual([pc.machine.pillionHome, '--browser', 'My work']);
  });

  test('finds another Node when its own is gone, passing over one that is too old', async () => {
    const pc = await installed('linux', { node: '/removed/bin/node' });
    put(pc.at('old/node'), '#!/bin/sh\nexit 1\n', 0o755);
    put(pc.at('.nvm/versions/node/v22.0.0/bin/node'), `#!/bin/sh\nexec "${process.execPath}" "$@"\n`, 0o755);
    expect(pc.start('pillion-relay', [], pc.at('old'))).toEqual([pc.machine.pillionHome, 'relay']);
  });

  test('finds another Node when its own is there but does not start', async () => {
    const broken = put(pretendMachine().at('node'), '#!/bin/sh\necho "library not loaded" >&2; exit 134\n', 0o755);
    const pc = await installed('linux', { node: broken });
    expect(pc.start('pillion-relay', [], path.dirname(process.execPath))).toEqual([pc.machine.pillionHome, 'relay']);
  });
});

describe('the Windows launcher', () => {
  async function script(node: (home: string) => string) {
    const pc = pretendMachine('windows');
    pc.machine.node = node(pc.machine.home);
    pc.withChrome();
    await pc.install();
    return fs.readFileSync(pc.at('.pillion/bin/pillion-relay.cmd'), 'utf8');
  }

  test('is silent ASCII with CRLF, whatever the home folder is called', async () => {
    const text = await script((home) => `${home}\\scoop\\node.exe`);
    expect(text).toMatch(/^@echo off\r\n(?:[ -~]*\r\n)+$/);
    expect(text).toContain('set "PILLION_NODE=%USERPROFILE%\\scoop\\node.exe"');
    expect(text).toContain('"%PILLION_NODE%" "%PILLION_HOME%\\app\\host\\pillion.js" relay');
    expect(text).not.toContain('chcp');
  });

  test('switches to UTF-8, without reading stdin, before a Node path that needs it', async () => {
    expect(await script(() => 'D:\\工具 5%\\node.exe')).toMatch(
      /chcp\.com" 65001 <nul >nul.*"PILLION_NODE=D:\\工具 5%%\\node\.exe"/s,
    );
  });
});
