import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '#shared/protocol/errors';
import { PROGRAM_FILE, programFileFor } from '#shared/protocol/program-file';
import { explainError } from '../system-error';
import { obstacles } from './advice';
import { allowFolders, askFolder, existingFolder } from './allowed-folders';
import { appFolder, buildVersion, copyApp, extensionFolder, isNewer, runningBuild } from './app-copy';
import { knownBrowsers } from './browsers';
import { addEntry, snippet } from './clients/config-file';
import { type ClientConfig, foundClients } from './clients/known-clients';
import { pillionCommand } from './commands';
import { writeAtomically } from './disk';
import { awaitExtension } from './first-connection';
import { type Command, launcherCommand, writeLaunchers } from './launchers';
import { type Machine, thisMachine } from './machine';
import { register, registrationForProfile, registrationsForBrowser } from './native-host';
import { type Registration, readRecord, writeRecord } from './record';
import { type Finding, fail, note, ok, runCommand } from './report';

const USAGE = `Usage: pillion install [options]

Copies Pillion to a stable folder, registers it with your browsers and offers to add it to your MCP clients.
Run it again to upgrade or repair.

  --user-data-dir DIR  Register for this browser data folder alone
  --extension-id ID    Also allow the extension under this id (repeatable)
  --allow-dir DIR      Let every client's agent read and save files there (repeatable; replaces earlier ones)
  --wait SECONDS       How long to wait for the extension to connect. Default: 300, or 0 with --yes or no terminal
  --no-clients         Leave MCP clients alone
  --yes                Ask nothing: add Pillion to every client found`;

const WAIT_SECONDS = 300;

const isInteractive = () => process.stdin.isTTY && process.stdout.isTTY;

const OPTIONS = {
  'user-data-dir': { type: 'string' },
  'extension-id': { type: 'string', multiple: true },
  'allow-dir': { type: 'string', multiple: true },
  wait: { type: 'string' },
  'no-clients': { type: 'boolean' },
  yes: { type: 'boolean', short: 'y' },
} as const;

export function install(argv: string[], machine = thisMachine(), build?: string): Promise<number> {
  return runCommand(argv, USAGE, async function* () {
    const { values } = parseArgs({ args: argv, options: OPTIONS });
    const { 'user-data-dir': profile, 'extension-id': extensionIds = [] } = values;
    const badId = extensionIds.find((id) => !/^[a-p]{32}$/.test(id));
    if (badId !== undefined)
      throw new Error(`"${badId}" is not an extension id: that is 32 letters, shown at chrome://extensions.`);
    if (profile === '') throw new Error('--user-data-dir needs a folder.');
    const waitSeconds = Number(values.wait ?? (isInteractive() && !values.yes ? WAIT_SECONDS : 0));
    if (!(waitSeconds >= 0)) throw new Error('--wait takes a number of seconds.');
    const folders = values['allow-dir']?.map(existingFolder);

    const previous = buildVersion(appFolder(machine));
    const registrations = profile
      ? [registrationForProfile(machine, path.resolve(profile))]
      : forFoundBrowsers(machine);
    yield* installHost(machine, build ?? runningBuild(), registrations, extensionIds);
    yield* obstacles(machine);
    if (registrations.length === 0) {
      yield fail(
        'No browser was found that can use Pillion.',
        'Install Chrome, Chromium, Edge, Brave, Vivaldi or Arc, or name a data folder with --user-data-dir.',
      );
      return;
    }
    if (!values['no-clients']) yield* configureClients(machine, values.yes ?? false);
    const mayAsk = isInteractive() && !values.yes && readRecord(machine).folders === undefined;
    yield* allowFolders(machine, folders ?? (mayAsk ? await askFolder(machine) : undefined));
    yield* awaitExtension(machine, previous, waitSeconds);
  });
}

/** For `--launch`, whose browser has a data folder of its own. */
export async function installForProfile(
  userDataDir: string,
  machine = thisMachine(),
): Promise<{ extensionDir: string }> {
  const findings = installHost(machine, newestBuild(machine), [
    registrationForProfile(machine, path.resolve(userDataDir)),
  ]);
  const failure = findings.find(({ level }) => level === 'fail');
  if (failure) throw new Error(`${failure.text} ${failure.fix}`);
  return { extensionDir: extensionFolder(machine) };
}

