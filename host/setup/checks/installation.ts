// What lies on disk: the copy, its launcher, and the browsers' and clients' pointers to it.
import fs from 'node:fs';
import { messageOf } from '#shared/protocol/errors';
import { PROTOCOL_VERSION } from '#shared/protocol/identity';
import { release } from '#shared/protocol/relay';
import { readFrames } from '../../ipc/frames';
import { VERSION } from '../../version';
import { reinstall } from '../advice';
import { appFolder } from '../app-copy';
import { knownBrowsers } from '../browsers';
import { entryState } from '../clients/config-file';
import { foundClients } from '../clients/known-clients';
import { launcherCommand, launcherPath } from '../launchers';
import type { Machine } from '../machine';
import { registrationProblem } from '../native-host';
import type { InstallRecord } from '../record';
import { type Finding, fail, note, ok } from '../report';
import { probe } from './probe';

const MAX_BYTES_TO_BROWSER = 2 ** 20;

export function checkCopy(machine: Machine, { files }: InstallRecord): Finding {
  const app = appFolder(machine);
  if (files.length === 0) return fail(`Pillion is not installed in ${machine.pillionHome}`, reinstall(machine));
  const missing = files.find((file) => !fs.existsSync(`${app}/${file}`));
  return missing ? fail(`The copy in ${app} has lost ${missing}`, reinstall(machine)) : ok(`Installed in ${app}`);
}

export async function checkRelayStarts(machine: Machine): Promise<Finding> {
  try {
    const firstMessage = await probe(
      machine,
      launcherCommand(machine, 'pillion-relay'),
      ({ stdout }) => new Promise((resolve) => readFrames(stdout, MAX_BYTES_TO_BROWSER, resolve)),
    );
    const { version, protocol } = release.parse(firstMessage);
    if (version === VERSION && protocol === PROTOCOL_VERSION) return ok(`The native host starts, version ${version}`);
    const level = protocol === PROTOCOL_VERSION ? note : fail;
    return level(
      `Version mismatch: the installed host is ${version}, and this command is ${VERSION}.`,
      `If this command is the newer of the two, install it. ${reinstall(machine)}`,
    );
  } catch (error) {
    return fail(
      `The native host ${launcherPath(machine, 'pillion-relay')} does not start: ${messageOf(error)}`,
      reinstall(machine),
    );
  }
}

/** One working registration is enough. The others may belong to browsers that the person does not use. */
export function checkRegistrations(machine: Machine, { registrations }: InstallRecord): Finding[] {
  const labels = [...new Set(registrations.map(({ label }) => label))];
  const checked = labels.map((label) => {
    const own = registrations.filter((registration) => registration.label === label);
    const isFolder = own.some(({ userDataDir }) => userDataDir === label);
    const problem = own.map((registration) => registrationProblem(machine, registration)).find(Boolean);
    return { label, problem, fix: isFolder ? reinstall(machine, '--user-data-dir', label) : reinstall(machine) };
  });
  const unregistered = knownBrowsers(machine)
    .filter(({ name, found }) => found && !labels.includes(name))
    .map(({ name }) => ({
      label: name,
      problem: 'it was not among the browsers at the last install',
      fix: reinstall(machine),
    }));

  const all = [...checked, ...unregistered];
  if (all.length === 0)
    return [
      fail('No browser was found that can use Pillion.', `Install Chrome or a relative of it. ${reinstall(machine)}`),
    ];
  const level = checked.some(({ problem }) => !problem) ? note : fail;
  return all.map(({ label, problem, fix }) =>
    problem ? level(`Not registered for ${label}: ${problem}`, fix) : ok(`Registered for ${label}`),
  );
}

export function checkClients(machine: Machine): Finding[] {
  return foundClients(machine).map((config) => {
    const { client, file } = config;
    try {
      const state = entryState(config, launcherCommand(machine, 'pillion'));
      if (state === 'ours') return ok(`${client} starts this copy`);
      if (state === 'absent') return note(`${client} does not have Pillion in ${file}`, reinstall(machine));
      return note(
        `${client} starts another copy of Pillion, which was not checked.`,
        `To use this one, remove "pillion" from ${file}. ${reinstall(machine)}`,
      );
    } catch (error) {
      return note(`${client}'s ${file} could not be read: ${messageOf(error)}.`, `Mend it. ${reinstall(machine)}`);
    }
  });
}
