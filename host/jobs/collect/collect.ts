// The `collect` tool: every row of a list, into a file or into the reply.
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Reply } from '#shared/protocol/calls';
import { PillionError } from '#shared/protocol/errors';
import { estimateTokens } from '#shared/text/tokens';
import type { collect as contract } from '#shared/tools/collect';
import type { ArgsOf } from '#shared/tools/contract';
import { TableWriter } from '../../documents/table-writer';
import { textReply } from '../../session/replies';
import type { ServerCall } from '../../session/server-tool';
import { type Gathered, Gathering, type RowSink } from './gather';
import { headLines, savedReply, shortened } from './reply';
import { pageAtCursor, RowPages } from './row-pages';

const DEFAULT_ROWS = 1000;
const MAX_ROWS = 100_000;
const MAX_DETAILS = 30;
const PAGE_TOKENS = { usual: 6000, least: 150, most: 20_000 };

type Gather = (sink: RowSink) => Promise<Gathered>;

async function intoFile(writer: TableWriter, gather: Gather): Promise<string> {
  const [result] = await Promise.allSettled([gather(writer)]);
  await writer.close();
  if (result.status === 'fulfilled') return savedReply(result.value, writer.path);
  await fs.rm(writer.path, { force: true });
  throw result.reason;
}

async function intoReply(maxTokens: number, gather: Gather): Promise<string> {
  const pages = await RowPages.open();
  const gathered = await gather(pages).catch(async (error: unknown) => {
    await pages.discard();
    throw error;
  });
  const { columns } = gathered;
  const head = [
    ...headLines(gathered),
    ...(columns.length > 0 ? [`columns: ${shortened(columns, maxTokens / 2)}`] : []),
  ];
  return [...head, ...(await pages.firstPage(columns.length, maxTokens - estimateTokens(head.join('\n'))))].join('\n');
}

export async function collect(args: ArgsOf<typeof contract>, call: ServerCall): Promise<Reply> {
  const { tab, scope, next, saveTo, cursor, limit = DEFAULT_ROWS } = args;
  const maxTokens = Math.max(PAGE_TOKENS.least, Math.min(args.maxTokens ?? PAGE_TOKENS.usual, PAGE_TOKENS.most));
  if (cursor) return textReply(await pageAtCursor(cursor, maxTokens));
  const details = [...new Set(args.details?.map((label) => label.trim()).filter(Boolean))];
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_ROWS)
    throw new PillionError('bad_args', `limit is a whole number from 1 to ${MAX_ROWS}. Nothing was done.`);
  if (details.length > MAX_DETAILS)
    throw new PillionError('bad_args', `details takes up to ${MAX_DETAILS} labels. Nothing was done.`);
  const writer = saveTo ? await TableWriter.open(call.files, saveTo) : undefined;
  return call.startJob(writer ? `Collect ${path.basename(writer.path)}` : 'Collect a list', async (job) => {
    const gather: Gather = (sink) => new Gathering(job, { tab, scope, next, limit, details }, sink).run();
    return textReply(await (writer ? intoFile(writer, gather) : intoReply(maxTokens, gather)));
  });
}
