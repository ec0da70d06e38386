// What both `install` and `doctor` tell the person.
import { extensionFolder } from './app-copy';
import { sandboxedBrowsers } from './browsers';
import type { Machine } from './machine';
import { type Finding, note } from './report';

export const REINSTALL = 'Run: pillion install';
export const RELOAD_EXTENSION = "Press Reload on Pillion's card at chrome://extensions, or restart the browser.";

export function loadExtension(machine: Machine): string {
  return `Open chrome://extensions, turn on Developer mode, press "Load unpacked" and choose ${extensionFolder(machine)}`;
}

/** Set-ups in which a browser cannot reach the relay, however well it is registered. */
export function obstacles(machine: Machine): Finding[] {
  const sandboxed = sandboxedBrowsers(machine).map(({ name, sandbox }) =>
    note(
      `${name} is installed as a ${sandbox}, and cannot start Pillion from inside that sandbox.`,
      'Use a browser installed from a .deb or .rpm package.',
    ),
  );
  const wsl = note(
    'This is WSL. A browser that runs on Windows cannot reach a Pillion installed here.',
    'Run "pillion install" on Windows too, and give your MCP client the cmd.exe command that it prints. A browser installed inside WSL needs nothing more.',
  );
  return machine.wsl ? [...sandboxed, wsl] : sandboxed;
}
