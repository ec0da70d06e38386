import { PillionError } from '#shared/protocol/errors';
import type { Client } from '../../clients/client';

async function unbuilt(): Promise<string> {
  throw new PillionError('unsupported', 'This tool is not built yet.');
}

export const extraHandlers = {
  diagnostics: unbuilt,
  evaluate: unbuilt,
  network: unbuilt,
  storage: unbuilt,
  emulate: unbuilt,
  pdf: unbuilt,
  audit: unbuilt,
  inject: unbuilt,
};

export function startExtras(): void {}

export async function reloadServedTabs(_client: Client, _origin: string): Promise<void> {}
