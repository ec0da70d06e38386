import readWorkbook from 'read-excel-file/node';
import writeWorkbook, { type Cell } from 'write-excel-file/node';
import { tableOf } from './grid';
import type { Table } from './table';
import { plainNumber, prepareWorkbook } from './workbook-parts';

const LONGEST_CELL = 32_767;
const ROWS_MEASURED = 200;

/** A spreadsheet keeps a time of day as a moment on the day before its calendar starts. */
function isoOf(date: Date): string {
  const [day = '', clock = ''] = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().split('T');
  const time = clock.slice(0, 8).replace(/:00$/, '');
  if (day.startsWith('1899-12-3') || day === '1904-01-01') return time;
  return time === '00:00' ? day : `${day}T${time}`;
}

function textOf(value: unknown): string {
  if (value instanceof Date) return isoOf(value);
  if (typeof value === 'number') return plainNumber(value);
  return typeof value === 'string' || typeof value === 'boolean' ? String(value) : '';
}

/** A table for each sheet that has cells and is not hidden. */
export async function parseXlsx(workbook: Uint8Array): Promise<Table[]> {
  const { bytes, hidden } = prepareWorkbook(workbook);
  const sheets = await readWorkbook(Buffer.from(bytes), { trim: false });
  const tables = sheets
    .filter((_, index) => !hidden[index])
    .map(({ sheet, data }) => {
      const grid = data.map((row) => row.map(textOf));
      return { sheet, ...tableOf(grid, { delimited: false }) };
    })
    .filter(({ columns }) => columns.length > 0);
  if (hidden.includes(true)) tables[0]?.notes.push('hidden sheets were left out');
  return tables;
}

/** Only what a spreadsheet shows unchanged becomes a number: not 007, and not an id of twelve digits. */
function cellOf(text: string): Cell {
  const [number, decimals] = /^(?!-0(?:\.0+)?$)-?(?:0|[1-9]\d{0,10})(?:\.(\d{1,4}))?$/.exec(text) ?? [];
  if (!number) return text.slice(0, LONGEST_CELL) || null;
  return { type: Number, value: Number(number), format: decimals && `0.${'0'.repeat(decimals.length)}` };
}

export function buildXlsx(columns: string[], rows: string[][]): Promise<Buffer> {
  const measured = [columns, ...rows.slice(0, ROWS_MEASURED)];
  const widths = columns.map((_, index) => Math.max(8, ...measured.map((row) => row[index]?.length ?? 0)));
  const header = columns.map((value): Cell => ({ value, type: String, fontWeight: 'bold' }));
  return writeWorkbook([header, ...rows.map((row) => columns.map((_, index) => cellOf(row[index] ?? '')))], {
    stickyRowsCount: 1,
    columns: widths.map((width) => ({ width: Math.min(width + 2, 60) })),
  }).toBuffer();
}
