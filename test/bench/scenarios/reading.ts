import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { EXTENSION_URL } from '../../support/browser';
import type { Route } from '../../support/site';
import type { Stage } from '../../support/stage';
import { until } from '../../support/until';
import type { Contender } from '../contenders/contender';
import { ARTICLE_MARKS, articlePage, table } from '../pages';
import { expectIn, PEERS, type Row, type Scenario } from './scenario';

const TABLE_ROWS = 10_000;
const SUMMARY_BUDGET = 1500;
let changes = 0;

/** Saved pages may neither run their scripts nor fetch anything. */
async function serveCorpus(stage: Stage, pages: string[]): Promise<string[]> {
  const routes = pages.map((html, index): [string, Route] => [
    `/page/${index}/`,
    (_, response) => {
      const policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
      response
        .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy })
        .end(html);
    },
  ]);
  const { url } = await stage.site(Object.fromEntries(routes));
  return routes.map(([route]) => url + route);
}

/** Adds a notice and lets it be painted. A view that lacks the notice came from a cache. */
async function snapshotAfterChange(contender: Contender) {
  const notice = `Notice ${++changes} is new`;
  await contender.evaluate(`new Promise((done) => {
    const notice = Object.assign(document.createElement('div'), { role: 'alert', textContent: '${notice}' });
    notice.style.cssText = 'position:fixed;top:0;left:0;z-index:2147483647;background:white';
    document.body.prepend(notice);
    requestAnimationFrame(() => setTimeout(done));
  })`);
  const measured = await contender.meter.measure(() => contender.snapshot());
  expectIn(measured.result, notice);
  return measured;
}

export function residentMiB(pid: number): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}

export const memory: Scenario = {
  rows: {
    size: {
      label: 'Memory outside the browser after the corpus',
      unit: 'MiB',
      bar: { times: 1, rivals: ['playwright'] },
    },
  },
  maxRuns: 1,
  async prepare(stage, corpus) {
    const urls = await serveCorpus(stage, corpus);
    return [
      async (contender) => {
        for (const url of urls) {
          await contender.visit(url);
          await contender.snapshot();
        }
        return { size: contender.pids().reduce((sum, pid) => sum + residentMiB(pid), 0) };
      },
    ];
  },
};

export const snapshot: Scenario = {
  rows: {
    ms: { label: 'Snapshot of a changed page', unit: 'ms', bar: { times: 5, rivals: PEERS } },
    tokens: { label: 'Snapshot of a changed page', unit: 'tokens' },
  },
  prepare: async (stage, corpus) =>
    (await serveCorpus(stage, corpus)).map((url) => async (contender) => {
      await contender.arrive(url);
      const { ms, tokens } = await snapshotAfterChange(contender);
      return { ms, tokens };
    }),
};

export const largeTable: Scenario = {
  rows: {
    ms: { label: 'Snapshot of a 10,000-row table', unit: 'ms', bar: { times: 10, rivals: PEERS } },
    tokens: { label: 'Snapshot of a 10,000-row table', unit: 'tokens', bar: { atMost: SUMMARY_BUDGET * 1.1 } },
  },
  maxRuns: 3,
  async prepare(stage) {
    const { url } = await stage.site({ '/table': table(TABLE_ROWS) });
    const last = `INV-${TABLE_ROWS}`;
    return [
      async (contender) => {
        await contender.visit(`${url}/table`);
        const { ms, tokens, result } = await snapshotAfterChange(contender);
        if (contender.id === 'pillion') {
          const { text } = await contender.meter.call('snapshot', { search: last });
          assert.match(text, new RegExp(`${last}.*\\[e\\d+ button: Open\\]`));
        } else expectIn(result, last);
        // Left open, the page would weigh on the next contender.
        await contender.visit(`${url}/empty`);
        return { ms, tokens };
      },
    ];
  },
};

const DETAILS = `<h1>Order</h1><button onclick="out.textContent = 'Delivery takes 3 days'">Show details</button><p id="out"></p>`;

/** Drawn as it arrives, a long table is laid out again and again. So it is served hidden, and shown once it is all there. */
async function openHidden(contender: Contender, url: string): Promise<void> {
  await contender.visit(url);
  await until(async () => (await contender.evaluate('document.readyState')) === 'complete', 30_000);
  // Laying out the largest table can take longer than the browser is given to answer one command.
  const show =
    'new Promise((done) => { document.body.hidden = false; requestAnimationFrame(() => setTimeout(done, 0, true)); })';
  await until(() => contender.evaluate(show), 120_000);
}

