import { stat } from 'node:fs/promises';

const POLL_MS = 200;
const MAX_FILES = 2000;

async function versionOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : 'missing';
}

/**
 * Notices when a file differs from what the browser last got. It polls those files alone: `fs.watch` would walk all of
 * node_modules, and goes deaf when a build replaces its folder.
 */
export class ChangeWatcher {
  readonly #versions = new Map<string, string>();
  readonly #changed: () => void;
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(changed: () => void) {
    this.#changed = changed;
    this.#schedule(false);
  }

  /** The file need not exist: its arrival is a change too. */
  async watch(path: string): Promise<void> {
    const version = await versionOf(path);
    this.#versions.delete(path);
    this.#versions.set(path, version);
    const [oldest] = this.#versions.keys();
    if (this.#versions.size > MAX_FILES && oldest) this.#versions.delete(oldest);
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #schedule(pending: boolean): void {
    this.#timer = setTimeout(() => void this.#poll(pending), POLL_MS).unref();
  }

  /** Reports after one quiet round, so that a build which writes many files causes one reload. */
  async #poll(pending: boolean): Promise<void> {
    const differing = await Promise.all([...this.#versions].map(([path, known]) => this.#differs(path, known)));
    if (this.#stopped) return;
    const changing = differing.includes(true);
    if (pending && !changing) this.#changed();
    this.#schedule(changing);
  }

  async #differs(path: string, known: string): Promise<boolean> {
    const version = await versionOf(path);
    if (version === known) return false;
    this.#versions.set(path, version);
    return true;
  }
}
