// What a flow is made from: the steps that a client or the person took in a tab.
import { step } from '../tools/acting';
import { z } from '../zod';
import { defineOperation } from './operation';

export const takenStep = z.object({
  /** With targets that outlast the page. */
  step,
  /** The name of its field. */
  label: z.string().optional(),
  /** Its value was a password or the like, or a file that only the person knows, and has been left out. */
  isWithheld: z.boolean().optional(),
  /** No name or context tells its target from another element. */
  isAmbiguous: z.boolean().optional(),
});
export type TakenStep = z.infer<typeof takenStep>;

const takenCall = z.object({
  tool: z.enum(['navigate', 'act']),
  /** Where the tab was before it. */
  fromUrl: z.string().optional(),
  /** Those that worked. */
  steps: z.array(takenStep),
  /** The placeholders in its steps, if it was a job. */
  columns: z.array(z.string()).optional(),
});
export type TakenCall = z.infer<typeof takenCall>;

export const readTrail = defineOperation({
  name: 'read-trail',
  tool: 'flow',
  input: z.object({ tab: z.string().optional() }),
  output: z.array(takenCall),
  isBookkeeping: true,
});
