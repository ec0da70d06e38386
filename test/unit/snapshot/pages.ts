// Builders and generators of captured pages.
import fc from 'fast-check';
import { replaceMarks } from '#shared/snapshot/marks';
import { entriesOf } from '#shared/snapshot/entries';
import type { Block, Control, Line, Part, Region } from '#shared/snapshot/tree';

let serial = 0;
const nextId = () => `1:0:doc:${++serial}`;

export const control = (role: string, name: string, rest: Partial<Control> = {}): Control => ({
  id: nextId(),
  role,
  name,
  ...rest,
});
export const link = (name: string) => control('link', name);
export const line = (parts: Part | Part[], rest: Partial<Line> = {}): Line => ({
  parts: [parts].flat(),
  anchor: ++serial,
  ...rest,
});
export const heading = (text: string, level = 1) => line(text, { kind: 'heading', level });
export const region = (role: string, children: Block[], rest: Partial<Region> = {}): Region => ({
  id: nextId(),
  role,
  children,
  ...rest,
});
export const page = (...children: Block[]) => entriesOf(region('page', children));
export const times = <Made>(count: number, make: (n: number) => Made) =>
  Array.from({ length: count }, (_, index) => make(index + 1));
export const prose = (count: number) =>
  times(count, (n) => line(`Paragraph ${n} goes on about nothing much, and at some length.`));

/** As the agent gets it. */
export function withRefs(lines: string[]): string {
  const refs = new Map<string, number>();
  return replaceMarks(lines.join('\n'), (node) => `e${refs.get(node) ?? refs.set(node, refs.size + 1).size}`);
}

const PIECES = [
  'word ',
  'Übung ',
  '森',
  '🦉',
  'ሰላም ',
  'مرحبا ',
  '[',
  ']',
  '\\',
  '[e1 ',
  '\u0001',
  '\u0002',
  'more: cursor=x ',
  'error held: ',
  '12 ',
];
export const anyText = fc
  .tuple(fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 10 }), fc.constantFrom(1, 1, 1, 5, 60))
  .map(([pieces, count]) => pieces.join('').repeat(count).trim());

const anyControl = fc
  .tuple(fc.constantFrom('link', 'button', 'textbox', 'checkbox'), anyText, fc.option(anyText, { nil: undefined }))
  .map(([role, name, value]) => control(role, name, role === 'textbox' ? { value } : {}));

const anyLine = fc
  .tuple(
    fc.array(fc.oneof(anyText, anyControl), { minLength: 1, maxLength: 4 }),
    fc.constantFrom<Line['kind']>(undefined, undefined, 'heading', 'item', 'row', 'alert'),
    fc.boolean(),
  )
  .map(([parts, kind, inView]) => line(parts, { kind, inView: inView || undefined }));

const anyRegion = fc
  .tuple(
    fc.constantFrom('nav', 'main', 'form', 'dialog', 'list', 'table'),
    fc.array(anyLine, { minLength: 1, maxLength: 14, size: 'max' }),
  )
  .map(([role, lines]) =>
    region(
      role,
      role === 'list' || role === 'table' ? lines.map((each, index) => ({ ...each, item: index + 1 })) : lines,
    ),
  );

export const anyBlocks = fc.array(fc.oneof(anyLine, anyRegion), { minLength: 1, maxLength: 8 });
export const RUNS = { seed: 7, numRuns: 60 };
