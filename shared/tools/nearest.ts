import { diffChars } from 'diff';

const LEAST_LIKENESS = 0.6;
const LONGEST_NAME = 40;

/** The share of two words' letters that they have in common, in order. */
function likeness(a: string, b: string): number {
  const common = diffChars(a, b, { ignoreCase: true }).filter((part) => !part.added && !part.removed);
  return (2 * common.reduce((sum, part) => sum + part.count, 0)) / (a.length + b.length);
}

/** What to say after a name that is not one of `names`. */
export function suggest(wrong: string, names: readonly string[]): string {
  const [best] = names
    .map((name) => ({ name, score: likeness(wrong.slice(0, LONGEST_NAME), name) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= LEAST_LIKENESS ? `Did you mean ${best.name}?` : `Use one of: ${names.join(', ')}.`;
}

/** A name that the caller gave, safe to repeat in one line. */
export function echo(name: string): string {
  return JSON.stringify(name.slice(0, LONGEST_NAME));
}
