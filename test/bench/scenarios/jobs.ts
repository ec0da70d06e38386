import assert from 'node:assert/strict';
import { memoryOf } from '../../../scripts/soak/memory';
import type { Site } from '../../support/site';
import type { Stage } from '../../support/stage';
import { until } from '../../support/until';
import type { Contender, Field } from '../contenders/contender';
import { expectIn, type Scenario } from './scenario';

const TEXTS = ['Name', 'Email', 'Town'];
const COLUMNS = [...TEXTS, 'Plan', 'Newsletter'];
const FORM = `<h1>New customer</h1><form method="post" action="/customers">
  ${TEXTS.map((name) => `<p><label for="${name}">${name}</label> <input id="${name}" name="${name}">`).join('')}
  <p><label for="plan">Plan</label> <select id="plan" name="Plan"><option>Basic<option>Plus</select>
  <p><label for="news">Newsletter</label> <input id="news" name="Newsletter" type="checkbox" value="true">
  <p><button>Add customer</button></form>`;
const ROUTES = { '/new': FORM, '/customers': '<h1>Customers</h1><p role="status">Customer added</p>' };

let lastNumber = 0;

/** No two rows of a run are alike, or the ledger would skip them. */
function newRows(count: number): string[][] {
  return Array.from({ length: count }, () => [
    `Guest ${++lastNumber}`,
    `g${lastNumber}@example.org`,
    'Porto',
    'Plus',
    'true',
  ]);
}

async function enterAsJob(stage: Stage, { meter }: Contender, site: Site, rows: string[][]): Promise<void> {
  const steps = [
    { action: 'navigate', value: `${site.url}/new` },
    ...COLUMNS.map((name) => ({ action: 'set', target: name, value: `{{${name}}}` })),
    { action: 'click', target: 'Add customer' },
  ];
  const file = stage.file('customers.csv', [COLUMNS, ...rows].map((cells) => cells.join(',')).join('\n'));
  let { text } = await meter.call('act', { steps, rows: file, allowSubmit: true });
  while (text.startsWith('running')) ({ text } = await meter.call('job'));
  expectIn(text, `rows: ${rows.length} done`);
}

async function enterOneByOne(contender: Contender, site: Site, rows: string[][]): Promise<void> {
  const types: Field['type'][] = ['textbox', 'textbox', 'textbox', 'combobox', 'checkbox'];
  for (const cells of rows) {
    const fields = COLUMNS.map((name, at) => ({ name, type: types[at] ?? 'textbox', value: cells[at] ?? '' }));
    expectIn(await contender.fill(await contender.arrive(`${site.url}/new`), fields, 'Add customer'), 'Customer added');
  }
}

function expectReceived(site: Site, rows: string[][]): void {
  const received = site.writes().map(({ body }) => [...new URLSearchParams(body).values()]);
  assert.deepEqual(received, rows);
  site.requests.length = 0;
}

export const rows: Scenario = {
  rows: {
    ms: { label: 'Enter ten rows in a five-field form, a row', unit: 'ms', bar: { times: 3, rivals: ['playwright'] } },
    tokens: { label: 'Enter ten rows: calls and replies', unit: 'tokens' },
  },
  maxRuns: 3,
  async prepare(stage) {
    const site = await stage.site(ROUTES);
    return [
      async (contender) => {
        const given = newRows(10);
        await contender.visit(`${site.url}/new`);
        const { ms, tokens } = await contender.meter.measure(() =>
          contender.id === 'pillion'
            ? enterAsJob(stage, contender, site, given)
            : enterOneByOne(contender, site, given),
        );
        expectReceived(site, given);
        return { ms: ms / given.length, tokens };
      },
    ];
  },
};

export const manyRows: Scenario = {
  rows: {
    early: { label: 'Enter 1,000 rows: rows 101 to 200, a row', unit: 'ms' },
    late: { label: 'Enter 1,000 rows: the last 100, a row', unit: 'ms', bar: { times: 0.8, row: 'early' } },
    server: { label: 'Enter 1,000 rows: growth of the server after row 200', unit: 'MiB', bar: { atMost: 20 } },
    worker: { label: "Enter 1,000 rows: growth of the worker's heap after row 200", unit: 'MiB', bar: { atMost: 2 } },
  },
  pillionOnly: true,
  maxRuns: 1,
  async prepare(stage) {
    const arrivals: number[] = [];
    const site = await stage.site({
      ...ROUTES,
      '/customers': () => arrivals.push(performance.now()) && ROUTES['/customers'],
    });
    const perRow = (from: number) => ((arrivals[from + 99] ?? Number.NaN) - (arrivals[from - 1] ?? Number.NaN)) / 100;
    return [
      async (contender) => {
        const given = newRows(1000);
        const memory = () => memoryOf(stage, [contender.meter.agent.pid]);
        const [before] = await Promise.all([
          until(() => arrivals.length > 200, 600_000).then(memory),
          enterAsJob(stage, contender, site, given),
        ]);
        const after = await memory();
        const growth = (key: keyof typeof after) => Math.max(0, after[key] - before[key]);
        expectReceived(site, given);
        return {
          early: perRow(100),
          late: perRow(900),
          server: growth('largest server, resident MiB'),
          worker: growth('worker, heap MiB after collection'),
        };
      },
    ];
  },
};
