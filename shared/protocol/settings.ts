import { z } from '../zod';

export const GUARD_MODES = ['off', 'trust', 'ask', 'strict', 'read-only'] as const;
export type GuardMode = (typeof GUARD_MODES)[number];

const secret = z.object({ name: z.string(), value: z.string(), sites: z.array(z.string()) });
export type Secret = z.infer<typeof secret>;

/** The server's flags, as far as the extension needs them. They travel with every call. */
export const settingsSchema = z.object({
  guard: z.enum(GUARD_MODES),
  watch: z.enum(['follow', 'background']),
  allowHosts: z.array(z.string()),
  blockHosts: z.array(z.string()),
  allowEval: z.boolean(),
  secrets: z.array(secret),
});
export type Settings = z.infer<typeof settingsSchema>;
