import type { Stage } from '../../support/stage';
import type { Contender, ContenderId } from '../contenders/contender';

export interface Row {
  label: string;
  unit: 'ms' | 'tokens' | 'calls' | 'MiB' | 'KiB';
  /** What Pillion's figure may be at most: an amount, a multiple of another of its rows, or a share of that or of its rivals' best. */
  bar?:
    | { atMost: number; timesRow?: string }
    | { times: number; rivals: ContenderId[] }
    | { times: number; row: string };
}

/** One measurement, with a figure for each row. It throws if the outcome was not the right one. */
export type Trial = (contender: Contender) => Promise<Record<string, number>>;

export interface Scenario {
  rows: Record<string, Row>;
  /** Set where the peers have no tool for the job. */
  pillionOnly?: boolean;
  /** For work that is slow, or gives the same figure every time. It gets no warm-up run. */
  maxRuns?: number;
  /** The trials of one run. */
  prepare(stage: Stage, corpus: string[]): Promise<Trial[]>;
}

export const PEERS: ContenderId[] = ['playwright', 'devtools'];

export function expectIn(text: string, ...parts: string[]): void {
  const missing = parts.find((part) => !text.includes(part));
  if (missing !== undefined) throw new Error(`"${missing}" is not in: ${text.slice(0, 300)}`);
}
