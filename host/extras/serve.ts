import { PillionError } from '#shared/protocol/errors';
import type { ArgsOf } from '#shared/tools/contract';
import type { serve } from '#shared/tools/extras';

export interface ServeOptions {
  /** The real path of an existing file or folder inside the allowed folders. Throws otherwise. */
  confine(path: string): Promise<string>;
  /** Tells the browser that files served at `origin` changed. */
  changed(origin: string): void;
}

export class FolderServers {
  constructor(readonly options: ServeOptions) {}

  async handle(_args: ArgsOf<typeof serve>): Promise<string> {
    throw new PillionError('unsupported', 'This tool is not built yet.');
  }

  close(): void {}
}