/** For a bundle that has no install step. Stdout belongs to MCP here, and the server should start whatever happens. */
export function registerQuietly(machine = thisMachine()): void {
  try {
    const findings = installHost(machine, newestBuild(machine), forFoundBrowsers(machine));
    for (const { level, text, fix } of findings) if (level === 'fail') console.error(text, fix);
  } catch (error) {
    console.error(`Pillion could not register with your browsers. ${explainError(error)}`);
  }
}

/** Starting an old server must not downgrade the installed copy. Only `install` may. */
function newestBuild(machine: Machine): string {
  const build = runningBuild();
  return isNewer(appFolder(machine), build) ? appFolder(machine) : build;
}

function forFoundBrowsers(machine: Machine): Registration[] {
  return knownBrowsers(machine)
    .filter(({ found }) => found)
    .flatMap((browser) => registrationsForBrowser(machine, browser));
}

function installHost(machine: Machine, build: string, wanted: Registration[], newIds: string[] = []): Finding[] {
  fs.mkdirSync(machine.pillionHome, { recursive: true, mode: 0o700 });
  const record = copyApp(machine, build, readRecord(machine));
  const node = machine.node ?? record.node;
  writeLaunchers({ ...machine, node });
  writeAtomically(path.join(extensionFolder(machine), PROGRAM_FILE), programFileFor(pillionCommand([], machine)));

  // Recorded first, so that `uninstall` also finds what a half-finished run left.
  const extensionIds = [...new Set([...record.extensionIds, ...newIds])];
  const earlier = record.registrations.filter(
    ({ label }) => !wanted.some((registration) => registration.label === label),
  );
  writeRecord(machine, { ...record, node, extensionIds, registrations: [...earlier, ...wanted] });

  const findings = wanted.map((registration) => {
    try {
      register(machine, registration, extensionIds);
      return ok(
        `Registered for ${registration.label}: ${registration.registryKeys.join(', ') || registration.manifest}`,
      );
    } catch (error) {
      return fail(`Not registered for ${registration.label}.`, explainError(error));
    }
  });
  return [ok(`Copied Pillion ${buildVersion(build)} to ${appFolder(machine)}`), ...findings];
}

async function* configureClients(machine: Machine, yes: boolean): AsyncGenerator<Finding> {
  const launch = launcherCommand(machine, 'pillion');
  const found = foundClients(machine);
  const chosen = yes || found.length === 0 ? found : await askWhich(found);
  for (const config of chosen) yield configure(config, launch);
  if (chosen.length === 0 && found.length > 0) {
    yield note(
      `Not added to ${found.map(({ client }) => client).join(', ')}.`,
      `To add it without being asked, run: ${pillionCommand(['install', '--yes'], machine)}`,
    );
  }
  yield note(`For any other MCP client, the server is ${JSON.stringify(launch)}`);
}

async function askWhich(found: ClientConfig[]): Promise<ClientConfig[]> {
  if (!isInteractive()) return [];
  const { multiselect } = await import('@clack/prompts');
  const answer = await multiselect({
    message: 'Add Pillion to these MCP clients? (space toggles, enter confirms)',
    options: found.map(({ client, file }) => ({ value: file, label: client, hint: file })),
    initialValues: found.map(({ file }) => file),
    required: false,
  });
  return Array.isArray(answer) ? found.filter(({ file }) => answer.includes(file)) : [];
}

function configure(config: ClientConfig, launch: Command): Finding {
  const { client, file } = config;
  try {
    const before = addEntry(config, launch);
    if (before === 'absent') return ok(`Added to ${client}, which needs a restart: ${file}`);
    if (before === 'ours') return ok(`Already in ${client}: ${file}`);
    return note(
      `${client} has a "pillion" server that runs something else, so ${file} was left alone.`,
      `To use this copy, change it to:\n${snippet(config, launch)}`,
    );
  } catch (error) {
    return note(
      `Not added to ${client}. ${file} was left alone: ${messageOf(error)}.`,
      `Mend it and install again, or merge this into it:\n${snippet(config, launch)}`,
    );
  }
}
