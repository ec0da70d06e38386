// Nothing puts `pillion` on PATH, so advice spells out a command that runs as it is typed.
import fs from 'node:fs';
import path from 'node:path';
import { appFolder, runningBuild } from './app-copy';
import { launcherPath, shellQuote } from './launchers';
import { type Machine, thisMachine } from './machine';

const PLAIN_WORD = /^[\w./:=@-]+$/;
const PLAIN_WINDOWS_WORD = /^[\w.\\:-]+$/;

export function commandLine({ system }: Machine, words: string[]): string {
  if (system !== 'windows') return words.map((word) => (PLAIN_WORD.test(word) ? word : shellQuote(word))).join(' ');
  const line = words.map((word) => (PLAIN_WINDOWS_WORD.test(word) ? word : `"${word}"`)).join(' ');
  // PowerShell takes a line that starts with a quote for a string. This form runs there and in cmd.exe.
  return line.startsWith('"') ? `cmd /c call ${line}` : line;
}

function runningProgram(machine: Machine): string[] {
  return [machine.node ?? 'node', path.join(runningBuild(), 'host', 'pillion.js')];
}

/** Runs the installed copy, or this one if there is none. */
export function pillionCommand(args: string[], machine = thisMachine()): string {
  const launcher = launcherPath(machine, 'pillion');
  return commandLine(machine, [...(fs.existsSync(launcher) ? [launcher] : runningProgram(machine)), ...args]);
}

/** Installs the build that is running, which may be newer than the installed copy, or whole where that is damaged. */
export function installCommand(args: string[] = [], machine = thisMachine()): string {
  if (runningBuild() === appFolder(machine)) return pillionCommand(['install', ...args], machine);
  return commandLine(machine, [...runningProgram(machine), 'install', ...args]);
}
