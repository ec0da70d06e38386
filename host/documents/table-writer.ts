// The one writer of tabular files. It keeps no rows in memory.
import { createReadStream } from 'node:fs';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import Papa from 'papaparse';
import { PillionError } from '#shared/protocol/errors';
import type { FileScope } from '../files/confine';
import { saveFile } from '../files/save';
import { escapeFormula } from './tables/formulas';
import { nameColumns } from './tables/table';
import { runInThread } from './thread';

type Cells = readonly string[];

interface TextFormat {
  opening(columns: Cells): string;
  row(columns: Cells, cells: Cells, index: number): string;
  closing: string;
}

function delimited(delimiter: string): TextFormat {
  // Where a semicolon is the list separator, a spreadsheet would start a new cell, and so a formula, after a bare one.
  const quotes = (cell: string) => /[,;\t]/.test(cell);
  const line = (cells: Cells) => `${Papa.unparse([cells.map(escapeFormula)], { delimiter, quotes })}\r\n`;
  return {
    // Excel takes a file for UTF-8 only if it has this mark.
    opening: (columns) => `\ufeff${line(columns)}`,
    row: (columns, cells) => line(columns.map((_, index) => cells[index] ?? '')),
    closing: '',
  };
}

const json: TextFormat = {
  opening: () => '[',
  // An object would move keys such as "2024" to the front.
  row: (columns, cells, index) =>
    `${index ? ',' : ''}\n{${columns.map((name, at) => `${JSON.stringify(name)}:${JSON.stringify(cells[at] ?? '')}`).join(',')}}`,
  closing: '\n]\n',
};

const TEXT_FORMATS: Record<string, TextFormat> = { '.csv': delimited(','), '.tsv': delimited('\t'), '.json': json };
const WRITE_CHARS = 64_000;

export class TableWriter {
  /** Absolute. It has a number if the name that was asked for was taken. */
  readonly path: string;
  readonly #format: TextFormat | undefined;
  /** Holds each row as a line of JSON, for a workbook, and for a file that must be written again with more columns. */
  readonly #spool: string;
  #columns: string[] = [];
  #count = 0;
  #needsRewrite = false;
  #writing: Promise<void> = Promise.resolve();
  #closed: Promise<void> | undefined;

  private constructor(file: string, format: TextFormat | undefined, spool: string) {
    this.path = file;
    this.#format = format;
    this.#spool = spool;
  }

  /** Creates the file at once, so that a bad name is refused before any work is done. It never overwrites. */
  static async open(scope: FileScope, given: string, columns: Cells = []): Promise<TableWriter> {
    const ending = path.extname(given).toLowerCase();
    const format = TEXT_FORMATS[ending];
    if (!format && ending !== '.xlsx') {
      throw new PillionError(
        'bad_args',
        'Rows are saved as .csv, .tsv, .xlsx or .json. End the name with one of those.',
      );
    }
    const file = await saveFile(scope, given, Buffer.alloc(0));
    const spool = path.join(await fs.mkdtemp(path.join(os.tmpdir(), 'pillion-rows-')), 'rows');
    const writer = new TableWriter(file, format, spool);
    await writer.add([], columns);
    return writer;
  }

  /** `columns` are all of them so far. New ones go at the end, and are empty in earlier rows. */
  add(rows: readonly Cells[], columns?: Cells): Promise<void> {
    const named = columns && nameColumns(columns);
    this.#writing = this.#writing.then(() => this.#append(rows, named ?? this.#columns));
    return this.#writing;
  }

  /** Delimited text is on disk after each `add`. JSON and a workbook are whole only after this. */
  close(): Promise<void> {
    this.#closed ??= this.#writing
      .then(() => this.#finish())
      .finally(() => fs.rm(path.dirname(this.#spool), { recursive: true, force: true }));
    return this.#closed;
  }

  async #append(rows: readonly Cells[], columns: string[]): Promise<void> {
    const format = this.#format;
    const start = this.#count;
    if (start > 0 && columns.join('\n') !== this.#columns.join('\n')) this.#needsRewrite = true;
    this.#columns = columns;
    this.#count += rows.length;
    await fs.appendFile(this.#spool, rows.map((cells) => `${JSON.stringify(cells)}\n`).join(''));
    if (!format) return;
    const text = rows.map((cells, index) => format.row(columns, cells, start + index)).join('');
    await (start === 0 ? fs.writeFile(this.path, format.opening(columns) + text) : fs.appendFile(this.path, text));
  }

  async #finish(): Promise<void> {
    const format = this.#format;
    if (!format) await fs.writeFile(this.path, await runInThread(this.path, 'buildXlsx', this.#columns, this.#spool));
    else if (this.#needsRewrite) await fs.writeFile(this.path, this.#spooledAs(format));
    else await fs.appendFile(this.path, format.closing);
  }

  async *#spooledAs(format: TextFormat): AsyncGenerator<string> {
    let text = format.opening(this.#columns);
    let index = 0;
    for await (const line of createInterface({ input: createReadStream(this.#spool) })) {
      text += format.row(this.#columns, JSON.parse(line), index++);
      if (text.length < WRITE_CHARS) continue;
      yield text;
      text = '';
    }
    yield text + format.closing;
  }
}
