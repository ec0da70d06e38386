import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { RootsListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from '#shared/zod';

const ANSWER_MS = 3000;

/** The SDK's own schema refuses the whole list for one root that is not a file URL. */
const anyRoots = z.object({ roots: z.array(z.object({ uri: z.string() }).catch({ uri: '' })) });

/** Cursor sends bare paths. A root on another machine names no folder here. */
function folderOf(uri: string): string[] {
  if (path.isAbsolute(uri)) return [uri];
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}

/** Gives a function for the client's root folders, which asks only when a file is first needed. */
export function clientRoots(server: Server): () => Promise<string[]> {
  let known: string[] | undefined;
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
    known = undefined;
  });
  return async () => {
    if (known || !server.getClientCapabilities()?.roots) return known ?? [];
    try {
      const { roots } = await server.request({ method: 'roots/list' }, anyRoots, { timeout: ANSWER_MS });
      known = roots.flatMap(({ uri }) => folderOf(uri));
    } catch {
      // A client that offers roots but cannot name them allows no folder.
      known = [];
    }
    return known;
  };
}
