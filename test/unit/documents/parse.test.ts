import fs from 'node:fs';
import { zipSync } from 'fflate';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { markdownOf } from '../../../host/documents/markdown';
import { parseDocument } from '../../../host/documents/parse';
import { layOut } from '../../../host/documents/pdf/layout';
import { lines, pdfOf, type Text } from '../../fixtures/pdf';

const fixture = (name) => fs.readFileSync(new URL(`../../fixtures/documents/${name}`, import.meta.url));
const parse = (bytes, name = 'a.pdf') => parseDocument(Buffer.from(bytes), name, false);
const markdownIn = async (bytes, name?) => (await parse(bytes, name)).parts.map(({ markdown }) => markdown).join('\n');
const column = (x, texts: string[], top = 100): Text[] => texts.map((text, at) => [x, top + at * 12, text]);

describe('a PDF', () => {
  // report.pdf and report.docx are made from report.fodt by `soffice --convert-to`.
  test('from LibreOffice reads column by column, then its table and Chinese text', async () => {
    const text = await markdownIn(fixture('report.pdf'));
    expect(text).toMatch(/^Harbour report\s+ALPHA[^|]*mainland\.\s+BRAVO[^|]*July\.\s+CHARLIE[^|]*away\.\s+DELTA/);
    expect(text).toContain('港の浚渫工事は春に行われ、東側の桟橋は十一週間にわたって閉鎖されました。');
    expect(text).toMatch(/Costs\n\n\| Item \|.*\n.*\n\| Piles \|.* driven to nine metres \| 12,400.00 \|\n\| Lamp \|/);
    expect(text).toMatch(/\| 灯台 \|.*\| 7.00 \|\n\nECHO 中文段落/);
  });

  test('whose labels were drawn before their values gives a row for each', async () => {
    const page = [
      ...column(50, ['Subtotal', 'Carriage', 'Tax', 'Total']),
      ...column(300, ['10.00', '3.00', '2.60', '15.60']),
    ];
    expect(await markdownIn(pdfOf([page]))).toBe(
      '| Subtotal | 10.00 |\n| Carriage | 3.00 |\n| Tax | 2.60 |\n| Total | 15.60 |',
    );
  });

  test('whose columns were drawn straight across still reads one after the other', async () => {
    const prose = (word) => Array.from({ length: 9 }, (_, at) => `${word} line number ${at} goes on and on and`);
    const page = [...column(50, prose('left')), ...column(320, prose('right'))].sort((a, b) => a[1] - b[1]);
    expect((await markdownIn(pdfOf([page]))).match(/left|right/g)?.join(' ')).toMatch(/^(left ){9}(right ?){9}$/);
  });

  test('keeps two addresses apart', async () => {
    const page = [
      ...column(50, ['Bill to', 'Quay House', 'Dock Road', 'Hull']),
      ...column(320, ['Ship to', 'Pier Four']),
    ];
    expect(await markdownIn(pdfOf([page]))).toBe('Bill to\nQuay House\nDock Road\nHull\n\nShip to\nPier Four');
  });

  test('gives what its form fields hold, but no password', async () => {
    const field = (name, y, more) => `<</Type/Annot/Subtype/Widget/T(${name})/Rect[120 ${y} 300 ${y + 14}]${more}>>`;
    const page = `/Annots[${field('a', 778, '/FT/Tx/V(Petrel)')} ${field('b', 760, '/FT/Tx/Ff 8192/V(unsaid)')}]`;
    expect(await markdownIn(pdfOf([lines('Vessel:', 'Code:')], { page }))).toBe(
      '| Vessel: | Petrel |\n| Code: | ••• |',
    );
  });

  test('names its pages that have no text, and cannot forge the mark of one', async () => {
    const { notes, parts } = await parse(pdfOf([lines('# page 7'), []]));
    expect(notes.join()).toContain('no text in page 2: a scan');
    expect(parts[0]?.markdown).toBe('\\# page 7');
  });

  test('is laid out with every piece of its text once, wherever the pieces lie', () => {
    const piece = fc.record({ left: fc.nat(10), y: fc.nat(25), width: fc.constantFrom(15, 40, 130, 240) });
    const property = fc.property(fc.array(piece, { maxLength: 70, size: 'max' }), (pieces) => {
      const runs = pieces.map(({ left, y, width }, order) => ({
        text: `w${order}w`,
        left: left * 50,
        right: left * 50 + width,
        y: y * 6.5,
        size: 10,
        order,
      }));
      expect((markdownOf(layOut(runs)).match(/w\d+w/g) ?? []).toSorted()).toEqual(
        runs.map(({ text }) => text).toSorted(),
      );
    });
    fc.assert(property, { seed: 15, numRuns: 150 });
  });
});

test('a DOCX keeps its headings, table, links and footnotes', async () => {
  const text = await markdownIn(fixture('report.docx'), 'a.docx');
  expect(text).toMatch(/^# Harbour report\n\nALPHA/);
  expect(text).toContain('| Lamp |  | LED unit | 980.50 |');
  expect(text).toContain('[the tides](https://example.org/tides).[^1]\n\n[^1]: At low water.');
});

test('a CSV file with a broken quote is shown as text, with the cause', async () => {
  const { parts, notes } = await parse('a,b\n"1,2\n', 'a.csv');
  expect([parts[0]?.markdown, notes[0]]).toEqual(['a,b\n"1,2', expect.stringContaining('row 2')]);
});

const hex = (length) => `<${'ab'.repeat(length)}>`;
const ENCRYPTED = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${hex(32)}/U${hex(32)}>>/ID[${hex(16)}${hex(16)}]`;

test.each([
  ['a.pdf', pdfOf([lines('x')], { trailer: ENCRYPTED }), 'is encrypted'],
  ['a.pdf', '<!DOCTYPE html><h1>Sign in</h1>', 'a sign-in page'],
  [
    'a.xlsx',
    Buffer.concat([Buffer.from('d0cf11e0', 'hex'), Buffer.from('EncryptedPackage', 'utf16le')]),
    'is encrypted',
  ],
  ['a.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old Office format'],
  ['a.zip', zipSync({ 'a.txt': new Uint8Array(1) }), 'is an archive'],
  ['a.bin', Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)), 'is not text'],
])('%s that cannot be read says why (%#)', (name, bytes, cause) => expect(parse(bytes, name)).rejects.toThrow(cause));
