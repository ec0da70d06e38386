// Browsers and desktop apps start programs with a bare PATH, and version managers remove old Nodes.
// So a launcher tries the Node that ran `install`, and if that does not start looks for another that is new enough.
import fs from 'node:fs';
import path from 'node:path';
import { removeIfEmpty, writeAtomically } from './disk';
import type { Machine } from './machine';

type Launcher = 'pillion' | 'pillion-relay';

export interface Command {
  command: string;
  args: string[];
}

const NODE_TEST = 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)';
const NO_NODE = 'Pillion found no Node.js 20 or later that starts. Install one from nodejs.org and try again.';

const POSIX_NODES = [
  '"$(command -v node)"',
  '/opt/homebrew/bin/node',
  '/usr/local/bin/node',
  '/usr/bin/node',
  '"${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin/node',
  '"$HOME"/.config/nvm/versions/node/*/bin/node',
  '"$HOME"/.local/share/fnm/node-versions/*/installation/bin/node',
  '"$HOME/Library/Application Support"/fnm/node-versions/*/installation/bin/node',
  '"$HOME"/.volta/tools/image/node/*/bin/node',
  '"$HOME"/.asdf/installs/nodejs/*/bin/node',
  '"$HOME"/.local/share/mise/installs/node/*/bin/node',
  '"$HOME"/.nodenv/versions/*/bin/node',
  '"$HOME"/.nix-profile/bin/node',
];

const WINDOWS_NODES = [
  'node.exe',
  '%ProgramFiles%\\nodejs\\node.exe',
  '%APPDATA%\\fnm\\aliases\\default\\node.exe',
  '%LOCALAPPDATA%\\Volta\\bin\\node.exe',
  '%USERPROFILE%\\scoop\\apps\\nodejs\\current\\node.exe',
  '%USERPROFILE%\\scoop\\apps\\nodejs-lts\\current\\node.exe',
];

export function launcherFolder(machine: Machine): string {
  return path.join(machine.pillionHome, 'bin');
}

export function launcherPath(machine: Machine, name: Launcher): string {
  return path.join(launcherFolder(machine), machine.system === 'windows' ? `${name}.cmd` : name);
}

/** How another program starts a launcher. `call` keeps cmd.exe from stripping the quotes around the path. */
export function launcherCommand(machine: Machine, name: Launcher): Command {
  const file = launcherPath(machine, name);
  return machine.system === 'windows'
    ? { command: 'cmd.exe', args: ['/d', '/c', 'call', file] }
    : { command: file, args: [] };
}

export function writeLaunchers(machine: Machine): void {
  const script = machine.system === 'windows' ? batchScript : shellScript;
  writeAtomically(launcherPath(machine, 'pillion'), script(machine), 0o700);
  writeAtomically(launcherPath(machine, 'pillion-relay'), script(machine, 'relay'), 0o700);
}

export function deleteLaunchers(machine: Machine): void {
  for (const name of ['pillion', 'pillion-relay'] as const) fs.rmSync(launcherPath(machine, name), { force: true });
  removeIfEmpty(launcherFolder(machine));
}

export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function shellScript({ pillionHome, node }: Machine, args = '"$@"'): string {
  return `#!/bin/sh
# Written by "pillion install", which replaces any edits.
PILLION_HOME=${shellQuote(pillionHome)}
export PILLION_HOME
main="$PILLION_HOME/app/host/pillion.js"
node=${shellQuote(node ?? '')}
"$node" --version </dev/null >/dev/null 2>&1 && exec "$node" "$main" ${args}
for node in ${POSIX_NODES.join(' \\\n  ')}; do
  [ -x "$node" ] && "$node" -e '${NODE_TEST}' </dev/null >/dev/null 2>&1 && exec "$node" "$main" ${args}
done
echo '${NO_NODE}' >&2
exit 127
`;
}

/** cmd.exe reads a script in the console's code page, so the home folder is named by variables and never spelled out. */
function batchScript({ home, node = '' }: Machine, args = '%*'): string {
  const inHome = node.toLowerCase().startsWith(`${home.toLowerCase()}\\`);
  const nodePath = inHome
    ? `%USERPROFILE%${node.slice(home.length).replaceAll('%', '%%')}`
    : node.replaceAll('%', '%%');
  return [
    '@echo off',
    'rem Written by "pillion install", which replaces any edits.',
    'setlocal DisableDelayedExpansion',
    // chcp would swallow the first message on stdin.
    ...(/[^ -~]/.test(nodePath) ? ['"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul 2>nul'] : []),
    'for %%H in ("%~dp0..") do set "PILLION_HOME=%%~fH"',
    // The browser starts the relay in the launchers' folder, which Windows could then not delete.
    ...(args === 'relay' ? ['cd /d "%SystemRoot%"'] : []),
    `set "PILLION_NODE=${nodePath}"`,
    '"%PILLION_NODE%" --version <nul >nul 2>nul',
    'if %errorlevel% equ 0 goto run',
    // Otherwise a node.exe in the client's project folder would come before PATH.
    'set NoDefaultCurrentDirectoryInExePath=1',
    ...WINDOWS_NODES.flatMap((candidate) => [
      `set "PILLION_NODE=${candidate}"`,
      `"%PILLION_NODE%" -e "${NODE_TEST}" <nul >nul 2>nul`,
      'if %errorlevel% equ 0 goto run',
    ]),
    `echo ${NO_NODE} 1>&2`,
    'exit /b 127',
    ':run',
    `"%PILLION_NODE%" "%PILLION_HOME%\\app\\host\\pillion.js" ${args}`,
    'exit /b %errorlevel%',
    '',
  ].join('\r\n');
}
