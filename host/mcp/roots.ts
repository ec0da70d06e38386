import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { RootsListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';

const ANSWER_MS = 3000;

/** Gives a function for the client's root folders, which asks only when a file is first needed. */
export function clientRoots(server: Server): () => Promise<string[]> {
  let known: string[] | undefined;
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
    known = undefined;
  });
  return async () => {
    if (known || !server.getClientCapabilities()?.roots) return known ?? [];
    try {
      const { roots } = await server.listRoots(undefined, { timeout: ANSWER_MS });
      known = roots.map(({ uri }) => fileURLToPath(uri));
    } catch {
      // A client that offers roots but cannot name them allows no folder.
      known = [];
    }
    return known;
  };
}
