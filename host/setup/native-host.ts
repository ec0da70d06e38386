// Tells browsers where the relay is: a manifest in each one's folder, or on Windows one manifest named by registry keys.
import path from 'node:path';
import { EXTENSION_ID, NATIVE_HOST_NAME } from '#shared/protocol/identity';
import { type KnownBrowser, knownBrowsers } from './browsers';
import { asJson, writeAtomically } from './disk';
import { launcherFolder, launcherPath } from './launchers';
import { localFolder, type Machine } from './machine';
import type { Registration } from './record';

const MANIFEST_NAME = `${NATIVE_HOST_NAME}.json`;

export function registrationsForBrowser(machine: Machine, { name, userDataDir, hosts }: KnownBrowser): Registration[] {
  if (machine.system === 'windows') return [inRegistry(machine, name, userDataDir, hosts)];
  return hosts.map((host) => inFolder(name, userDataDir, path.join(localFolder(machine), host)));
}

/** Windows has no registration for one profile alone, so there it is made for every browser. */
export function registrationForProfile(machine: Machine, userDataDir: string): Registration {
  if (machine.system !== 'windows') return inFolder(userDataDir, userDataDir, userDataDir);
  return inRegistry(machine, userDataDir, userDataDir, [
    ...new Set(knownBrowsers(machine).flatMap(({ hosts }) => hosts)),
  ]);
}

export function register(machine: Machine, { manifest, registryKeys }: Registration, extensionIds: string[]): void {
  const content = {
    name: NATIVE_HOST_NAME,
    description: 'Connects the Pillion extension to MCP clients',
    path: launcherPath(machine, 'pillion-relay'),
    type: 'stdio',
    allowed_origins: [...new Set([EXTENSION_ID, ...extensionIds])].map((id) => `chrome-extension://${id}/`),
  };
  writeAtomically(manifest, asJson(content));
  for (const key of registryKeys) {
    const { ok, output } = machine.run('reg.exe', ['add', key, '/ve', '/t', 'REG_SZ', '/d', manifest, '/f']);
    if (!ok) throw new Error(`The registry key ${key} could not be written: ${output}`);
  }
}

function inFolder(label: string, userDataDir: string, folder: string): Registration {
  return { label, userDataDir, manifest: path.join(folder, 'NativeMessagingHosts', MANIFEST_NAME), registryKeys: [] };
}

function inRegistry(machine: Machine, label: string, userDataDir: string, vendors: string[]): Registration {
  const registryKeys = vendors.map((vendor) => `HKCU\\Software\\${vendor}\\NativeMessagingHosts\\${NATIVE_HOST_NAME}`);
  return { label, userDataDir, manifest: path.join(launcherFolder(machine), MANIFEST_NAME), registryKeys };
}
