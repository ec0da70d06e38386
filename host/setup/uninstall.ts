import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '#shared/protocol/errors';
import { readRecords, removeRecord } from '../ipc/records';
import { appFolder, deleteApp } from './app-copy';
import { knownBrowsers } from './browsers';
import { removeEntry } from './clients/config-file';
import { foundClients } from './clients/known-clients';
import { removeIfEmpty } from './disk';
import { deleteLaunchers, launcherCommand } from './launchers';
import { type Machine, thisMachine } from './machine';
import { registrationForProfile, registrationsForBrowser, unregister } from './native-host';
import { readRecord, recordFile } from './record';
import { type Finding, fail, note, ok, runCommand } from './report';

const USAGE = `Usage: pillion uninstall [options]

Takes Pillion out of your browsers and MCP clients, and deletes its copy. Files that agents saved are kept.

  --user-data-dir DIR  Also look in this browser data folder
  --no-clients         Leave MCP clients alone`;

const OPTIONS = {
  'user-data-dir': { type: 'string' },
  'no-clients': { type: 'boolean' },
  // Nothing is asked, but a script may pass the flags it gave to `install`.
  yes: { type: 'boolean', short: 'y' },
} as const;

export function uninstall(argv: string[], machine = thisMachine()): Promise<number> {
  return runCommand(argv, USAGE, function* () {
    const { values } = parseArgs({ args: argv, options: OPTIONS });
    const profile = values['user-data-dir'];
    const registrations = [
      ...readRecord(machine).registrations,
      ...knownBrowsers(machine).flatMap((browser) => registrationsForBrowser(machine, browser)),
      ...(profile ? [registrationForProfile(machine, profile)] : []),
    ];
    for (const place of unregister(machine, registrations)) yield ok(`Removed ${place}`);
    if (!values['no-clients']) yield* leaveClients(machine);
    yield* deleteCopy(machine);
  });
}

function* leaveClients(machine: Machine): Generator<Finding> {
  for (const config of foundClients(machine)) {
    const { client, file } = config;
    try {
      const before = removeEntry(config, launcherCommand(machine, 'pillion'));
      if (before === 'ours') yield ok(`Removed from ${client}: ${file}`);
      if (before === 'other') yield note(`Kept the "pillion" server in ${file}, which runs something else.`);
    } catch (error) {
      yield note(`${file} was left alone: ${messageOf(error)}.`, 'If it has a "pillion" server, remove that by hand.');
    }
  }
}

/** A relay exits when its record is gone. */
function endRelays({ pillionHome }: Machine): void {
  const folder = path.join(pillionHome, 'run');
  for (const record of readRecords(folder)) removeRecord(record);
  removeIfEmpty(folder);
}

function* deleteCopy(machine: Machine): Generator<Finding> {
  const { pillionHome } = machine;
  // Without the record, folders of these names are not known to be ours.
  if (!fs.existsSync(recordFile(machine))) {
    yield note(`No copy of Pillion is installed in ${pillionHome}`);
    return;
  }
  try {
    endRelays(machine);
    deleteApp(machine);
    deleteLaunchers(machine);
    fs.rmSync(recordFile(machine));
    yield ok(`Deleted ${appFolder(machine)}`);
  } catch (error) {
    yield fail(
      `The copy could not be deleted: ${messageOf(error)}`,
      'Close your browsers and MCP clients, and uninstall again.',
    );
  }
  if (!removeIfEmpty(pillionHome))
    yield note(`Kept the rest of ${pillionHome}, which may hold saved files, flows and the --launch profile.`);
  yield note('Remove the extension at chrome://extensions, which also deletes its rules and journal.');
}
