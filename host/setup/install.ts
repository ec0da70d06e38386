import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { copyApp, extensionFolder, runningBuild } from './app-copy';
import { knownBrowsers } from './browsers';
import { writeLaunchers } from './launchers';
import { type Machine, thisMachine } from './machine';
import { register, registrationForProfile, registrationsForBrowser } from './native-host';
import { type Registration, readRecord, writeRecord } from './record';

export async function install(argv: string[]): Promise<number> {
  const { values } = parseArgs({
    args: argv,
    options: { 'user-data-dir': { type: 'string' }, 'no-clients': { type: 'boolean' }, yes: { type: 'boolean' } },
  });
  const machine = thisMachine();
  const profile = values['user-data-dir'];
  const registrations = profile
    ? [registrationForProfile(machine, path.resolve(profile))]
    : knownBrowsers(machine)
        .filter(({ found }) => found)
        .flatMap((browser) => registrationsForBrowser(machine, browser));
  installHost(machine, registrations);
  console.log(`Installed. Load the extension unpacked from ${extensionFolder(machine)}`);
  return 0;
}

export async function installForProfile(userDataDir: string): Promise<{ extensionDir: string }> {
  const machine = thisMachine();
  installHost(machine, [registrationForProfile(machine, path.resolve(userDataDir))]);
  return { extensionDir: extensionFolder(machine) };
}

function installHost(machine: Machine, registrations: Registration[]): void {
  fs.mkdirSync(machine.pillionHome, { recursive: true, mode: 0o700 });
  const record = copyApp(machine, runningBuild(), readRecord(machine));
  writeLaunchers(machine);
  for (const registration of registrations) register(machine, registration, record.extensionIds);
  writeRecord(machine, { ...record, registrations });
}
