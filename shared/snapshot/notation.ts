// How controls and page text are written, so that nothing from a page can pass for Pillion's own words.
import { MASK, maskPasswordsIn } from '../policy/mask';
import { mark, withoutMarks } from './marks';
import type { Control } from './tree';

/** `brief` shortens long names, values and option lists; `whole` keeps all but the longest option lists. */
export type Length = 'brief' | 'whole';

export const LIMITS = {
  brief: { name: 90, value: 160, options: 7 },
  whole: { name: 300, value: 600, options: 12 },
};
const MAX_OPTION_LENGTH = 40;

export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text
    .slice(0, maxLength - 1)
    .replace(/[\uD800-\uDBFF]$/, '')
    .trimEnd()}…`;
}

/** Page text for use inside brackets or a sentence: on one line, escaped, and free of marks. */
export function quote(pageText: string, maxLength = 200): string {
  const line = withoutMarks(pageText)
    .replace(/[\s\u0085]+/g, ' ')
    .trim();
  return escapeInBrackets(shorten(line, maxLength));
}

function escapeInBrackets(text: string): string {
  return text.replace(/[\]\\]|\[(?=e\d)/g, '\\$&');
}

export function quoteAddress(url: string, maxLength = 200): string {
  return quote(maskPasswordsIn(url), maxLength);
}

/** Page text for use between controls. Code keeps its spacing, but nothing that a reader could take for a new line. */
export function escapeProse(pageText: string): string {
  return withoutMarks(pageText)
    .replace(/[\n\r\v\f\u0085\u2028\u2029]/g, ' ')
    .replace(/\[(?=e\d)/g, '\\[');
}

/** A value keeps its spaces and tabs, so that it can be written back. */
export function renderValue(value: string, maxLength: number): string {
  if (value === MASK) return MASK;
  const shown = escapeInBrackets(shorten(withoutMarks(value), maxLength)).replace(
    /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g,
    '⏎',
  );
  return `"${shown}"${value.length > maxLength ? ` (${value.length} characters)` : ''}`;
}

function renderOptions(options: string[], maxCount: number): string {
  const listed = options.length <= maxCount && options.every((option) => option.length <= MAX_OPTION_LENGTH);
  if (!listed || options.length === 0) return `(${options.length} options)`;
  return `(${options
    .filter(Boolean)
    .map((option) => quote(option))
    .join(' | ')})`;
}

export function renderControl({ id, role, name, flags, value, options }: Control, length: Length): string {
  const limits = LIMITS[length];
  let label = quote(name, limits.name);
  const plainLink = role === 'link' && !flags && label !== '' && !/^[a-z][a-z -]*:/.test(label);
  if (plainLink) return `[${mark(id)} ${label}]`;
  if (value) label += ` = ${renderValue(value, limits.value)}`;
  if (options) label += ` ${renderOptions(options, limits.options)}`;
  return `[${mark(id)} ${flags ? `${role} ${flags.join(' ')}` : role}:${label && ' '}${label.trimStart()}]`;
}
