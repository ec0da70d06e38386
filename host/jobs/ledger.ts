// Which rows have been sent. Each has a file named by a hash, so no value is stored, and making the file claims the
// row against every other process.
import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { isPassive } from '#shared/jobs/template';
import { messageOf, PillionError } from '#shared/protocol/errors';
import { squash } from '#shared/targets/fit';
import { parseTarget } from '#shared/targets/parse';
import type { Step } from '#shared/tools/acting';
import { z } from '#shared/zod';
import { makePrivateFolder, pillionHome, writeJson } from '../ipc/home';

const REMEMBERED_MS = 24 * 60 * 60_000;

/** `sending` stays when the process dies before it hears the site's answer. */
const entry = z.object({ version: z.literal(1), state: z.enum(['sending', 'done']) });
type LedgerState = z.infer<typeof entry>['state'];

/** `button: Save`, `text=Save` and `save` are one target. */
function wordsOf(written: string | undefined): string | undefined {
  const target = written === undefined ? undefined : parseTarget(written);
  return target?.kind === 'text' ? squash(target.text) : written;
}

/**
 * Waits and time-outs are left out, so that mending them sends nothing again. `twin` counts earlier rows of the file
 * that fill the steps alike and differ in another column.
 */
export function rowKey(site: string, steps: Step[], twin: number): string {
  const effects = steps
    .filter((step) => !isPassive(step))
    .map(({ action, target, in: within, to, value, markdown, find, values, files }) => {
      const text = action === 'navigate' && URL.canParse(value ?? '') ? new URL(value ?? '').href : value;
      return [action, ...[target, within, to].map(wordsOf), text?.trim(), markdown, find, values, files];
    });
  return createHash('sha256')
    .update(JSON.stringify([site, effects, twin]))
    .digest('hex')
    .slice(0, 32);
}

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

export class Ledger {
  readonly #folder: string;

  private constructor(folder: string) {
    this.#folder = folder;
  }

  /** Forgets the rows of more than a day ago. */
  static async open(folder = path.join(pillionHome(), 'ledger')): Promise<Ledger> {
    for (const name of await fs.readdir(makePrivateFolder(folder))) {
      const file = path.join(folder, name);
      const stats = await fs.stat(file).catch(() => undefined);
      if (stats && Date.now() - stats.mtimeMs > REMEMBERED_MS) await fs.rm(file, { force: true });
    }
    return new Ledger(folder);
  }

  /** An entry that is cut short, or from a newer release, still says that its row may have gone. */
  async stateOf(key: string): Promise<LedgerState | undefined> {
    try {
      return entry.parse(JSON.parse(await fs.readFile(this.#fileOf(key), 'utf8'))).state;
    } catch (error) {
      return codeOf(error) === 'ENOENT' ? undefined : 'sending';
    }
  }

  /** Returns once the claim would outlast a power cut. Gives false if the row has an entry already. */
  async claim(key: string): Promise<boolean> {
    try {
      const handle = await fs.open(this.#fileOf(key), 'wx', 0o600);
      try {
        await handle.writeFile(JSON.stringify({ version: 1, state: 'sending' }));
        await handle.sync();
      } finally {
        await handle.close();
      }
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      throw new PillionError(
        'not_allowed',
        `The row was not sent, because it could not be recorded first (${messageOf(error)}).`,
      );
    }
  }

  record(key: string, state: LedgerState): void {
    writeJson(this.#fileOf(key), { version: 1, state });
  }

  /** The row did not arrive, and may be sent another time. */
  async release(key: string): Promise<void> {
    await fs.rm(this.#fileOf(key), { force: true });
  }

  #fileOf(key: string): string {
    return path.join(this.#folder, `${key}.json`);
  }
}
