import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import { PillionError } from '#shared/protocol/errors';
import type { ArgsOf } from '#shared/tools/contract';
import type { serve } from '#shared/tools/extras';
import { ChangeWatcher } from './change-watcher';
import { answerFromFolder, answerText } from './static-files';

export interface ServeOptions {
  /** The real path of an existing file or folder inside the allowed folders. Throws otherwise. */
  confine: (path: string) => Promise<string>;
  /** Tells the browser that files served at `origin` changed. */
  changed: (origin: string) => void;
}

interface Served {
  origin: string;
  close(): void;
}

/** One client's servers, one to a folder. */
export class FolderServers {
  readonly #options: ServeOptions;
  readonly #byRoot = new Map<string, Promise<Served>>();

  constructor(options: ServeOptions) {
    this.#options = options;
  }

  async handle({ path, stop }: ArgsOf<typeof serve>): Promise<string> {
    if (path === undefined) return stop ? this.#stop([...this.#byRoot.keys()]) : this.#list();
    const real = await this.#options.confine(path);
    const isFolder = (await stat(real)).isDirectory();
    const root = isFolder ? real : dirname(real);
    if (stop) return this.#stop([root]);

    const { origin } = await this.#open(root);
    const url = `${origin}/${isFolder ? '' : encodeURIComponent(basename(real))}`;
    return `serving ${root} at ${url}\nOpen it with navigate. Your tabs on it reload when a file that they use changes.`;
  }

  close(): void {
    void this.#stop([...this.#byRoot.keys()]);
  }

  #open(root: string): Promise<Served> {
    const served = this.#byRoot.get(root) ?? listen(root, this.#options);
    this.#byRoot.set(root, served);
    served.catch(() => this.#byRoot.delete(root));
    return served;
  }

  async #list(): Promise<string> {
    if (this.#byRoot.size === 0) throw new PillionError('bad_args', 'Nothing is being served. Give path: a folder.');
    const lines = [...this.#byRoot].map(async ([root, served]) => `serving ${root} at ${(await served).origin}/`);
    return (await Promise.all(lines)).join('\n');
  }

  async #stop(roots: string[]): Promise<string> {
    const running = roots.filter((root) => this.#byRoot.has(root));
    for (const root of running) {
      const served = this.#byRoot.get(root);
      this.#byRoot.delete(root);
      (await served)?.close();
    }
    return running.map((root) => `stopped serving ${root}`).join('\n') || 'nothing to stop';
  }
}

async function listen(root: string, { confine, changed }: ServeOptions): Promise<Served> {
  const server = createServer().listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const watcher = new ChangeWatcher(() => changed(origin));
  const folder = { root, confine, used: (path: string) => watcher.watch(path) };
  server.on('request', (request, response) => {
    answerFromFolder(folder, request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else answerText(response, 400, 'Bad request');
    });
  });
  return {
    origin,
    close() {
      watcher.stop();
      server.close();
      server.closeAllConnections();
    },
  };
}
