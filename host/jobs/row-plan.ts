// A job's rows, checked against its steps before anything is done.
import path from 'node:path';
import { cellsOf, columnKey, type FilledStep, fillSteps, placeholdersOf } from '#shared/jobs/template';
import { messageOf, PillionError } from '#shared/protocol/errors';
import { quote } from '#shared/snapshot/notation';
import type { Step } from '#shared/tools/acting';
import { echo, suggest } from '#shared/tools/nearest';
import { readJsonTable, readTable } from '../documents/read-table';
import type { Table } from '../documents/tables/table';
import type { FileScope } from '../files/confine';
import { rowKey } from './ledger';

const MAX_ROWS = 10_000;
/** What a results file adds to its input. Such a file can be mended and given as `rows`. */
export const RESULT_COLUMNS = ['status', 'message'];

export interface RowSource extends Table {
  /** The file's name, or `rows` for a list given as text. */
  name: string;
}

export interface PlannedRow {
  number: number;
  /** As the file has them. */
  input: string[];
  /** One for each column that the steps use. */
  cells: string[];
  /** Names it in the ledger. */
  key: string;
  /** Why it cannot be run. */
  problem?: string | undefined;
  /** The number of an earlier row that is the same in every column. */
  sameAs?: number | undefined;
}

export async function readRows(files: FileScope, given: string): Promise<RowSource> {
  const isList = /^\s*(\[\s*[{\]["\d]|\{)/.test(given);
  const table = await (isList ? readJsonTable('rows', given) : readTable(files, given.trim()));
  const name = isList ? 'rows' : path.basename(given.trim());
  const { length } = table.rows;
  if (length === 0) throw new PillionError('bad_args', `${name} has no rows under its header. Nothing was done.`);
  if (length > MAX_ROWS) {
    throw new PillionError('too_large', `${name} has ${length} rows, and a job takes ${MAX_ROWS}. Split the file.`);
  }
  return { ...table, name };
}

/** The names of placeholders, each once, in the order of their first use. */
export function columnsUsedBy(steps: Step[]): string[] {
  const names = steps.flatMap(placeholdersOf);
  return names.filter((name, index) => names.findIndex((other) => columnKey(other) === columnKey(name)) === index);
}

/** Gives, for a row of the source, the cells of `names`. `constants` stand in for columns that it lacks. */
export function cellPicker(
  source: RowSource,
  names: string[],
  constants: ReadonlyMap<string, string>,
): (input: string[]) => string[] {
  const pickers = names.map((name) => {
    const index = source.columns.findIndex((column) => columnKey(column) === columnKey(name));
    const constant = constants.get(columnKey(name));
    if (index >= 0) return (input: string[]) => input[index] ?? '';
    if (constant !== undefined) return () => constant;
    const known = source.columns.slice(0, 40).map((column) => quote(column, 40));
    throw new PillionError(
      'bad_args',
      `${source.name} has no column ${echo(name)}. ${suggest(name, known)} Nothing was done.`,
    );
  });
  return (input) => pickers.map((pick) => pick(input));
}

export function planRows(
  source: RowSource,
  pick: (input: string[]) => string[],
  { site, steps, columns }: { site: string; steps: Step[]; columns: string[] },
): PlannedRow[] {
  const isInput = source.columns.map((name) => !RESULT_COLUMNS.includes(columnKey(name)));
  /** By the key of their steps, the rows that fill them alike: each whole row, with its number and its place. */
  const twins = new Map<string, Map<string, { number: number; place: number }>>();
  return source.rows.map(({ number, cells: input, problem }) => {
    const row = { number, input, cells: pick(input), key: '', problem };
    if (problem) return row;
    let filled: FilledStep[];
    try {
      filled = fillSteps(steps, cellsOf(columns, row.cells));
    } catch (error) {
      return { ...row, problem: messageOf(error) };
    }
    const effects = filled.map(({ step }) => step);
    const firstKey = rowKey(site, effects, 0);
    const alike = twins.get(firstKey) ?? new Map<string, { number: number; place: number }>();
    const whole = JSON.stringify(input.filter((_, index) => isInput[index]));
    const earlier = alike.get(whole);
    const place = earlier?.place ?? alike.size;
    twins.set(firstKey, alike.set(whole, earlier ?? { number, place }));
    return { ...row, key: place === 0 ? firstKey : rowKey(site, effects, place), sameAs: earlier?.number };
  });
}
