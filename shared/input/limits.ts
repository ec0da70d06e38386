// The sizes past which a call is refused at once, before any of it crosses to the browser.
import { PillionError } from '../protocol/errors';

const LIMITS = {
  /** Characters of one value, and of all that a call gives. */
  value: 2_000_000,
  call: 6_000_000,
  typed: 5000,
  target: 10_000,
  address: 100_000,
  steps: 1000,
  fields: 5000,
};

type Given = Record<string, unknown>;

const grouped = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
const listOf = (given: unknown): unknown[] => (Array.isArray(given) ? given : [given]);

function check(what: string, size: number, unit: string, limit: number, advice: string): void {
  if (size <= limit) return;
  throw new PillionError(
    'too_large',
    `${what} has ${grouped(size)} ${unit}, and the limit is ${grouped(limit)}. Nothing was done. ${advice}`,
  );
}

/** Gives the length of all the texts. */
function checkTexts(what: string, texts: unknown[], limit: number, advice: string): number {
  const lengths = texts.flatMap(listOf).map((text) => (typeof text === 'string' ? text.length : 0));
  for (const length of lengths) check(what, length, 'characters', limit, advice);
  return lengths.reduce((sum, length) => sum + length, 0);
}

function checkPart(part: Given): number {
  const { action, value } = part;
  const address = action === 'navigate' ? value : undefined;
  checkTexts('An address', [part.url, part.urls, address], LIMITS.address, 'Give a shorter one.');
  if (action === 'type' || action === 'press')
    checkTexts(`The value of ${action}`, [value], LIMITS.typed, 'Enter long text with set or paste.');
  const targets = [part.target, part.in, part.to, part.submit, part.scope];
  return (
    checkTexts('A target', targets, LIMITS.target, 'Give a ref, or a few words of it.') +
    checkTexts(
      'A value',
      [value, part.markdown, part.find, part.values],
      LIMITS.value,
      'Upload it as a file, with files.',
    )
  );
}

export function checkSizes(args: Given): void {
  const parts = (['steps', 'fields'] as const).flatMap((name) => {
    const list = Array.isArray(args[name]) ? (args[name] as Given[]) : [];
    check('The batch', list.length, name, LIMITS[name], 'Split it over several calls.');
    return list;
  });
  const size = [args, ...parts].reduce((sum, part) => sum + checkPart(part), 0);
  check('The call', size, 'characters', LIMITS.call, 'Split it over several calls.');
}
