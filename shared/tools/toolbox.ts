import { z } from '../zod';
import { defineTool } from './contract';

export const toolbox = defineTool({
  name: 'toolbox',
  description:
    'More tools: ask_user (sign-in, captcha), diagnostics, pdf… No arguments lists them; tool shows one; tool and args (JSON) runs it.',
  input: z.strictObject({
    tool: z.string().optional(),
    args: z.string().optional(),
    enable: z.string().optional(),
    disable: z.string().optional(),
  }),
  effect: 'changes',
  profile: 'core',
});
