// The wording of what can go wrong with a field. It never repeats the value that was asked for.
import { PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import { matchOption, nearestLabels, type Option } from '#shared/values/options';
import { isSensitive } from '../dom/sensitive';
import { isTextBox } from '../dom/field-kinds';
import { findAll } from './elements';
import type { Written } from './widget';

const LONGEST_VALUE = 120;
const LONGEST_LABEL = 60;
const MOST_LISTED = 8;

export function shown(field: Element, value: string): string {
  if (!value) return 'nothing';
  return [field, ...findAll(field, 'input')].some(isSensitive) ? '•••' : `"${quote(value, LONGEST_VALUE)}"`;
}

export function listed(labels: string[]): string {
  const names = labels.slice(0, MOST_LISTED).map((label) => `"${quote(label, LONGEST_LABEL)}"`);
  return [...names, ...(labels.length > MOST_LISTED ? [`${labels.length - MOST_LISTED} more`] : [])].join(', ');
}

/** `hasEffect`: the page sent something meanwhile, and would send it again. */
export function rejected(
  field: Element,
  value: string,
  { loss, waiting, hasEffect }: Pick<Written, 'loss' | 'waiting'> & { hasEffect?: boolean } = {},
): PillionError {
  const isFull = isTextBox(field) && field.maxLength >= 0 && field.value.length >= field.maxLength;
  let advice = waiting?.why ?? 'See what the page says, or give it in the form that the page asks for.';
  if (isFull) advice = `It takes up to ${field.maxLength} characters.`;
  if (hasEffect) advice = 'The page has already sent something for it, so look before setting it again.';
  const harm = loss ? `Mind: ${loss}. ` : '';
  return new PillionError('rejected', `${harm}The value did not hold: the field has ${shown(field, value)}. ${advice}`);
}

export function missingOption(wanted: string, labels: Iterable<string>): PillionError {
  const near = nearestLabels(wanted, labels);
  const advice = near.length > 0 ? `Nearest: ${listed(near)}.` : 'It offered none; click it to see what it shows.';
  return new PillionError('not_found', `The field has no such option, and keeps its value. ${advice}`);
}

export function readOnly(): PillionError {
  return new PillionError('disabled', 'The field is read-only. Nothing was changed. Look for what makes it editable.');
}

/** The one option that `wanted` names. */
export function theOption<T extends Option & { disabled: boolean }>(wanted: string, options: T[]): T {
  const { found } = matchOption(wanted, options);
  const usable = found.filter(({ disabled }) => !disabled);
  const [option, other] = usable;
  if (option && !other) return option;
  if (option) {
    const twins = option.label === other?.label;
    const names = usable.map(({ label, aliases }) => (twins && aliases?.[0]) || label);
    throw new PillionError(
      'ambiguous',
      `Several options match: ${listed(names)}. The field keeps its value. Give one of these.`,
    );
  }
  if (found.length > 0) throw new PillionError('disabled', 'That option is disabled. The field keeps its value.');
  throw missingOption(
    wanted,
    options.filter(({ disabled }) => !disabled).map(({ label }) => label),
  );
}
