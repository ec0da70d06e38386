import type { Wanted } from '#messages/fields';
import { PillionError } from '#shared/protocol/errors';
import type { Likeness } from '#shared/values/compare';
import type { FieldDriver } from './field-driver';

/** One field to set. */
export interface Job<Field extends Element = Element> {
  /** Follows the field when the page renders it anew. */
  readonly field: Field;
  readonly wanted: Wanted;
  readonly driver: FieldDriver;
  /** How long to wait for something that an earlier field may still be loading. */
  readonly patienceMs: number;
  /** Sets a part of the field, or the editor that it has opened, as whatever kind that is. */
  setInner(part: Element, wanted?: Wanted): Promise<Readable>;
}

export interface Written {
  /** Whether the field holds the value now. Asked at once, and again when the page has settled. */
  judge(): Likeness;
  /** What the field shows, where the widget's own `read` would not find that. */
  read?(): string;
  note?: string;
  /** What was dropped or overwritten beyond what was asked for. */
  loss?: string;
  /** The field cannot take the value until a later one of the call has been set. */
  waiting?: { why: string; retry(driver: FieldDriver): Promise<void> };
}

export type Readable = Written & Required<Pick<Written, 'read'>>;

/** One kind of field, known by how it behaves. `matches` vouches for the type that the other two get. */
export interface Widget<Field extends Element = Element> {
  matches(field: Element, wanted: Wanted): boolean;
  /** What the field shows, for messages. */
  read(field: Field): string;
  write(job: Job<Field>): Promise<Written>;
}

/** How long a page gets to answer a click or a key, before another way is tried. */
export const REACTION_MS = 400;

export const TAKEN_AND_EMPTIED = 'the page took the value and emptied the field';

export function oneValue({ value, markdown, values = [] }: Wanted): string {
  if (values.length > 1)
    throw new PillionError('bad_args', 'This field takes one value, not several. Nothing was changed.');
  return value ?? markdown ?? values[0] ?? '';
}

export function allValues({ value, values }: Wanted): string[] {
  return [...new Set(values ?? [value ?? ''])].filter((entry) => entry.trim());
}

export function heldIf(holds: boolean): Likeness {
  return holds ? 'same' : 'lost';
}
