import { z } from '../zod';
import { defineTool } from './contract';

const tab = z.string().optional();
const allowSubmit = z.boolean().optional();
const detail = z.enum(['minimal', 'summary']).optional();

const field = z.strictObject({
  target: z.string(),
  in: z.string().optional(),
  value: z.string().optional(),
  markdown: z.string().optional(),
  values: z.array(z.string()).optional(),
  files: z.array(z.string()).optional(),
});

export const step = z.strictObject({
  action: z.enum([
    'click',
    'double_click',
    'right_click',
    'hover',
    'set',
    'replace',
    'select',
    'paste',
    'type',
    'press',
    'scroll',
    'drag',
    'wait',
    'wait_gone',
    'accept',
    'dismiss',
    'navigate',
    'read',
  ]),
  ...field.partial().shape,
  find: z.string().optional(),
  to: z.string().optional(),
  timeout: z.number().nonnegative().optional(),
  allowSubmit,
});
export type Step = z.infer<typeof step>;

export const fill = defineTool({
  name: 'fill',
  description:
    'Set fields of any kind and read them back: text, checkbox (true/false), select or combobox (option label), date (ISO), tags (values), upload (files: paths), rich editor (markdown). submit: a button to click after.',
  input: z.strictObject({ fields: z.array(field), submit: z.string().optional(), allowSubmit, detail, tab }),
  effect: 'changes',
  profile: 'core',
});

export const act = defineTool({
  name: 'act',
  description:
    'Run steps in order; returns what was sent and changed. target: ref, label or text, "button: Save", cell=ROW | COLUMN, css=… or xy=x,y. in: text of its row or form. set: as fill. replace: find → value, keeping the rest. value: keys for press (Mod+a), URL for navigate, tab-separated rows for paste. timeout: ms. read: shows target. accept/dismiss: native dialogs. rows: a CSV/XLSX path; runs the steps for each row, filling in {{Column}}. Steps that send, save or delete are held without allowSubmit; set it only if the person wants that. resume: go on after held.',
  input: z.strictObject({
    steps: z.array(step).optional(),
    resume: z.boolean().optional(),
    rows: z.string().optional(),
    again: z.boolean().optional(),
    allowSubmit,
    detail,
    tab,
  }),
  effect: 'changes',
  profile: 'core',
});

export const tabs = defineTool({
  name: 'tabs',
  description: "List, open (shows only titles), use (the person's too) or close tabs.",
  input: z.strictObject({
    action: z.enum(['list', 'open', 'use', 'close']).optional(),
    urls: z.array(z.string()).optional(),
    tab,
  }),
  effect: 'changes',
  profile: 'browse',
});
