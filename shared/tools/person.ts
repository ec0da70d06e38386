import { z } from '../zod';
import { defineTool } from './contract';

export const askUser = defineTool({
  name: 'ask_user',
  description:
    'Show the person a message in the browser and wait while they sign in, pass a check or answer. point: they click an element, and you get its ref. After `pending`, the same call keeps waiting.',
  input: z.strictObject({
    message: z.string().min(1).max(1000),
    point: z.boolean().optional(),
    tab: z.string().optional(),
  }),
  effect: 'reads',
  profile: 'full',
});

export const journal = defineTool({
  name: 'journal',
  description:
    'List your notes and your last calls, with outcomes and token sizes. note: keep a finding that must outlive your context. forget: drop notes by number.',
  input: z.strictObject({
    note: z.string().min(1).optional(),
    forget: z.array(z.int()).optional(),
    last: z.int().min(0).max(100).optional(),
  }),
  effect: 'reads',
  profile: 'full',
});

export const personTools = [askUser, journal] as const;
