import type { FileInfo } from '#shared/protocol/files';
import { PillionError } from '#shared/protocol/errors';
import { homeOf, type NodeId } from '#shared/snapshot/marks';
import type { Page } from '../clients/page';
import { tellPageWorld } from '../network/page-world';
import { REPLY_RESERVE_MS } from './settle';
import { acting } from './watch';

const MIB = 1024 * 1024;
/** For all the files of a field together. The server limits each file. */
const MAX_TOTAL_MIB = 200;
/** As base64 this stays under the 1 MiB that one native message may hold. */
const CHUNK_BYTES = 720 * 1024;
const CHUNKS_IN_FLIGHT = 4;

/** Moves files from the server's disk into the page, and hands them to the field at `node`. */
export async function upload(page: Page, node: NodeId, paths: string[]): Promise<string | undefined> {
  const { url } = await page.info();
  const sources = await Promise.all(paths.map(async (path) => ({ path, info: await page.call.files.stat(path, url) })));
  const files = sources.map(({ info }) => info);
  checkSize(files);

  await page.ask(node, 'stageFiles', { files });
  for (const [index, { path, info }] of sources.entries()) {
    for await (const data of chunksOf(page, path, info.size, url)) {
      if (page.call.deadline - Date.now() < 2 * REPLY_RESERVE_MS)
        throw new PillionError(
          'timeout',
          "The call's time ran out while the files were being read. Nothing was uploaded.",
        );
      await page.ask(node, 'stageChunk', { index, data });
    }
  }

  const chooserEvent = crypto.randomUUID();
  await tellPageWorld(homeOf(node), 'catchChooser', { chooserEvent });
  return (await acting(page, node, () => page.ask(node, 'giveFiles', { node, chooserEvent }))).note;
}

function checkSize(files: FileInfo[]): void {
  const total = files.reduce((sum, { size }) => sum + size, 0) / MIB;
  if (total <= MAX_TOTAL_MIB) return;
  throw new PillionError(
    'too_large',
    `The files come to ${Math.ceil(total)} MiB, and one field takes up to ${MAX_TOTAL_MIB} MiB. Nothing was uploaded. Give fewer at a time.`,
  );
}

/** Reads ahead, so that the disk, the link and the page work at the same time. */
async function* chunksOf(page: Page, path: string, size: number, url: string): AsyncGenerator<string> {
  const ahead: Promise<string>[] = [];
  for (let offset = 0; offset < size || ahead.length > 0; ) {
    for (; offset < size && ahead.length < CHUNKS_IN_FLIGHT; offset += CHUNK_BYTES) {
      const chunk = page.call.files.read(path, offset, Math.min(CHUNK_BYTES, size - offset), url);
      // Its failure is thrown when its turn comes, which it never does if an earlier chunk fails.
      chunk.catch(() => undefined);
      ahead.push(chunk);
    }
    yield* ahead.splice(0, 1);
  }
}
