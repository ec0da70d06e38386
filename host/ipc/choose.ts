// Finds the one browser profile that a client should work in. Another profile is another account, so it never guesses.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PillionError } from '#shared/protocol/errors';
import type { BrowserProfile } from '#shared/protocol/relay';
import { loadExtension, packagedAppAdvice } from '../setup/advice';
import { appFolder } from '../setup/app-copy';
import { installCommand, pillionCommand } from '../setup/commands';
import { thisMachine } from '../setup/machine';
import { runsInPackagedApp } from '../setup/packaged-app';
import type { RelayConnection } from './connection';
import { connectToRelays, protocolMismatch } from './discover';

const WAIT_MS = 10_000;
const POLL_MS = 50;
const RETURN_POLL_MS = { first: 250, longest: 5000 };
const SHORT_ID = 8;

export interface BrowserChoice {
  /** From `--browser`: a profile's name, or the start of its id. */
  name?: string | undefined;
  /** The profile that this client has worked in. */
  pinned?: BrowserProfile | undefined;
}

function isWanted({ id, name }: BrowserProfile, choice: BrowserChoice): boolean {
  if (choice.pinned) return id === choice.pinned.id;
  if (choice.name === undefined) return true;
  return (
    name.toLowerCase() === choice.name.toLowerCase() || (choice.name.length >= SHORT_ID && id.startsWith(choice.name))
  );
}

function options(profiles: BrowserProfile[]): string {
  return profiles.map(({ id, name }) => `${JSON.stringify(name)} (id ${id.slice(0, SHORT_ID)})`).join(', ');
}

function brokenHop(folder: string, choice: BrowserChoice, others: BrowserProfile[]): string {
  const wanted = choice.pinned?.name ?? choice.name;
  const missing = `The browser profile ${JSON.stringify(wanted)} is not connected`;
  if (others.length)
    return `${missing}. Ask the person to open it, or to pass --browser with one of: ${options(others)}.`;
  const doctor = `This names the fix: ${pillionCommand(['doctor'])}`;
  if (choice.pinned)
    return `${missing} now: the browser is closed, or its extension is restarting. Try again shortly. ${doctor}`;
  if (fs.existsSync(folder))
    return `No browser is running the Pillion extension. Ask the person to open their browser. ${doctor}`;
  const machine = thisMachine();
  const first = runsInPackagedApp(machine) ? `${packagedAppAdvice(machine)}\n` : '';
  return `No browser has started the native host yet. Ask the person to do the following.\n${first}${loadExtension(machine)}\n${doctor}`;
}

export async function chooseRelay(
  folder: string,
  choice: BrowserChoice,
  signal: AbortSignal,
): Promise<RelayConnection> {
  if (!fs.existsSync(folder) && !fs.existsSync(appFolder(thisMachine()))) {
    throw new PillionError(
      'not_connected',
      `The native host is not installed, so no browser can reach Pillion. Ask the person to run: ${installCommand()}`,
    );
  }
  const deadline = Date.now() + WAIT_MS;
  for (;;) {
    const all = await connectToRelays(folder);
    const wanted = all.filter(({ greeting }) => isWanted(greeting.profile, choice));
    const sole = wanted.length === 1 ? wanted[0] : undefined;
    const mismatch = sole && protocolMismatch(sole.greeting);
    for (const connection of all) if (connection !== sole || mismatch) connection.close();

    if (mismatch) throw new PillionError('not_connected', mismatch);
    if (sole) return sole;
    if (wanted.length) {
      const names = options(wanted.map(({ greeting }) => greeting.profile));
      throw new PillionError(
        'ambiguous',
        `Several browser profiles are connected: ${names}. Ask the person to choose one by starting pillion with --browser NAME.`,
      );
    }
    if (Date.now() >= deadline || signal.aborted) {
      const others = all.map(({ greeting }) => greeting.profile);
      throw new PillionError('not_connected', brokenHop(folder, choice, others));
    }
    await sleep(POLL_MS);
  }
}

/** Waits for a profile's relay to return, however long that takes. */
export async function awaitRelay(
  folder: string,
  { id }: BrowserProfile,
  signal: AbortSignal,
): Promise<RelayConnection | undefined> {
  for (let ms = RETURN_POLL_MS.first; ; ms = Math.min(1.5 * ms, RETURN_POLL_MS.longest)) {
    await sleep(ms);
    if (signal.aborted) return undefined;
    const all = await connectToRelays(folder);
    const wanted = all.find(({ greeting }) => greeting.profile.id === id && !protocolMismatch(greeting));
    for (const connection of all) if (connection !== wanted) connection.close();
    if (wanted) return wanted;
  }
}
