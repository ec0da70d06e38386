import { z } from '../zod';
import { defineTool } from './contract';

export const flow = defineTool({
  name: 'flow',
  description: 'Save what you just did (values: JSON naming those that vary); run it later in one call.',
  input: z.strictObject({
    action: z.enum(['save', 'run', 'list', 'show', 'forget']),
    name: z.string().optional(),
    last: z.int().min(1).optional(),
    values: z.string().optional(),
    rows: z.string().optional(),
    again: z.boolean().optional(),
    allowSubmit: z.boolean().optional(),
    tab: z.string().optional(),
  }),
  effect: 'changes',
  profile: 'browse',
});

export const job = defineTool({
  name: 'job',
  description: 'After a "running" reply.',
  input: z.strictObject({ action: z.enum(['wait', 'stop', 'list']).optional(), id: z.string().optional() }),
  effect: 'changes',
  profile: 'browse',
});
