// The two ways to a file outside the allowed folders: this client's own step downloaded it, or the person allows it.
import type { Stats } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { PillionError } from '#shared/protocol/errors';
import { askForFile, listDownloads } from '#shared/protocol/files';
import type { AskExtension } from '../session/asking';

export interface FileUse {
  use: 'read' | 'upload' | 'save';
  /** The page that an upload goes to. */
  url?: string | undefined;
}

/** File systems round their times, and a virus scanner may touch a file after the browser has. */
const CLOCK_SLACK_MS = 5000;

export class OutsideFiles {
  readonly #ask: AskExtension;
  /** A file that has changed since is another file. */
  readonly #allowed = new Set<string>();

  constructor(ask: AskExtension) {
    this.#ask = ask;
  }

  /** `file` is a real path. Throws `denied` or `pending` when the person is asked and does not say yes. */
  async allows(file: string, { use, url }: FileUse, mayAsk: boolean): Promise<boolean> {
    const stats = await fs.lstat(file).catch(() => undefined);
    if (use !== 'save' && !stats?.isFile()) return false;
    const key = JSON.stringify([file, stats?.size, stats?.mtimeMs, use, url && new URL(url).origin]);
    if (this.#allowed.has(key)) return true;
    const isOwn = use !== 'save' && stats !== undefined && (await this.#wasDownloaded(file, stats));
    if (!isOwn && !(mayAsk && (await this.#personAllows(file, { use, url }, stats)))) return false;
    if (use !== 'save') this.#allowed.add(key);
    return true;
  }

  /** The path of this client's latest download of that name. */
  async downloadNamed(name: string): Promise<string | undefined> {
    const downloads = await this.#ask(listDownloads, {});
    return downloads.findLast((download) => path.basename(download.path) === name)?.path;
  }

  async #wasDownloaded(file: string, { size, mtimeMs }: Stats): Promise<boolean> {
    for (const download of await this.#ask(listDownloads, {})) {
      if (download.size !== size || mtimeMs > download.endedAt + CLOCK_SLACK_MS) continue;
      const folder = await fs.realpath(path.dirname(download.path)).catch(() => '');
      if (path.join(folder, path.basename(download.path)) === file) return true;
    }
    return false;
  }

  async #personAllows(file: string, { use, url }: FileUse, stats: Stats | undefined): Promise<boolean> {
    const answer = await this.#ask(askForFile, {
      path: file,
      use,
      url,
      bytes: use === 'save' ? undefined : stats?.size,
    });
    if (answer === 'no') throw new PillionError('denied', `The person did not allow ${file}. Do not ask for it again.`);
    if (answer !== 'pending') return answer === 'yes';
    throw new PillionError(
      'pending',
      `${file} is outside the allowed folders, and the person has not answered yet. Make the same call again to keep waiting.`,
    );
  }
}
