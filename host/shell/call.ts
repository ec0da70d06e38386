import { text as readAll } from 'node:stream/consumers';
import type { Block } from '#shared/protocol/calls';
import { saveFile } from '../files/save';
import { runFolder } from '../ipc/home';
import { parseFlags } from '../session/flags';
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

  const reply = await session.call(tool, json === '-' ? await readAll(process.stdin) : json);
  for (const block of reply.blocks) console.log(await printable(block, session));
  if (memory.profile) writeMemory(key, memory);
  await session.close();
  return reply.isError ? 1 : 0;
}
