import type { Wanted } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import type { Verdict } from '#shared/values/compare';
import type { Driver } from '../act/driver';

/** One field to set. */
export interface Job<Field extends Element = Element> {
  /** Follows the field when the page renders it anew. */
  readonly field: Field;
  readonly wanted: Wanted;
  readonly driver: Driver;
  /** How long to wait for something that an earlier field may still be loading. */
  readonly patienceMs: number;
}

export interface Written {
  /** Whether the field holds the value now. Asked at once, and again when the page has settled. */
  judge(): Verdict;
  note?: string;
}

/** One kind of field, known by how it behaves. `matches` vouches for the type that the other two get. */
export interface Widget<Field extends Element = Element> {
  matches(field: Element, wanted: Wanted): boolean;
  /** What the field shows, for messages. */
  read(field: Field): string;
  write(job: Job<Field>): Promise<Written>;
}

/** How long a page gets to answer a click or a key, before another way is tried. */
export const REACTION_MS = 400;

export function oneValue({ value, values = [] }: Wanted): string {
  if (values.length > 1)
    throw new PillionError('bad_args', 'This field takes one value, not several. Nothing was changed.');
  return value ?? values[0] ?? '';
}

export function allValues({ value, values }: Wanted): string[] {
  return [...new Set(values ?? [value ?? ''])].filter((entry) => entry.trim());
}

export function heldIf(holds: boolean): Verdict {
  return holds ? 'same' : 'lost';
}
