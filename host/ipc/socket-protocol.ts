// What a relay says on its socket. A server sends its messages bare, and the relay passes them on unread.
import { browserProfileSchema, release } from '#shared/protocol/relay';
import { z } from '#shared/zod';

/** Comes first, and again when the profile is renamed. Like `release`, it keeps its shape in every version. */
const greeting = z.object({
  type: z.literal('greeting'),
  relay: release,
  extension: release,
  profile: browserProfileSchema,
});
export type Greeting = z.infer<typeof greeting>;

export const toServer = z.discriminatedUnion('type', [
  greeting,
  z.object({ type: z.literal('message'), message: z.unknown() }),
]);
export type ToServer = z.infer<typeof toServer>;

const MIB = 2 ** 20;

/** Room for the longest MCP request, or one piece of an upload. */
export const MAX_BYTES_TO_RELAY = 32 * MIB;

/** Room for a whole saved file in base64. */
export const MAX_BYTES_TO_SERVER = 256 * MIB;
