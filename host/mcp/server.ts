import { randomUUID } from 'node:crypto';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { type JobProgress, rowsPassed } from '#shared/protocol/jobs';
import { INSTRUCTIONS } from '#shared/tools/instructions';
import { echo } from '#shared/tools/nearest';
import { runFolder } from '../ipc/home';
import { parseFlags } from '../session/flags';
import { Session } from '../session/session';
import { installCommand } from '../setup/commands';
import { UsageError } from '../usage';
import { VERSION } from '../version';
import { clientGone } from './client-gone';
import { clientRoots } from './roots';

/** The SDK hangs up on a larger message. This is far above what a call may hold, so that one gets `too_large` instead. */
const LARGEST_MESSAGE = 256 * 2 ** 20;

/** Serves one MCP client on stdio until it leaves. */
export async function serveMcp(argv: string[]): Promise<number> {
  const flags = parseFlags(argv);
  if (flags.positionals[0]) throw new UsageError(`There is no command ${echo(flags.positionals[0])}.`);
  if (flags.session) throw new UsageError('--session is for `pillion call`.');
  if (flags.register) (await import('../setup/install')).registerQuietly();
  if (process.stdin.isTTY) console.error(`Waiting for an MCP client on stdio. To set one up, run: ${installCommand()}`);

  const server = new Server(
    { name: 'pillion', version: VERSION },
    { capabilities: { tools: { listChanged: true } }, instructions: INSTRUCTIONS },
  );
  const ownBrowser = flags.launch && new (await import('../launch/own-browser')).OwnBrowser(flags.launch);
  const id = randomUUID();
  const session = new Session({
    flags,
    memory: { counters: { ref: 0, tab: 0 } },
    identity: () => ({ id, name: server.getClientVersion()?.name ?? 'MCP client', resumable: false }),
    runFolder: async () => ownBrowser?.runFolder() ?? runFolder(),
    roots: clientRoots(server),
    toolsChanged: () => server.sendToolListChanged(),
  });

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: session.tools.listings() }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    const onProgress = (reached: JobProgress) => {
      if (progressToken === undefined) return;
      const progress = { progressToken, progress: rowsPassed(reached), total: reached.total };
      sendNotification({ method: 'notifications/progress', params: progress }).catch(() => {});
    };
    const { blocks, isError } = await session.call(params.name, params.arguments, { signal, onProgress });
    return { content: blocks, ...(isError && { isError }) };
  });

  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  await server.connect(new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LARGEST_MESSAGE }));
  await Promise.race([clientGone(), closed]);
  await session.close();
  await ownBrowser?.stop();
  return 0;
}
