import { text as readAll } from 'node:stream/consumers';
import type { Block } from '#shared/protocol/calls';
import { saveFile } from '../files/save';
import { runFolder } from '../ipc/home';
import type { Caller } from '../session/asking';
import { type Flags, parseFlags } from '../session/flags';
import { Session } from '../session/session';
import { pillionCommand } from '../setup/commands';
import { explainError } from '../system-error';
import { UsageError } from '../usage';
import { readMemory, writeMemory } from './memory';

async function printable(block: Block, session: Session): Promise<string> {
  if (block.type === 'text') return block.text;
  const name = `screenshot.${block.mimeType === 'image/png' ? 'png' : 'jpg'}`;
  return saveFile(session.files, name, Buffer.from(block.data, 'base64')).then(
    (file) => `image: ${file}`,
    (error: unknown) => `image: not saved. ${explainError(error)}`,
  );
}

/** `pillion call TOOL [JSON]` */
export async function call(argv: string[]): Promise<number> {
  const flags = parseFlags(argv);
  const [tool, json, ...surplus] = flags.positionals;
  if (!tool || surplus.length) {
    throw new UsageError(`Give a tool and one JSON argument: ${pillionCommand(['call', 'tabs', '{}'])}`);
  }
  return callFromShell(flags, tool, json === '-' ? await readAll(process.stdin) : json);
}

/** Prints the reply, and gives the exit status. */
export async function callFromShell(flags: Flags, tool: string, args: unknown, onProgress?: Caller['onProgress']) {
  const name = flags.session ?? 'default';
  if (!/^[\w-]{1,40}$/.test(name)) throw new UsageError('--session takes up to 40 letters, digits, - and _.');

  const key = flags.launch ? `${name}.launched` : name;
  const memory = readMemory(key);
  if (flags.browserName) memory.profile = undefined;
  const session = new Session({
    flags,
    memory,
    identity: () => ({ id: `shell-${name}`, name: flags.session ? `shell (${name})` : 'shell', resumable: true }),
    runFolder: async () => (flags.launch ? (await import('../launch/keeper')).keptBrowser(flags.launch) : runFolder()),
  });

  // A job ends after its present row, with its results on disk. A second signal ends the process at once.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => session.stopJobs() || process.exit(130));
  const reply = await session.call(tool, args, { onProgress });
  for (const block of reply.blocks) console.log(await printable(block, session));
  if (memory.profile) writeMemory(key, memory);
  await session.close();
  return reply.isError ? 1 : 0;
}
