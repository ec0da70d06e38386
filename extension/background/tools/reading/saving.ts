// A saved reading is of the kind that the file's name says.
import type { Table } from '#messages/read';
import { PillionError } from '#shared/protocol/errors';
import type { PlainTable } from '#shared/protocol/files';
import { quote } from '#shared/snapshot/notation';
import { counted } from '#shared/text/counted';
import type { Call } from '../../clients/call';
import type { Format } from './content';

const TABLES_NAMED = 5;
const ROW_ENDINGS = ['csv', 'tsv', 'xlsx'];
/** The formats that fit a name. The first is meant when none is given. */
const FORMATS: Record<string, Format[]> = {
  ...Object.fromEntries([...ROW_ENDINGS, 'json'].map((ending) => [ending, ['table']])),
  html: ['html', 'styled_html'],
  htm: ['html', 'styled_html'],
  md: ['markdown', 'text'],
};

export const endingOf = (path: string) => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
export const holdsRows = (path: string) => ROW_ENDINGS.includes(endingOf(path));

export function formatFor(given: Format | undefined, saveTo = ''): Format {
  const fitting = Object.hasOwn(FORMATS, endingOf(saveTo)) ? FORMATS[endingOf(saveTo)] : undefined;
  if (!given || !fitting || fitting.includes(given)) return given ?? fitting?.[0] ?? 'markdown';
  const endings = Object.keys(FORMATS).filter((ending) => FORMATS[ending]?.includes(given));
  throw new PillionError(
    'bad_args',
    `A .${endingOf(saveTo)} file cannot hold format "${given}". Use format "${fitting[0]}", or end the name with .${endings.join(', .')} or .txt.`,
  );
}

const widthOf = ({ columns, rows }: Table) =>
  columns?.length ?? rows.reduce((most, row) => Math.max(most, row.length), 0);

/** Tables with the same columns are one, as when it runs over several pages. */
function joined(tables: Table[]): PlainTable {
  const [first] = tables;
  if (!first)
    throw new PillionError('not_found', 'There is no table here, so nothing was saved. Save the text as .md.');
  const continues = (table: Table) =>
    table.columns ? table.columns.join('\n') === first.columns?.join('\n') : widthOf(table) === widthOf(first);
  if (tables.every(continues)) {
    const columns = first.columns ?? Array.from({ length: widthOf(first) }, () => '');
    return { columns, rows: tables.flatMap(({ rows }) => rows) };
  }
  const named = tables.slice(0, TABLES_NAMED).map(({ caption, columns, rows }) => {
    const name = [caption, (columns ?? rows[0] ?? []).join(', ')].filter(Boolean).join(': ');
    return `"${quote(name, 80)}" (${counted(rows.length, 'row')})`;
  });
  throw new PillionError(
    'ambiguous',
    `There are ${tables.length} different tables, and the file holds one: ${named.join('; ')}. Nothing was saved. Give one as scope, or save them all as .json.`,
  );
}

export async function saveRows(call: Call, path: string, tables: Table[]): Promise<string> {
  const table = joined(tables);
  const saved = `saved ${counted(table.rows.length, 'row')} to ${await call.files.saveTable(path, table)}`;
  const total = tables.reduce((sum, { totalRows, rows }) => sum + (totalRows ?? rows.length), 0);
  return total > table.rows.length
    ? `${saved}\nnote: the page draws only these of its ${total} rows; collect gathers all`
    : saved;
}
