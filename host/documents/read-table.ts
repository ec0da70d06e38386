import { PillionError } from '#shared/protocol/errors';
import type { FileScope } from '../files/confine';
import { loadDocument } from './load';
import type { Table } from './tables/table';
import { runInThread } from './thread';

function firstOf(subject: string, tables: Table[]): Table {
  const table = tables.find(({ rows }) => rows.length > 0) ?? tables[0];
  if (!table) throw new PillionError('bad_args', `${subject} is empty. It needs a header, and a row under it.`);
  if (tables.length > 1)
    table.notes.push(`of its ${tables.length} sheets, only ${JSON.stringify(table.sheet)} was read`);
  return table;
}

/** The table in a CSV, TSV, XLSX or JSON file in an allowed folder. Of a workbook, the first sheet that has rows. */
export async function readTable(scope: FileScope, given: string): Promise<Table> {
  const { file, bytes } = await loadDocument(scope, given);
  return firstOf(file, await runInThread(file, 'parseTables', bytes, file));
}

/** The same for a JSON list of objects given as text. `argument` names it in errors. */
export async function readJsonTable(argument: string, text: string): Promise<Table> {
  return firstOf(argument, await runInThread(argument, 'parseTables', Buffer.from(text), 'rows.json'));
}
