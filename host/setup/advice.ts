// What both `install` and `doctor` tell the person.
import { extensionFolder } from './app-copy';
import { sandboxedBrowsers } from './browsers';
import { installCommand } from './commands';
import type { Machine } from './machine';
import { runsInPackagedApp } from './packaged-app';
import { type Finding, fail, note } from './report';

export const RELOAD_EXTENSION = "Press Reload on Pillion's card at chrome://extensions, or restart the browser.";

export function reinstall(machine: Machine, ...args: string[]): string {
  return `Run: ${installCommand(args, machine)}`;
}

export function packagedAppAdvice(machine: Machine): string {
  return `A Microsoft Store app cannot register Pillion with a browser. Open a terminal from the Start menu. ${reinstall(machine)}`;
}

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
    'Install Pillion on Windows too, and give your MCP client the cmd.exe command that the installer prints. A browser installed inside WSL needs nothing more.',
  );
  const packaged = runsInPackagedApp(machine)
    ? [fail('This runs inside a packaged app, whose registry keys browsers cannot see.', packagedAppAdvice(machine))]
    : [];
  return [...sandboxed, ...(machine.wsl ? [wsl] : []), ...packaged];
}
