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
    'Set many fields in one call and read them back: text, checkbox (true/false), radio group, any select or combobox (option label), date (ISO), slider, editor, tags (values), uploads (files: disk paths). Targets as in act. submit: a button to click after.',
  input: z.strictObject({ fields: z.array(field), submit: z.string().optional(), allowSubmit, detail, tab }),
  effect: 'changes',
  profile: 'core',
});

export const act = defineTool({
  name: 'act',
  description:
    'Run steps in order; returns what was sent and what changed, so no snapshot is needed after. target: ref (e12), label or text, "button: Save", css=… or xy=x,y. in: text of the row or form that holds it. value: text (set, type), keys (press: Control+a), direction (scroll), URL (navigate, wait). accept/dismiss answer native dialogs. rows: a CSV/XLSX path or JSON list; the steps run once per row, with {{Column}} filled in, and no row is sent twice. Steps that send, pay or delete are held unless allowSubmit; set it only if the person wants that.',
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
  description:
    "List tabs, open urls in parallel, use a tab (the person's too) or close one. Other tools take tab (t2); default: last used.",
  input: z.strictObject({
    action: z.enum(['list', 'open', 'use', 'close']).optional(),
    urls: z.array(z.string()).optional(),
    tab,
  }),
  effect: 'changes',
  profile: 'browse',
});
