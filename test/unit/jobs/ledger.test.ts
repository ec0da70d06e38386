import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Ledger, rowKey } from '../../../host/jobs/ledger';
import { planRows } from '../../../host/jobs/row-plan';

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'ledger-'));
const newFolder = () => path.join(fs.mkdtempSync(path.join(root, 'home-')), 'ledger');
afterAll(() => fs.rmSync(root, { recursive: true }));

test('of two processes that claim a row, one gets it', async () => {
  const folder = newFolder();
  const ledgers = [await Ledger.open(folder), await Ledger.open(folder)];
  expect((await Promise.all(ledgers.map((ledger) => ledger.claim('a')))).sort((a, b) => a - b)).toEqual([false, true]);
  expect(fs.statSync(folder).mode & 0o777).toBe(0o700);
  expect(fs.statSync(path.join(folder, 'a.json')).mode & 0o777).toBe(0o600);
});

test('an entry that is cut short or newer counts as sent, and one of yesterday is forgotten', async () => {
  const folder = newFolder();
  (await Ledger.open(folder)).record('old', 'done');
  const yesterday = new Date(Date.now() - 25 * 3_600_000);
  fs.utimesSync(path.join(folder, 'old.json'), yesterday, yesterday);
  fs.writeFileSync(path.join(folder, 'cut.json'), '{"vers');
  fs.writeFileSync(path.join(folder, 'new.json'), '{"version": 2}');
  const ledger = await Ledger.open(folder);
  const states = await Promise.all(['old', 'cut', 'new'].map((key) => ledger.stateOf(key)));
  expect(states).toEqual([undefined, 'sending', 'sending']);
});

test('a row keeps its key when a wait is added, and not on another site', () => {
  const steps = [
    { action: 'set', target: 'Name', value: 'Ana' },
    { action: 'click', target: 'Save' },
  ];
  const waiting = [steps[0], { ...steps[1], timeout: 9000 }, { action: 'wait', target: 'Saved' }];
  expect(rowKey('a.test', waiting, 0)).toBe(rowKey('a.test', steps, 0));
  expect(rowKey('b.test', steps, 0)).not.toBe(rowKey('a.test', steps, 0));
});

test('rows that differ only in an unused column are two rows, also when a results file is given back', () => {
  const plan = (columns, rows) =>
    planRows({ columns, rows: rows.map((cells, at) => ({ number: at + 2, cells })) }, ([sum]) => [sum], {
      site: '',
      columns: ['Sum'],
      steps: [{ action: 'set', target: 'Sum', value: '{{Sum}}' }],
    });
  const rows = plan(
    ['Sum', 'Receipt'],
    [
      ['3', 'A'],
      ['3', 'B'],
      ['3', 'A'],
    ],
  );
  expect(new Set(rows.map(({ key }) => key)).size).toBe(2);
  expect(rows.map(({ sameAs }) => sameAs)).toEqual([undefined, undefined, 2]);
  const results = plan(
    ['Sum', 'Receipt', 'status'],
    [
      ['3', 'A', 'done'],
      ['3', 'B', 'failed'],
      ['3', 'A', 'skipped'],
    ],
  );
  expect(results.map(({ key }) => key)).toEqual(rows.map(({ key }) => key));
});
