// A request in a line or two, for the notification and the side panel.
import type { Prompt } from '#messages/prompts';
import { hostOf } from '#shared/policy/hosts';
import { counted } from '#shared/text/counted';

/** Follows the agent's name. It holds neither values nor the agent's words. */
export function headlineOf(prompt: Prompt): string {
  if (prompt.kind === 'question') return 'asks for your help';
  if (prompt.kind === 'file') return `asks to ${prompt.use} a file`;
  const site = hostOf(prompt.url) ?? 'a page';
  switch (prompt.kind) {
    case 'approval':
      return `asks to act on ${site}`;
    case 'carry':
      return `asks to carry text to ${site}`;
    case 'new-site':
      return `asks to open ${site}`;
    case 'job':
      return `asks to enter ${counted(prompt.rows.length, 'row')} on ${site}`;
  }
}

export function detailOf(prompt: Prompt): string {
  switch (prompt.kind) {
    case 'approval':
      return prompt.action;
    case 'carry':
      return prompt.text;
    case 'new-site':
      return prompt.url;
    case 'job':
      return prompt.source ?? prompt.steps.at(-1) ?? '';
    case 'file':
      return prompt.path;
    case 'question':
      return prompt.message;
  }
}
