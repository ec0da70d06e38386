import { z } from '../zod';
import { defineTool } from './contract';

export const collect = defineTool({
  name: 'collect',
  description:
    "Get all rows of a table, grid or list; it pages and scrolls. details: labels to read from each row's page. saveTo: .csv, .json or .xlsx.",
  input: z.strictObject({
    scope: z.string().optional(),
    next: z.string().optional(),
    limit: z.number().optional(),
    details: z.array(z.string()).optional(),
    saveTo: z.string().optional(),
    maxTokens: z.number().positive().optional(),
    cursor: z.string().optional(),
    tab: z.string().optional(),
  }),
  effect: 'changes',
  profile: 'browse',
});
