// Rows that are the reply. They wait in a file, a line of JSON each, so that a cursor works in a later process too.
import { randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { PillionError } from '#shared/protocol/errors';
import { estimateTokens } from '#shared/text/tokens';
import { pillionHome } from '../../ipc/home';
import { jsonLine, shortened } from './reply';

const KEPT_MS = 60 * 60 * 1000;
const CURSOR_TOKENS = 20;

const folder = () => path.join(pillionHome(), 'collected');
const fileOf = (id: string) => path.join(folder(), `${id}.v1.jsonl`);

async function removeOld(): Promise<void> {
  for (const name of await fs.readdir(folder())) {
    const file = path.join(folder(), name);
    const { mtimeMs = Date.now() } = (await fs.stat(file).catch(() => undefined)) ?? {};
    if (Date.now() - mtimeMs > KEPT_MS) await fs.rm(file, { force: true });
  }
}

export class RowPages {
  readonly #id = randomBytes(4).toString('hex');

  static async open(): Promise<RowPages> {
    await fs.mkdir(folder(), { recursive: true, mode: 0o700 });
    await removeOld();
    const pages = new RowPages();
    await pages.add([]);
    return pages;
  }

  add(rows: string[][]): Promise<void> {
    return fs.appendFile(fileOf(this.#id), rows.map((cells) => `${JSON.stringify(cells)}\n`).join(''), { mode: 0o600 });
  }

  discard(): Promise<void> {
    return fs.rm(fileOf(this.#id), { force: true });
  }

  async firstPage(width: number, maxTokens: number): Promise<string[]> {
    const { lines, isLast } = await pageAt(this.#id, width, 0, maxTokens);
    if (isLast) await this.discard();
    return lines;
  }
}

async function pageAt(id: string, width: number, start: number, maxTokens: number) {
  const lines: string[] = [];
  const input = createReadStream(fileOf(id), { start });
  let [offset, left] = [start, maxTokens - CURSOR_TOKENS];
  try {
    for await (const stored of createInterface({ input })) {
      const cells: string[] = JSON.parse(stored);
      // Earlier rows lack the columns that came later.
      const row = Array.from({ length: width }, (_, place) => cells[place] ?? '');
      const cost = estimateTokens(jsonLine(row)) + 1;
      if (cost > left && lines.length > 0)
        return { lines: [...lines, `more: cursor=${id}-${width}-${offset}`], isLast: false };
      lines.push(
        cost > left ? `${shortened(row, left)}\nnote: that row is cut to fit; saveTo gives it whole` : jsonLine(row),
      );
      left -= cost;
      offset += Buffer.byteLength(stored) + 1;
    }
    return { lines, isLast: true };
  } finally {
    input.destroy();
  }
}

export async function pageAtCursor(cursor: string, maxTokens: number): Promise<string> {
  const [, id = '', width, offset] = /^([\da-f]{8})-(\d{1,5})-(\d{1,12})$/.exec(cursor.trim()) ?? [];
  const page = id ? await pageAt(id, Number(width), Number(offset), maxTokens).catch(() => undefined) : undefined;
  if (page?.lines.length) return page.lines.join('\n');
  throw new PillionError(
    'bad_args',
    'That cursor is not one of collect, or has expired. Collect again, with saveTo for a long list.',
  );
}
