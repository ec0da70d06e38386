// Why no browser is connected, as far as its data folder tells.
import fs from 'node:fs';
import path from 'node:path';
import { EXTENSION_ID } from '#shared/protocol/identity';
import { isRunning } from '../../ipc/process';
import { loadExtension } from '../advice';
import { namesIn, readIfReadable } from '../disk';
import type { Machine } from '../machine';
import type { InstallRecord } from '../record';
import { type Finding, fail } from '../report';

export function whySilent(machine: Machine, { registrations, extensionIds }: InstallRecord): Finding {
  // A browser from --launch answers only the server that started it.
  const launched = path.join(machine.pillionHome, 'launch', path.sep);
  const loaded = registrations.filter(
    ({ userDataDir }) =>
      !userDataDir.startsWith(launched) && hasExtension(userDataDir, [EXTENSION_ID, ...extensionIds]),
  );
  const closed = registrations.find(({ userDataDir }) => isUnreadable(userDataDir));
  if (loaded.length === 0 && closed) {
    return fail(
      `No browser is connected. The system keeps Pillion out of ${closed.userDataDir}, so it cannot tell why.`,
      `Open ${closed.label}. If Pillion is not among its extensions:\n${loadExtension(machine)}`,
    );
  }
  if (loaded.length === 0)
    return fail('No browser is connected, and none seems to have the extension.', loadExtension(machine));

  const open = loaded.find(({ userDataDir }) => isOpen(machine, userDataDir));
  if (!open) {
    const labels = [...new Set(loaded.map(({ label }) => label))].join(' or ');
    return fail('No browser that has the extension is running.', `Open ${labels}, and run this again.`);
  }
  return fail(
    `${open.label} is running, but its extension has not started the native host.`,
    [
      'Open the profile that has Pillion, and at chrome://extensions turn it on and press Reload.',
      'If its side panel blames a policy, look for NativeMessaging rules at chrome://policy.',
    ].join('\n'),
  );
}

/** Outside Windows the lock is a link to `HOST-PID`, which a crash leaves behind. */
export function isOpen({ system }: Machine, userDataDir: string): boolean {
  if (system === 'windows') return fs.existsSync(path.join(userDataDir, 'lockfile'));
  try {
    return isRunning(Number(fs.readlinkSync(path.join(userDataDir, 'SingletonLock')).split('-').at(-1)));
  } catch {
    return false;
  }
}

/** macOS hides a browser's data folder from programs without Full Disk Access. */
function isUnreadable(folder: string): boolean {
  try {
    fs.readdirSync(folder);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}

function hasExtension(userDataDir: string, ids: string[]): boolean {
  return namesIn(userDataDir).some((profile) =>
    ['Preferences', 'Secure Preferences'].some((name) => {
      const preferences = readIfReadable(path.join(userDataDir, profile, name));
      return ids.some((id) => preferences?.includes(`"${id}":{`));
    }),
  );
}
