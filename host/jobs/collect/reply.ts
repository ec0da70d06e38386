// What collect says. Cells are page text, so they only ever appear inside JSON strings.
import { counted } from '#shared/text/counted';
import { estimateTokens } from '#shared/text/tokens';
import type { Gathered } from './gather';

const COLUMN_TOKENS = 90;
const SAMPLE_TOKENS = 60;

/** A ref in a cell is escaped in a way that leaves the JSON true. */
export function jsonLine(cells: string[]): string {
  return JSON.stringify(cells)
    .replace(/\[(?=e\d+ )/g, '\\u005b')
    .replace(/[\u0085\u2028\u2029]/g, ' ');
}

function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  // Addresses differ at their ends.
  return (/^https?:/.test(text) ? `…${text.slice(-length)}` : `${text.slice(0, length)}…`).toWellFormed();
}

/** The cells cut shorter, and if need be the last ones counted, until the line fits. */
export function shortened(cells: string[], maxTokens: number): string {
  const fits = (line: string) => estimateTokens(line) <= maxTokens;
  let length = Math.min(3 * maxTokens, Math.max(...cells.map((cell) => cell.length)));
  const lineOf = (count: number) => {
    const line = jsonLine(cells.slice(0, count).map((cell) => cut(cell, length)));
    return count < cells.length ? `${line} and ${cells.length - count} more` : line;
  };
  while (length > 24 && !fits(lineOf(cells.length))) length = Math.max(24, Math.floor(length * 0.7));
  let count = Math.min(cells.length, maxTokens);
  while (count > 1 && !fits(lineOf(count))) count--;
  return lineOf(count);
}

export function headLines({ count, problem, notes }: Gathered): string[] {
  const state = problem ? `incomplete: ${problem.replace(/\s+/g, ' ').slice(0, 300)}` : 'complete';
  return [`collected ${count} rows · ${state}`, ...notes];
}

export function savedReply(gathered: Gathered, file: string): string {
  const { columns, samples } = gathered;
  const shown =
    columns.length > 0 ? [`${counted(columns.length, 'column')}: ${shortened(columns, COLUMN_TOKENS)}`] : [];
  return [
    ...headLines(gathered),
    `saved ${file}`,
    ...shown,
    ...samples.map((row) => shortened(row, SAMPLE_TOKENS)),
  ].join('\n');
}