export const clickOnLargePage: Scenario = {
  rows: {
    smallByRef: { label: 'Click by ref on a small page', unit: 'ms' },
    largeByRef: {
      label: 'The same click on a page that also has 10,000 rows',
      unit: 'ms',
      bar: { atMost: 4, timesRow: 'smallByRef' },
    },
    smallByLabel: { label: 'Click by label on a small page', unit: 'ms' },
    largeByLabel: {
      label: 'The same click by label with the 10,000 rows',
      unit: 'ms',
      bar: { atMost: 4, timesRow: 'smallByLabel' },
    },
  },
  maxRuns: 5,
  pillionOnly: true,
  async prepare(stage) {
    const { url } = await stage.site({ '/small': DETAILS, '/large': DETAILS + table(TABLE_ROWS) });
    return [
      async (contender) => {
        const { meter } = contender;
        const times: Record<string, number> = {};
        const byLabel = async () =>
          (await meter.call('act', { steps: [{ action: 'click', target: 'Show details' }] })).text;
        for (const how of ['ByRef', 'ByLabel']) {
          for (const size of ['small', 'large']) {
            const view = await contender.arrive(`${url}/${size}`);
            const { ms, result } = await meter.measure(
              how === 'ByRef' ? () => contender.click(view, 'Show details') : byLabel,
            );
            expectIn(result, 'Delivery takes 3 days');
            times[size + how] = ms;
          }
        }
        await contender.visit(`${url}/empty`);
        return times;
      },
    ];
  },
};

const GROWING_ROWS = [1000, 10_000, 100_000];
/** The largest table passes the limit on elements. Its figures are for a part of it, so they get no target. */
const WHOLLY_READ_ROWS = 10_000;
const GROWING_WORK = [
  ['first', 'First snapshot of', 'ms'],
  ['changed', 'Snapshot after a change to', 'ms'],
  ['search', 'Search of', 'ms'],
  ['heap', 'Script heaps of the page and the worker, with', 'MiB'],
] as const;

/** After a collection. The page has no scripts, so its heap is the content script's. */
async function heapMiB({ browser }: Stage, url: string): Promise<number> {
  const { usedSize } = await browser.withSession(url, async (sessionId) => {
    await browser.send('HeapProfiler.collectGarbage', undefined, sessionId);
    return browser.send('Runtime.getHeapUsage', undefined, sessionId);
  });
  return usedSize / 2 ** 20;
}

export const growth: Scenario = {
  rows: Object.fromEntries(
    GROWING_WORK.flatMap(([work, label, unit]) =>
      GROWING_ROWS.map((rows, index): [string, Row] => [
        work + rows,
        {
          label: `${label} ${rows.toLocaleString('en')} rows${rows > WHOLLY_READ_ROWS ? ', read only in part' : ''}`,
          unit,
          // Ten times the rows, and a half again for the noise of a single run.
          bar:
            index > 0 && rows <= WHOLLY_READ_ROWS
              ? { atMost: 15, timesRow: work + GROWING_ROWS[index - 1] }
              : undefined,
        },
      ]),
    ),
  ),
  maxRuns: 1,
  pillionOnly: true,
  async prepare(stage) {
    const pages = GROWING_ROWS.map((rows) => [`/${rows}`, `<body hidden>${table(rows)}`]);
    const { url } = await stage.site(Object.fromEntries(pages));
    const worker = (await stage.browser.target(EXTENSION_URL, ['service_worker'])).url;
    return [
      async (contender) => {
        const { meter } = contender;
        const figures: Record<string, number> = {};
        for (const rows of GROWING_ROWS) {
          await openHidden(contender, `${url}/${rows}`);
          figures[`first${rows}`] = (await meter.measure(() => contender.snapshot())).ms;
          figures[`changed${rows}`] = (await snapshotAfterChange(contender)).ms;
          figures[`heap${rows}`] = (await heapMiB(stage, `${url}/${rows}`)) + (await heapMiB(stage, worker));
          const { ms, result } = await meter.measure(() => meter.call('snapshot', { search: `INV-${rows}` }));
          expectIn(result.text, rows > WHOLLY_READ_ROWS ? 'not all searched' : `INV-${rows} |`);
          figures[`search${rows}`] = ms;
        }
        await contender.visit(`${url}/empty`);
        return figures;
      },
    ];
  },
};

export const article: Scenario = {
  rows: { tokens: { label: 'Read an article (Markdown, or the snapshot of a peer)', unit: 'tokens' } },
  maxRuns: 1,
  async prepare(stage) {
    const { url } = await stage.site({ '/article': articlePage() });
    return [
      async (contender) => {
        await contender.visit(`${url}/article`);
        const { tokens, result } = await contender.meter.measure(() => contender.article());
        expectIn(result, ...ARTICLE_MARKS);
        return { tokens };
      },
    ];
  },
};
