import { PillionError } from '#shared/protocol/errors';
import { kindOf } from '../kind';
import type { Table } from './table';

/** The one reader of tabular files. Only a workbook gives more than one table. */
export async function parseTables(bytes: Uint8Array, name: string): Promise<Table[]> {
  const kind = kindOf(bytes, name);
  if (kind === 'xlsx') return (await import('./xlsx')).parseXlsx(bytes);
  if (kind === 'pdf' || kind === 'docx') {
    throw new PillionError('bad_args', `is a ${kind.toUpperCase()}. Give a CSV, TSV, XLSX or JSON file.`);
  }
  const { text: saved, notes } = (await import('../decode')).decodeText(bytes);
  // Rows that were copied out of a chat come in a Markdown fence.
  const text = /^```\w*\r?\n(.*)```\s*$/s.exec(saved)?.[1] ?? saved;
  if (/^\s*<(!doctype|html|table|\?xml)/i.test(text)) {
    throw new PillionError('bad_args', 'holds a web page or XML, not rows. Give a CSV, TSV, XLSX or JSON file.');
  }
  const table =
    kind === 'json' || /^\s*\[\s*\{/.test(text)
      ? (await import('./json')).parseJsonTable(text)
      : (await import('./delimited')).parseDelimited(text);
  return table.columns.length > 0 ? [{ ...table, notes }] : [];
}
