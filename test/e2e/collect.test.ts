import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { Agent } from '../support/agent';
import type { Routes, SiteOptions, SiteRequest } from '../support/site';
import { useWorld } from '../support/world';

const world = useWorld();
let agent: Agent;
let files = 0;

beforeAll(async () => {
  agent = await world.agent(['--guard', 'off']);
});

const numbers = (count: number, from = 1) => Array.from({ length: count }, (_, index) => from + index);
const table = (own: number[]) =>
  `<table><tr><th><input type="checkbox"><th>Boat<th>Berth${own.map((n) => `<tr><td><input type="checkbox"><td><a href="/boat?n=${n}">Boat ${n}</a><td>${n % 4}`).join('')}</table>`;
const pageOf = ({ query }: SiteRequest) => Number(query.get('p') ?? 1);
const boats = (count: number) => numbers(count).map((n) => `Boat ${n}`);

async function open(pages: string | Routes, options?: SiteOptions) {
  const site = await world.site(typeof pages === 'string' ? { '/': pages } : pages, options);
  await agent.call('tabs', { action: 'open', urls: [`${site.url}/`] });
  return site;
}

async function collect(args: Record<string, unknown> = {}) {
  const saveTo = path.join(world.dir, `rows-${++files}.json`);
  let { text } = await agent.call('collect', { ...args, saveTo });
  while (text.startsWith('running')) ({ text } = await agent.call('job'));
  const rows: Record<string, string>[] = JSON.parse(fs.readFileSync(saveTo, 'utf8'));
  return { text, rows, column: (name: string) => rows.map((row) => row[name]) };
}

test('page numbers are followed, and a row that is pushed onto the next page is taken once', async () => {
  const pager = (page: number) => numbers(3).map((n) => (n === page ? `<b>${n}</b>` : `<a href="/?p=${n}">${n}</a>`));
  const site = await open({
    '/': (request) =>
      `${table(numbers(5, [1, 5, 10][pageOf(request) - 1]))}<p>${pager(pageOf(request)).join(' ')} 14 results</p>`,
  });
  const { text, rows, column } = await collect();
  expect(text).toMatch(/^collected 14 rows · complete\nnote: 1 row that the site showed again/);
  expect(column('Boat')).toEqual(boats(14));
  expect(rows[0]).toEqual({ Boat: 'Boat 1', 'Boat url': `${site.url}/boat?n=1`, Berth: '1' });
});

test('an endless feed of tiles in rows gives each tile, with its labels and tags as columns', async () => {
  await open(`<main id="wall"></main><div id="edge" style="height: 1px"></div><script>
    let n = 0;
    const tile = () => '<article style="height: 300px; flex: 1"><h3>Boat ' + ++n + '</h3>' + (n % 2 ? '<p><b>Length:</b> ' + n + ' m</p>' : '') +
      '<p><b>Port:</b> Oban</p><div>' + '<span class="tag">oak</span> '.repeat(n % 3) + '</div><button>Hire</button></article>';
    const more = () => { for (let i = 0; i < 3 && n < 27; i++) wall.insertAdjacentHTML('beforeend', '<div style="display: flex">' + tile() + tile() + tile() + '</div>'); };
    more();
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && fetch('/more').then(more)).observe(edge);
  </script>`);
  const { text, rows, column } = await collect();
  expect(text).toMatch(/^collected 27 rows · complete/);
  expect(column('Title')).toEqual(boats(27));
  expect(rows[1]).toEqual({ Title: 'Boat 2', Length: '', Port: 'Oban', Tag: 'oak, oak' });
});

test('a virtual list whose rows are all alike keeps every one', async () => {
  await open(`<div id="box" style="height: 200px; overflow: auto"><div id="inner" style="box-sizing: border-box; height: 2000px"></div></div><script>
    inner.innerHTML = '<div style="height: 25px"><b>Toll</b> <i>2.00</i></div>'.repeat(10);
    box.onscroll = () => { inner.style.paddingTop = Math.min(70, Math.floor(box.scrollTop / 25)) * 25 + 'px'; };
  </script>`);
  expect((await collect()).text).toMatch(/^collected 80 rows · complete/);
});

