// The live link: from an MCP client through the installed server and each relay to the extension, and back.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '#shared/protocol/errors';
import { z } from '#shared/zod';
import { connectToRelays, protocolMismatch } from '../../ipc/discover';
import type { Greeting } from '../../ipc/socket-protocol';
import { reinstall, RELOAD_EXTENSION } from '../advice';
import { appFolder, buildVersion } from '../app-copy';
import { launcherCommand } from '../launchers';
import type { Machine } from '../machine';
import type { InstallRecord } from '../record';
import { type Finding, fail, note, ok } from '../report';
import { probe } from './probe';
import { isOpen, whySilent } from './silence';

/** A browser that has just started needs a moment to start its relay. */
const WAIT_MS = 8000;
const POLL_MS = 100;

const answerSchema = z.object({
  id: z.int().optional(),
  error: z.object({ message: z.string() }).optional(),
  result: z
    .object({ isError: z.boolean().optional(), content: z.array(z.object({ text: z.string() })).optional() })
    .optional(),
});

export async function* checkLink(machine: Machine, record: InstallRecord): AsyncGenerator<Finding> {
  const mayConnect = record.registrations.some(({ userDataDir }) => isOpen(machine, userDataDir));
  const greetings = await connectedBrowsers(machine, mayConnect ? WAIT_MS : 0);
  if (greetings.length === 0) yield whySilent(machine, record);
  for (const greeting of greetings) yield* checkBrowser(machine, greeting);
  if (greetings.length > 1)
    yield note('Several browser profiles are connected.', 'Give each MCP client --browser NAME to choose one.');
}

export async function connectedBrowsers(
  machine: Machine,
  waitMs: number,
  isWanted: (greeting: Greeting) => boolean = () => true,
): Promise<Greeting[]> {
  for (const deadline = Date.now() + waitMs; ; await sleep(POLL_MS)) {
    const connections = await connectToRelays(path.join(machine.pillionHome, 'run'));
    for (const connection of connections) connection.close();
    const greetings = connections.map(({ greeting }) => greeting).filter(isWanted);
    if (greetings.length > 0 || Date.now() >= deadline) return greetings;
  }
}

async function* checkBrowser(machine: Machine, greeting: Greeting): AsyncGenerator<Finding> {
  const { profile, extension, relay } = greeting;
  const name = JSON.stringify(profile.name);
  const installed = buildVersion(appFolder(machine));
  if (protocolMismatch(greeting) || extension.version !== installed || relay.version !== installed) {
    const level = protocolMismatch(greeting) ? fail : note;
    yield level(
      `Version mismatch: ${name} runs extension ${extension.version} with host ${relay.version}, and ${installed} is installed.`,
      `${RELOAD_EXTENSION} If they still differ, install the newest release. ${reinstall(machine)}`,
    );
    if (level === fail) return;
  }
  try {
    const { command, args } = launcherCommand(machine, 'pillion');
    const refusal = await probe(machine, { command, args: [...args, '--browser', profile.id] }, listTabs);
    if (refusal === undefined) yield ok(`A call went from the MCP server to the extension in ${name}, and back`);
    else if (refusal.startsWith('error paused:'))
      yield note(`${name} answers, but agents are paused there.`, "Resume them in Pillion's side panel.");
    else yield fail(`${name} is connected, but a call failed: ${refusal}`, RELOAD_EXTENSION);
  } catch (error) {
    yield fail(
      `The MCP server got no call through to ${name}: ${messageOf(error)}`,
      `${reinstall(machine)}\n${RELOAD_EXTENSION}`,
    );
  }
}

/** Speaks MCP as a client would. Gives the reply's text if it is an error. */
async function listTabs({ stdin, stdout }: ChildProcessWithoutNullStreams): Promise<string | undefined> {
  const send = (message: object) => stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'pillion doctor', version: '1' };
  send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
  for await (const line of createInterface({ input: stdout })) {
    const { id, result, error } = answerSchema.parse(JSON.parse(line));
    if (error) throw new Error(error.message);
    if (id === 2) return result?.isError ? (result.content?.[0]?.text ?? 'no reason given') : undefined;
    if (id !== 1) continue;
    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/call', params: { name: 'tabs', arguments: { action: 'list' } } });
  }
  // The server has exited, and the probe is about to say why.
  return new Promise(() => {});
}
