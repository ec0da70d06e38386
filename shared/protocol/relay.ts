// What the relay and the extension say on the native port. A peer is one server's connection to the relay.
import { z } from '../zod';
import { takenStep } from './flows';

export const browserProfileSchema = z.object({ id: z.string(), name: z.string() });
export type BrowserProfile = z.infer<typeof browserProfileSchema>;

/** Its shape never changes, so that any two releases can tell that they differ. */
export const release = z.object({ protocol: z.int(), version: z.string() });

export const toRelay = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello'), ...release.shape, profile: browserProfileSchema }),
  z.object({ type: z.literal('save-flow'), name: z.string(), steps: z.array(takenStep) }),
  z.object({ type: z.literal('to-peer'), peer: z.int(), message: z.unknown() }),
]);
export type ToRelay = z.infer<typeof toRelay>;

export const fromRelay = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready'), ...release.shape }),
  z.object({ type: z.literal('from-peer'), peer: z.int(), message: z.unknown() }),
  z.object({ type: z.literal('flow-saved'), problem: z.string().optional() }),
  z.object({ type: z.literal('peer-left'), peer: z.int() }),
]);
export type FromRelay = z.infer<typeof fromRelay>;
