// A step as a sentence, for a person who does not know the tools.

/** A step of `act` or of a flow. A value that is left out is not spoken of. */
export interface PlainStep {
  action: string;
  target?: string;
  in?: string;
  to?: string;
  value?: string;
  values?: string[];
  files?: string[];
}

const quoted = (text: string) => `“${text}”`;
const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function named(target: string): string {
  if (/^e\d+$/.test(target)) return 'an element';
  if (target.startsWith('css=')) return `the element ${quoted(target.slice(4))}`;
  if (target.startsWith('xy=')) return `the point ${target.slice(3)}`;
  return quoted(target.replace(/^(text=|exact=|[a-z]+: )/, ''));
}

function sentence({ action, target, to, value, values, files }: PlainStep): string {
  const subject = target ? named(target) : '';
  const at = (preposition: string) => (subject ? ` ${preposition} ${subject}` : '');
  switch (action) {
    case 'set': {
      if (files) return `Attach ${files.map(quoted).join(', ')}${at('to')}`;
      const wanted = values ?? (value === undefined ? undefined : [value]);
      return wanted ? `Set ${subject} to ${wanted.map(quoted).join(', ') || 'nothing'}` : `Set ${subject}`;
    }
    case 'type':
    case 'paste': {
      const text = value === undefined ? 'text' : quoted(value.replace(/\n$/, ''));
      const enter = action === 'type' && value?.endsWith('\n') ? ' and press Enter' : '';
      return `${capitalized(action)} ${text}${at('into')}${enter}`;
    }
    case 'replace':
      return `Replace text${at('in')}${value === undefined ? '' : ` with ${quoted(value)}`}`;
    case 'select':
      return `Select text${at('in')}`;
    case 'press':
      return `Press ${value ?? 'a key'}${at('in')}`;
    case 'drag':
      return `Drag ${subject} to ${named(to ?? '')}`;
    case 'navigate':
      return value === 'back' || value === 'forward'
        ? `Go ${value}`
        : value === 'reload'
          ? 'Reload the page'
          : `Open ${value ?? 'a page'}`;
    case 'scroll':
      return value ? `Scroll ${value}${at('in')}` : `Scroll${at('to')}`;
    case 'wait':
      return value ? `Wait for ${quoted(value)} in the address` : `Wait${at('for')}`;
    case 'wait_gone':
      return `Wait until ${subject} is gone`;
    case 'accept':
    case 'dismiss':
      return `${capitalized(action)} the page’s dialog${value ? ` with ${quoted(value)}` : ''}`;
    default:
      return [capitalized(action.replace('_', '-')), subject, value && `(${value})`].filter(Boolean).join(' ');
  }
}

export function stepInWords(step: PlainStep): string {
  return step.in ? `${sentence(step)} in ${named(step.in)}` : sentence(step);
}
