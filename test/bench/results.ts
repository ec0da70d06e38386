import { CONTENDER_NAMES, type ContenderId } from './contenders/contender';
import type { Row } from './scenarios/scenario';

/** The figures of each trial that passed, and what went wrong in the others. */
export interface Tally {
  samples: Record<string, number>[];
  failures: string[];
}

export interface Result extends Row {
  /** A contender with one wrong outcome has no figure. */
  cells: Partial<Record<ContenderId, number | 'failed'>>;
  /** The bar, and how Pillion stands against it. */
  verdict: string;
}

export function formatFigure(value: number | 'failed' | undefined): string {
  return typeof value === 'number' ? Math.round(value).toLocaleString('en') : (value ?? '');
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export function summarise(rows: Record<string, Row>, tallies: Map<ContenderId, Tally>): Result[] {
  const cellsOf = (key: string): Result['cells'] =>
    Object.fromEntries(
      [...tallies].map(([id, { samples, failures }]) => [
        id,
        failures.length > 0 ? 'failed' : median(samples.map((sample) => sample[key] ?? Number.NaN)),
      ]),
    );

  function verdict({ bar }: Row, cells: Result['cells']): string {
    const own = cells.pillion;
    if (!bar || typeof own !== 'number') return '';
    const word = (met: boolean) => (met ? 'met' : '**missed**');
    if ('atMost' in bar && bar.timesRow) {
      const digits = Number.isInteger(bar.atMost) ? 1 : 2;
      const ratio = Math.ceil((own / Number(cellsOf(bar.timesRow).pillion)) * 10 ** digits) / 10 ** digits;
      return `at most ${bar.atMost}× the row above: ${word(ratio <= bar.atMost)}, ${ratio.toFixed(digits)}×`;
    }
    if ('atMost' in bar) return `at most ${formatFigure(bar.atMost)}: ${word(own <= bar.atMost)}`;

    const others = 'row' in bar ? [cellsOf(bar.row).pillion] : bar.rivals.map((id) => cells[id]);
    if (!others.every((value) => typeof value === 'number')) return '';
    const ratio = Math.floor((Math.min(...others) / own) * 10) / 10;
    const [rival, ...more] = 'row' in bar ? [] : bar.rivals;
    const against = !rival ? 'the row above' : more.length > 0 ? 'the better peer' : CONTENDER_NAMES[rival];
    return `${bar.times}× ${against}: ${word(ratio >= bar.times)}, ${ratio.toFixed(1)}×`;
  }

  return Object.entries(rows).map(([key, row]) => ({
    ...row,
    cells: cellsOf(key),
    verdict: verdict(row, cellsOf(key)),
  }));
}

export function markdownTable(results: Result[]): string {
  const ids = Object.keys(CONTENDER_NAMES) as ContenderId[];
  const lines = [
    ['Work', 'Unit', ...Object.values(CONTENDER_NAMES), 'Target'],
    ['---', '---', ...ids.map(() => '--:'), '---'],
    ...results.map(({ label, unit, cells, verdict }) => [
      label,
      unit,
      ...ids.map((id) => formatFigure(cells[id])),
      verdict,
    ]),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
