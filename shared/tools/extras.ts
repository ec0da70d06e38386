import { z } from '../zod';
import { defineTool } from './contract';

const text = z.string().optional();
const flag = z.boolean().optional();
const positive = z.number().positive().optional();
const tab = text;

export const diagnostics = defineTool({
  name: 'diagnostics',
  description:
    "Console lines and requests since the last look; errors only by default. history: earlier ones too. request (r7): one request's headers and body.",
  input: z.strictObject({
    level: z.enum(['error', 'warning', 'all']).optional(),
    type: z.enum(['console', 'network']).optional(),
    search: text,
    history: flag,
    request: text,
    maxTokens: positive,
    tab,
  }),
  effect: 'reads',
  profile: 'full',
});

export const evaluate = defineTool({
  name: 'evaluate',
  description:
    "Run JavaScript and return its value. With target, give a function: el => el.id. frame: an iframe's ref. Needs --allow-eval.",
  input: z.strictObject({
    expression: z.string(),
    target: text,
    frame: text,
    timeout: positive,
    maxTokens: positive,
    allowSubmit: flag,
    tab,
  }),
  effect: 'changes',
  profile: 'full',
});

export const network = defineTool({
  name: 'network',
  description:
    'Block, throttle or mock the tab\'s requests, go offline, or add headers. block: URL parts (* is a wildcard) or images, media, fonts. headers: "Name: value", sent to this origin only.',
  input: z.strictObject({
    block: z.array(z.string()).optional(),
    throttle: z.enum(['slow-3g', '3g', '4g', 'none']).optional(),
    offline: flag,
    headers: z.array(z.string()).optional(),
    mock: z
      .array(z.strictObject({ url: z.string(), status: z.number().optional(), body: text, contentType: text }))
      .optional(),
    reset: flag,
    tab,
  }),
  effect: 'changes',
  profile: 'full',
});

export const storage = defineTool({
  name: 'storage',
  description:
    "List, set or clear this site's cookies and web storage. Values need --allow-eval; clear needs allowSubmit.",
  input: z.strictObject({
    action: z.enum(['list', 'set', 'clear']).optional(),
    type: z.enum(['cookies', 'local', 'session']).optional(),
    key: text,
    value: text,
    allowSubmit: flag,
    tab,
  }),
  effect: 'changes',
  profile: 'full',
});

export const emulate = defineTool({
  name: 'emulate',
  description: 'Emulate a device (iPhone, Pixel, iPad, desktop…), viewport, preferences or place in this tab.',
  input: z.strictObject({
    device: text,
    width: positive,
    height: positive,
    colorScheme: z.enum(['light', 'dark']).optional(),
    reducedMotion: flag,
    locale: text,
    timezone: text,
    latitude: z.number().optional(),
    longitude: z.number().optional(),
    reset: flag,
    tab,
  }),
  effect: 'changes',
  profile: 'full',
});

export const pdf = defineTool({
  name: 'pdf',
  description: 'Save the page as a PDF.',
  input: z.strictObject({
    saveTo: text,
    format: z.enum(['A4', 'A3', 'Letter', 'Legal']).optional(),
    landscape: flag,
    tab,
  }),
  effect: 'reads',
  profile: 'full',
});

export const audit = defineTool({
  name: 'audit',
  description: 'Check accessibility (with contrast), web vitals, SEO and same-site links. Default: all.',
  input: z.strictObject({
    checks: z.array(z.enum(['accessibility', 'performance', 'seo', 'links'])).optional(),
    maxTokens: positive,
    tab,
  }),
  effect: 'reads',
  profile: 'full',
});

export const inject = defineTool({
  name: 'inject',
  description: 'Add CSS or a script to the page. persist: on each load of this origin too. Needs --allow-eval.',
  input: z.strictObject({ css: text, script: text, persist: flag, reset: flag, allowSubmit: flag, tab }),
  effect: 'changes',
  profile: 'full',
});

export const serve = defineTool({
  name: 'serve',
  description: 'Serve a local folder and return its URL. Tabs on it reload when a file changes.',
  input: z.strictObject({ path: text, stop: flag }),
  effect: 'changes',
  profile: 'full',
});

export const extraTools = [diagnostics, evaluate, network, storage, emulate, pdf, audit, inject, serve] as const;
