// Tells browsers where the relay is: a manifest in each one's folder, or on Windows one manifest named by registry keys.
import fs from 'node:fs';
import path from 'node:path';
import { EXTENSION_ID, NATIVE_HOST_NAME } from '#shared/protocol/identity';
import { z } from '#shared/zod';
import { type KnownBrowser, knownBrowsers } from './browsers';
import { asJson, writeAtomically } from './disk';
import { launcherFolder, launcherPath } from './launchers';
import { localFolder, type Machine } from './machine';
import type { Registration } from './record';

const MANIFEST_NAME = `${NATIVE_HOST_NAME}.json`;

const manifestSchema = z.object({
  name: z.literal(NATIVE_HOST_NAME),
  type: z.literal('stdio'),
  path: z.string(),
  allowed_origins: z.array(z.string()),
});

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
    allowed_origins: [...new Set([EXTENSION_ID, ...extensionIds])].map(originOf),
  };
  writeAtomically(manifest, asJson(content));
  for (const key of registryKeys) {
    const { ok, output } = machine.run('reg.exe', ['add', key, '/ve', '/t', 'REG_SZ', '/d', manifest, '/f']);
    if (!ok) throw new Error(`The registry key ${key} could not be written: ${output}`);
  }
}

/** Why the browser would not start this copy's relay, if it would not. */
export function registrationProblem(machine: Machine, { manifest, registryKeys }: Registration): string | undefined {
  const content = readManifest(manifest);
  if (!content) return `${manifest} is ${fs.existsSync(manifest) ? 'damaged or unreadable' : 'missing'}`;
  if (content.path !== launcherPath(machine, 'pillion-relay'))
    return `${manifest} starts another copy, ${content.path}`;
  if (!content.allowed_origins.includes(originOf(EXTENSION_ID))) return `${manifest} does not allow the extension`;
  const key = registryKeys.find((name) => !keyNames(machine, name, manifest));
  return key && `the registry key ${key} does not name ${manifest}`;
}

/** Leaves what another copy of Pillion has registered since. Returns the files and keys that it removed. */
export function unregister(machine: Machine, registrations: Registration[]): string[] {
  const removed: string[] = [];
  for (const { manifest, registryKeys } of registrations) {
    for (const key of registryKeys.filter((name) => keyNames(machine, name, manifest))) {
      const { ok, output } = machine.run('reg.exe', ['delete', key, '/f']);
      if (!ok) throw new Error(`The registry key ${key} could not be removed: ${output}`);
      removed.push(key);
    }
    const launcher = launcherPath(machine, 'pillion-relay');
    if (fs.existsSync(manifest) && (readManifest(manifest)?.path ?? launcher) === launcher) {
      fs.rmSync(manifest);
      removed.push(manifest);
    }
  }
  return removed;
}

function readManifest(file: string): z.infer<typeof manifestSchema> | undefined {
  try {
    return manifestSchema.parse(JSON.parse(fs.readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}

/** reg.exe prints in the console's code page, so only the ASCII parts of a path can be compared. */
function keyNames(machine: Machine, key: string, manifest: string): boolean {
  const { ok, output } = machine.run('reg.exe', ['query', key, '/ve']);
  return ok && manifest.split(/[^ -~]+/).every((part) => output.includes(part));
}

function originOf(extensionId: string): string {
  return `chrome-extension://${extensionId}/`;
}

function inFolder(label: string, userDataDir: string, folder: string): Registration {
  return { label, userDataDir, manifest: path.join(folder, 'NativeMessagingHosts', MANIFEST_NAME), registryKeys: [] };
}

function inRegistry(machine: Machine, label: string, userDataDir: string, vendors: string[]): Registration {
  const registryKeys = vendors.map((vendor) => `HKCU\\Software\\${vendor}\\NativeMessagingHosts\\${NATIVE_HOST_NAME}`);
  return { label, userDataDir, manifest: path.join(launcherFolder(machine), MANIFEST_NAME), registryKeys };
}