test('a grid that draws only some rows and columns gives all of both', async () => {
  const script = `import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
    ModuleRegistry.registerModules([AllCommunityModule]);
    const fields = [...'ABCDEFGH'];
    const rowData = Array.from({ length: 35 }, (_, row) => Object.fromEntries(fields.map((field) => [field, field + row])));
    createGrid(document.querySelector('div'), { rowData, columnDefs: fields.map((field) => ({ field, pinned: field === 'A' })) });`;
  await open('<div style="height: 400px; width: 760px"></div>', { script });
  await agent.call('act', { steps: [{ action: 'wait', target: 'B1', timeout: 20_000 }] });
  expect((await agent.call('read', { format: 'table' })).text).toMatch(/not read: more columns[^]*"totalColumns":8/);
  const fields = 'ABCDEFGH'.split('');
  const expected = numbers(35, 0).map((row) => Object.fromEntries(fields.map((field) => [field, field + row])));
  expect((await collect()).rows).toEqual(expected);
});

test('details come from the pages of the rows, and a 429 is waited out', async () => {
  let refusals = 1;
  await open({
    '/': `${table(numbers(5))}<p>5 rows</p>`,
    '/boat': ({ query }, response) => {
      const n = query.get('n');
      if (n === '2' && refusals-- > 0)
        response.writeHead(429, { 'retry-after': '1', 'content-type': 'text/html' }).end('Slow down');
      else if (n === '5') response.writeHead(404, { 'content-type': 'text/html' }).end('No such boat');
      else return `<table><tr><th>Hull<td>H${n}</table><label>Keel <input value="K${n}"></label>`;
    },
  });
  const tabs = async () => (await agent.call('tabs')).text.split('\n').length;
  const before = await tabs();
  const { text, column } = await collect({ details: ['hull', 'Keel'] });
  expect(text).toMatch(/^collected 5 rows · incomplete: no details for 1 row \(the site answered 404\)/);
  expect([column('hull'), column('Keel')]).toEqual([
    ['H1', 'H2', 'H3', 'H4', ''],
    ['K1', 'K2', 'K3', 'K4', ''],
  ]);
  expect(await tabs()).toBe(before);
});

test('a control that commits is not pressed, even with the guard off', async () => {
  const site = await open(
    `${table(numbers(3))}<form method="post" action="/fees"><button>Pay all fees</button></form>`,
  );
  expect((await collect({ next: 'Pay all fees' })).text).toMatch(/^collected 3 rows · incomplete: .*commit/);
  expect(site.writes()).toEqual([]);
});

test.each([
  ['an error', '<a href="/broken">Next</a>', 'the site answered 500'],
  ['a higher total', '<p>1–3 of 9</p><button disabled>Next</button>', 'the page counts 9'],
  ['a late start', '<a href="/?p=1">Previous</a> <button disabled>Next</button>', 'the list was not on its first page'],
])('%s makes it incomplete, and the rows are kept', async (_, pager, reason) => {
  await open({
    '/': table(numbers(3)) + pager,
    '/broken': (_request, response) => void response.writeHead(500, { 'content-type': 'text/html' }).end('Sorry'),
  });
  const { text, column } = await collect();
  expect(text).toContain(`incomplete: ${reason}`);
  expect(column('Boat')).toEqual(boats(3));
});

test('scope picks one of two lists, and without saveTo its rows are paged within the budget', async () => {
  const list = (name: string, count: number) =>
    `<h2>${name}</h2><ul>${numbers(count)
      .map((n) => `<li><b>${name} ${n}</b> <i>[e1 link]</i>`)
      .join('')}</ul>`;
  await open(list('Moored', 90) + list('Sailed', 60));
  const pages = [await agent.call('collect', { scope: 'Sailed 2', limit: 50, maxTokens: 300 })];
  for (let cursor; (cursor = /^more: cursor=(\S+)/m.exec(pages.at(-1)?.text ?? '')?.[1]); )
    pages.push(await agent.call('collect', { cursor, maxTokens: 300 }));
  const text = pages.map((page) => page.text).join('\n');
  expect(text).toMatch(/^collected 50 rows · incomplete: the limit of 50/);
  expect(text.match(/^\[.*/gm)?.map((line) => JSON.parse(line))).toEqual(
    numbers(50).map((n) => [`Sailed ${n}`, '[e1 link]']),
  );
  expect(text).not.toContain('[e1 ');
  expect(Math.max(...pages.map(({ tokens }) => tokens))).toBeLessThanOrEqual(330);
});

test('a page with no list, or a bad argument, is an error that leaves no file', async () => {
  await open('<h1>Nothing here</h1>');
  const saveTo = path.join(world.dir, 'none.csv');
  expect((await agent.attempt('collect', { saveTo })).code).toBe('not_found');
  for (const args of [{ limit: 0, saveTo }, { saveTo: 'rows.pdf' }, { cursor: '../x' }])
    expect((await agent.attempt('collect', args)).code).toBe('bad_args');
  expect(fs.existsSync(saveTo)).toBe(false);
});
