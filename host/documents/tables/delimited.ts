// CSV and its kin, whatever the separator.
import Papa from 'papaparse';
import { PillionError } from '#shared/protocol/errors';
import { unescapeFormula } from './formulas';
import { mayBeHeader, tableOf } from './grid';
import type { Table } from './table';

/** Of two that fit equally well the earlier wins, since values hold commas more often than tabs. */
const SEPARATORS = ['\t', ';', ',', '|'];
const ROWS_SAMPLED = 200;
/** For a file of one column. */
const NO_SEPARATOR = '\x1f';

/** How many rows this separator splits as it does the header. Papa's own guess is misled by a title and by decimal commas. */
function fitOf(text: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: ROWS_SAMPLED });
  const rows = data.filter((cells) => cells.join('').trim() !== '');
  const fits = [...new Set(rows.map((cells) => cells.length))].map((width) => {
    const start = rows.findIndex((cells) => cells.length === width);
    const [header = [], ...body] = rows.slice(start);
    const alike = body.filter((cells) => cells.length === width).length;
    const split = body.filter((cells) => cells.length > 1).length;
    const isTable = start === 0 || (mayBeHeader(header) && split > body.length / 2);
    return width > 1 && isTable ? alike + 1 - 1 / width : 0;
  });
  return Math.max(0, ...fits);
}

function separatorOf(text: string): string {
  const fits = SEPARATORS.map((separator) => fitOf(text, separator));
  const best = Math.max(...fits);
  return (best > 0 && SEPARATORS[fits.indexOf(best)]) || NO_SEPARATOR;
}

export function parseDelimited(saved: string): Table {
  const lines = saved.replace(/\r*\n|\r/g, '\n');
  const [hint = '', named] = /^"?sep=(.)"?[,;\t]*\n/i.exec(lines) ?? [];
  const text = lines.slice(hint.length);
  const delimiter = named ?? separatorOf(text);
  const { data, errors } = Papa.parse<string[]>(withoutPadding(text, delimiter), {
    delimiter,
    newline: '\n',
    transform: unescapeFormula,
  });
  const [error] = errors;
  if (error) {
    const fix = 'Close it, or double a quote that belongs to the value.';
    throw new PillionError(
      'bad_args',
      `has a quote in row ${(error.row ?? 0) + 1} that does not end with its cell. ${fix}`,
    );
  }
  return tableOf(data, { delimited: true });
}

/** People type a space after each separator, which would also hide the quote that opens a cell. */
function withoutPadding(text: string, delimiter: string): string {
  if (!/[,;|]/.test(delimiter)) return text;
  const header = text.split('\n', ROWS_SAMPLED).find((line) => line.includes(delimiter)) ?? '';
  const cells = header.replace(/"[^"]*"/g, '""').split(delimiter);
  if (cells.length < 2 || !cells.slice(1).every((cell) => cell.startsWith(' '))) return text;
  const quotedOrPadded = new RegExp(`(?<=^|[${delimiter} ])("(?:[^"]|"")*")|(?<! ) *[${delimiter}] *`, 'gm');
  return text.replace(quotedOrPadded, (_, quoted?: string) => quoted ?? delimiter);
}
