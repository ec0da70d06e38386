import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { buildFlow, callsToKeep, stepsOfCalls } from '../../../host/flows/build';
import { allFlows, checkFlowName, readFlow, writeFlow } from '../../../host/flows/store';

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'flows-'));
vi.stubEnv('PILLION_HOME', home);
afterAll(() => fs.rmSync(home, { recursive: true }));

const open = (value) => ({ step: { action: 'navigate', value } });
const set = (label, value, more = {}) => ({
  step: { action: 'set', target: `textbox: ${label}`, value },
  label,
  ...more,
});
const click = (target, within?) => ({ step: { action: 'click', target, in: within } });
const build = (steps, values = {}) => buildFlow('chore', steps, { values: Object.entries(values) });
const texts = ({ steps }) => steps.map(({ target, in: within, value }) => value ?? within ?? target);

test('a value becomes a parameter in fields, sentences, rows and addresses, and not in the wording of the page', () => {
  const steps = [
    open('https://a.test/reports/March?m=March&x=Marching'),
    set('March', 'March'),
    set('Note', 'For March only'),
    click('button: Close March books'),
    click('link: Edit', 'text=March 2026'),
  ];
  const flow = build(steps, { month: 'March' });
  expect(texts(flow)).toEqual([
    'https://a.test/reports/{{month}}?m={{month}}&x=Marching',
    '{{month}}',
    'For {{month}} only',
    'button: Close March books',
    'text={{month}} 2026',
  ]);
  expect(flow.steps[1].target).toBe('textbox: March');
});

test('equal values go to the fields that they are named for, and a short one stays out of the address', () => {
  const steps = [open('http://a.test/1/new'), set('Unit price', '1'), set('Quantity', '1')];
  expect(texts(build(steps, { quantity: '1', price: '1' }))).toEqual([
    'http://a.test/1/new',
    '{{price}}',
    '{{quantity}}',
  ]);
});

test('a value that no step used is refused, with those that were', () => {
  expect(() => build([open('http://a.test/'), set('Month', 'May')], { month: 'March' })).toThrow(/"month".*"May"/);
});

test('passwords, tokens and permissions stay out of a flow', () => {
  const steps = [
    open('https://ana:plum@a.test/?page=2&access_token=abc123'),
    set('Password', '', { isWithheld: true }),
    { step: { action: 'click', target: 'Pay', allowSubmit: true } },
  ];
  const flow = build(steps);
  expect(flow.parameters).toEqual([{ name: 'access_token' }, { name: 'Password' }]);
  expect(JSON.stringify(flow)).not.toMatch(/plum|abc123|allowSubmit/);
});

test('a flow starts at the latest page that was worked in, or at the last calls', () => {
  const go = (url) => ({ tool: 'navigate', steps: [open(url)] });
  const act = (target, fromUrl) => ({ tool: 'act', fromUrl, steps: [click(target)] });
  const trail = [
    go('http://a/'),
    act('A'),
    go('http://b/'),
    act('B', 'http://b/1'),
    act('C', 'http://b/2'),
    go('http://c/'),
  ];
  const kept = (last?) => texts({ steps: stepsOfCalls(callsToKeep(trail, last)).map(({ step }) => step) });
  expect(kept()).toEqual(['http://b/', 'B', 'C']);
  expect(kept(1)).toEqual(['http://b/2', 'C']);
  expect(kept(9)).toEqual(['http://a/', 'A', 'http://b/', 'B', 'C']);
});

test('a name cannot lead out of the folder', () => {
  for (const name of ['../x', 'a/b', '', '.hidden']) expect(() => checkFlowName(name)).toThrow(/needs a name/);
});

test('a flow that was edited by hand is read, and one from a newer release is left as it is', () => {
  const flow = build([open('http://a.test/'), click('Go')]);
  writeFlow(flow);
  const file = path.join(home, 'flows', 'chore.json');
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  fs.writeFileSync(file, `\ufeff${fs.readFileSync(file, 'utf8').replace('Go', 'Start').replaceAll('\n', '\r\n')}`);
  expect(readFlow('Chore').steps[1].target).toBe('Start');
  fs.writeFileSync(file, '{"version": 2}');
  expect(() => writeFlow(flow)).toThrow(/newer Pillion/);
  expect(allFlows().problems).toHaveLength(1);
  expect(fs.readFileSync(file, 'utf8')).toBe('{"version": 2}');
});
