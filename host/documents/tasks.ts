// What the document thread does. Each task loads only the libraries that it needs.
import fs from 'node:fs/promises';
import { parseDocument } from './parse';
import { parseTables } from './tables/parse';

export const TASKS = {
  parseDocument,
  parseTables,
  /** `spool` has a JSON list of cells on each line. */
  async buildXlsx(columns: string[], spool: string): Promise<Uint8Array> {
    const lines = (await fs.readFile(spool, 'utf8')).split('\n').filter(Boolean);
    const rows = lines.map((line): string[] => JSON.parse(line));
    return (await import('./tables/xlsx')).buildXlsx(columns, rows);
  },
};

export type Tasks = typeof TASKS;
