import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { afterAll, describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { TableWriter } from '../../../host/documents/table-writer';
import { parseTables } from '../../../host/documents/tables/parse';
import { buildXlsx } from '../../../host/documents/tables/xlsx';

const output = fs.mkdtempSync(path.join(os.tmpdir(), 'pillion-tables-'));
const scope = { folders: async () => [], output, withheld: [] };
afterAll(() => fs.rmSync(output, { recursive: true }));

const tableIn = async (content, name = 'rows.csv') => (await parseTables(Buffer.from(content), name))[0]!;
async function gridIn(content, name?) {
  const { columns, rows } = await tableIn(content, name);
  return [columns, ...rows.map(({ cells }) => cells)];
}
const grid = (...lines: string[]) => lines.map((line) => line.split('~'));

describe('reading delimited text', () => {
  const people = grid('Name~Code~Due', 'Zoë Peña~007~1,5', 'Åsa~012~2,25');

  test.each([
    ['commas', 'Name,Code,Due\nZoë Peña,007,"1,5"\nÅsa,012,"2,25"\n'],
    ['semicolons and decimal commas', 'Name;Code;Due\r\nZoë Peña;007;1,5\r\nÅsa;012;2,25'],
    ['tabs and bare carriage returns', 'Name\tCode\tDue\rZoë Peña\t007\t1,5\rÅsa\t012\t2,25\r'],
    ['a named separator', 'sep=|\nName|Code|Due\nZoë Peña|007|1,5\nÅsa|012|2,25\n'],
    ['typed spaces', 'Name, Code, Due\nZoë Peña, 007, "1,5"\nÅsa, 012, "2,25"\n'],
    ['a title with a comma', 'Members, March\n\nName;Code;Due\nZoë Peña;007;1,5\nÅsa;012;2,25\n'],
    ['a preamble of pairs', 'Account;42\nPeriod;March\n\nName;Code;Due\nZoë Peña;007;1,5\nÅsa;012;2,25\n'],
    ['empty columns and rows', ';;;;\n;Name;Code;Due;\n;Zoë Peña;007;1,5;\n;;;;\n;Åsa;012;2,25;\n'],
    ['zeros kept by a formula', 'Name;Code;Due\nZoë Peña;="007";1,5\nÅsa;="012";2,25\n'],
    ['a Markdown fence', '```csv\nName;Code;Due\nZoë Peña;007;1,5\nÅsa;012;2,25\n```\n'],
  ])('takes %s', async (_, text) => expect(await gridIn(text)).toEqual(people));

  test.each([
    ['utf-8', true],
    ['utf-16le', true],
    ['utf-16be', true],
    ['utf-16le', false],
    ['windows-1252', false],
  ])('decodes %s (mark: %s)', async (encoding, addBOM) => {
    const bytes = iconv.encode('Name;Due\nZoë Peña;5 €\n', encoding, { addBOM });
    expect(await gridIn(bytes)).toEqual(grid('Name~Due', 'Zoë Peña~5 €'));
  });

  test.each([
    ['Shift_JIS', '東京都のお客さまへのご案内です'],
    ['windows-1251', 'Оплата по счёту за услуги связи и доставку'],
  ])('recognises %s, and says that it guessed', async (encoding, text) => {
    const table = await tableIn(iconv.encode(`id,note\n1,${text}\n2,${text}\n`, encoding));
    expect(table.rows[0]?.cells).toEqual(['1', text]);
    expect(table.notes.join()).toContain(encoding);
  });

  test('numbers rows as a spreadsheet does', async () => {
    const table = await tableIn('Members,\n,\nName,Note\nZoë,"two\nlines"\n\nÅsa,\n');
    expect(table.title).toEqual(['Members']);
    expect(table.rows.map(({ number }) => number)).toEqual([4, 6]);
  });

  test('keeps a single column whole, and names blank and repeated headings', async () => {
    expect(await gridIn('Amount\n1,5\n2,5\n')).toEqual(grid('Amount', '1,5', '2,5'));
    expect(await gridIn(',a,A\n0,x,y\n')).toEqual(grid('column 1~a~A 2', '0~x~y'));
  });

  test('marks an overlong row and a total, and no other', async () => {
    const { columns, rows } = await tableIn('Name,Due\nPeña, Zoë, Dr,4\nÅsa,5\nBo,1\nTotal,10\n');
    expect(columns.slice(0, 2)).toEqual(['Name', 'Due']);
    expect(rows.map(({ problem }) => problem?.slice(0, 14))).toEqual([
      'it has 4 cells',
      undefined,
      undefined,
      'it looks like ',
    ]);
  });

  test('names the row of a quote that never closes', () =>
    expect(tableIn('Name,Due\nBo,1\n"Zoë,4\nÅsa,5\n')).rejects.toThrow('quote in row 3'));
});

describe('reading JSON', () => {
  test('keeps numbers as written, and joins the keys of all objects', async () => {
    const text = '{"data": [{"id": 12345678901234567890, "due": 12.50}, {"id": null, "paid": true}]}';
    expect(await gridIn(text, 'a.json')).toEqual(grid('id~due~paid', '12345678901234567890~12.50~', '~~true'));
  });

  test('takes an object on each line', async () =>
    expect(await gridIn('{"a":1}\n{"a":2}\n', 'a.jsonl')).toEqual(grid('a', '1', '2')));

  test('names the line of a mistake', () => expect(tableIn('[\n{"a": nope}]', 'a.json')).rejects.toThrow('line 2'));
});

describe('workbooks', () => {
  test('cells read as the person sees them, with dates in ISO form', async () => {
    const number = (value, format?) => ({ type: Number, value, format });
    const date = (iso, format) => ({ type: Date, value: new Date(iso), format });
    const cells = [
      [number(1234, '00000'), '01234'],
      [number(1310100, '00000\\-000'), '01310-100'],
      [number(0.155, '0%'), '15.5%'],
      [number(1234.5, '#,##0.00'), '1234.50'],
      [number(0.1 + 0.2), '0.3'],
      [date('2024-03-15Z', 'dd/mm/yyyy'), '2024-03-15'],
      [date('2024-03-15T09:30Z', 'dd/mm/yyyy hh:mm'), '2024-03-15T09:30'],
      [number(0.75, 'hh:mm'), '18:00'],
    ] as const;
    const rows = [['Report'], [], ['Kind', 'Value'], ...cells.map(([cell]) => ['x', cell])];
    const table = await tableIn(await writeWorkbook(rows as any).toBuffer(), 'misnamed.csv');
    expect(table.rows.map((row) => row.cells[1])).toEqual(cells.map(([, text]) => text));
    expect(table.rows[0]?.number).toBe(4);
  });

  test('a hidden sheet is left out, and a formula with no result marks its row', async () => {
    const sheets = [
      { sheet: 'Lookup', data: [['Key'], ['k']] },
      {
        sheet: 'Boats',
        data: [
          ['Name', 'Due'],
          ['Petrel', { type: 'Formula', value: 'A1/0' }],
          ['Tern', 3],
        ],
      },
    ];
    const parts = unzipSync(await writeWorkbook(sheets as any).toBuffer());
    parts['xl/workbook.xml'] = strToU8(
      strFromU8(parts['xl/workbook.xml']!).replace('name="Lookup"', '$& state="hidden"'),
    );
    const { sheet, rows, notes } = await tableIn(zipSync(parts), 'a.xlsx');
    expect([sheet, notes]).toEqual(['Boats', ['hidden sheets were left out']]);
    expect(rows.map(({ problem }) => problem)).toEqual([expect.stringContaining('#UNCALCULATED!'), undefined]);
  });

  test('what is written reads back the same', async () => {
    const rows = grid('=1+1~007~12.50', '<b>&~-5~123456789012345678');
    expect(await gridIn(await buildXlsx(['a', 'b', 'c'], rows), 'a.xlsx')).toEqual([['a', 'b', 'c'], ...rows]);
  });
});

describe('writing', () => {
  async function written(name, ...batches) {
    const writer = await TableWriter.open(scope, name);
    for (const [rows, columns] of batches) await writer.add(rows, columns);
    await writer.close();
    return fs.readFileSync(writer.path, 'utf8');
  }

  test('a formula stays text, and an amount stays a number', async () => {
    const cells = ['=A1', '@x', ' +cmd|x', '-2+3', '+44 20 7946', 'a;=A1', '-5', '-$1,200.50', '+3%', '-'];
    const text = await written('f.csv', [cells.map((cell) => [cell]), ['=h']]);
    const lines = [
      "\ufeff'=h",
      "'=A1",
      "'@x",
      "' +cmd|x",
      "'-2+3",
      "'+44 20 7946",
      '"a;=A1"',
      '-5',
      '"-$1,200.50"',
      '+3%',
      '-',
    ];
    expect(text).toBe(`${lines.join('\r\n')}\r\n`);
  });

  test.each(['csv', 'tsv', 'json'])('a later column is empty in the earlier rows of %s', async (ending) => {
    const text = await written(`wide.${ending}`, [[['1']], ['a']], [[['2', 'x']], ['a', 'b']]);
    expect(await gridIn(text, `a.${ending}`)).toEqual(grid('a~b', '1~', '2~x'));
  });

  test('a name of another kind is refused, and leaves no file', async () => {
    await expect(TableWriter.open(scope, 'rows.pdf')).rejects.toThrow('.csv');
    expect(fs.existsSync(path.join(output, 'rows.pdf'))).toBe(false);
  });

  test('any cells read back as they were', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab1 ,;\t\n"\'=-@é表|'.split('')), maxLength: 8 });
    const rows = fc.array(fc.tuple(fc.constant('row'), cell, cell), { maxLength: 6 });
    return fc.assert(
      fc.asyncProperty(rows, fc.constantFrom('a.csv', 'a.tsv', 'a.json'), async (cells, name) => {
        const columns = ['kind', 'x', 'y'];
        const text = await written(name, [cells, columns]);
        if (cells.length > 0) expect(await gridIn(text, name)).toEqual([columns, ...cells]);
      }),
      { seed: 15, numRuns: 150 },
    );
  });
});
