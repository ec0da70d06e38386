import fs from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { killRelay } from '../support/faults';
import { openSidePanel, requestWindow } from '../support/person';
import { until, useWorld } from '../support/world';

const world = useWorld();

const set = (target, value = `{{${target}}}`) => ({ action: 'set', target, value });
const SAVE = { action: 'click', target: 'Add guest' };
const FIELDS = `<label>Name <input name="name" required></label> <label>Diet <input name="diet"></label> <button>Add guest</button>`;
const FORM = `<form method="post" action="/guests">${FIELDS}</form>`;
const list = (...names) => JSON.stringify(names.map((Name) => ({ Name })));
const from = (site) => [{ action: 'navigate', value: site.url }, set('Name'), SAVE];
const received = (site) => site.writes().map(({ body }) => [...new URLSearchParams(body).values()].join('|'));
const resultsOf = ({ text }) =>
  Papa.parse(fs.readFileSync(/^results: (.*)/m.exec(text)[1], 'utf8'), { header: true, skipEmptyLines: true }).data;

/** A site that answers each write only when the test lets it. */
async function slowSite() {
  const answers = [];
  const site = await world.site({ '/': FORM, '/guests': () => new Promise((resolve) => answers.push(resolve)) });
  const answer = async () => (await until(() => answers.shift()))('<p role="status">Added</p>');
  return { site, answer, arrived: (count) => until(() => site.writes().length === count) };
}

test('refused rows are named, what was read is saved, and the mended results file sends only the rest', async () => {
  const { site, agent, arrival } = await world.open({
    '/': FORM,
    '/guests': ({ body }) =>
      body.includes('Bo&') ? `<p>That name is already on the list</p>${FORM}` : `<p id="n">Ticket ${body.length}</p>`,
  });
  const steps = [
    set(arrival.ref('Name'), '{{name}}'),
    set('Diet'),
    SAVE,
    { action: 'read', target: 'css=#n', timeout: 1 },
  ];
  const rows = world.file('guests.csv', 'Name;Diet\nAna;{{secret:PIN}}\nBo;fish\n;none\n');
  const first = await agent.call('act', { steps, rows, allowSubmit: true });
  expect(first.text).toMatch(
    /^rows: 1 done, 2 failed\nrow 3 \(Bo\) failed: That name is already.*\nrow 4 .* failed: Name: /,
  );
  expect(resultsOf(first)[0]).toMatchObject({ Name: 'Ana', status: 'done', 'css=#n': 'Ticket 38' });

  const results = fs.readFileSync(/^results: (.*)/m.exec(first.text)[1], 'utf8');
  await agent.call('navigate', { url: site.url });
  const mended = world.file('mended.csv', results.replace('Bo,', 'Bea,').replace(',none', 'Cy,none'));
  const second = await agent.call('act', {
    steps: steps.with(0, set('Name')),
    rows: mended,
    allowSubmit: true,
  });
  expect(second.text).toMatch(/^rows: 2 done, 1 skipped/);
  expect(received(site)).toEqual(['Ana|{{secret:PIN}}', 'Bo|fish', 'Bea|fish', 'Cy|none']);
});

test("in a form that keeps its values, an empty cell does not send the last row's, and an old error fails no row", async () => {
  const { site, agent } = await world.open({
    '/': `<p class="notice-error">Backups are overdue</p><form>${FIELDS}</form><div id="out" role="alert"></div><script>
      document.forms[0].onsubmit = async (event) => {
        event.preventDefault();
        const answer = await fetch('/guests.txt', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) });
        out.textContent = await answer.text();
      };</script>`,
    '/guests.txt': ({ body }) => (body.includes('stones') ? 'That diet is not allowed' : 'Guest added'),
  });
  const rows = world.file('diets.csv', 'Name,Diet\nAna,stones\nBo,stones\nCy,fish\nDi,\n');
  const reply = await agent.call('act', { steps: [set('Name'), set('Diet'), SAVE], rows, allowSubmit: true });
  expect(resultsOf(reply).map(({ status }) => status)).toEqual(['failed', 'failed', 'done', 'done']);
  expect(received(site)).toEqual(['Ana|stones', 'Bo|stones', 'Cy|fish', 'Di|']);
});

test('three refusals in a row end the job, and nothing is sent without allowSubmit', async () => {
  const { site, agent } = await world.open({
    '/': FORM,
    '/guests': (_, response) => void response.writeHead(403).end('No'),
  });
  const input = { steps: from(site), rows: list('A', 'B', 'C', 'D') };
  expect((await agent.attempt('act', input)).code).toBe('held');
  expect((await agent.attempt('act', { ...input, steps: [set('Nome')] })).text).toMatch(/bad_args.*Did you mean Name/);
  expect(site.writes()).toEqual([]);
  const reply = await agent.attempt('act', { ...input, allowSubmit: true });
  expect(reply.text).toMatch(
    /^error rejected: Three.*\nrows: 0 done, 3 failed, 1 not run\nrow 1 \(A\) failed: POST \/guests answered 403/,
  );
});

test('a row that is cut off while sending is unknown and is not sent again, unless again is true', async () => {
  const { site, answer, arrived } = await slowSite();
  const agent = await world.agent();
  const input = { steps: from(site), rows: list('Ana'), allowSubmit: true };
  const cut = agent.attempt('act', input);
  await arrived(1);
  await killRelay(world);
  expect((await cut).text).toMatch(/rows: 0 done, 1 unknown/);
  await answer();
  expect((await agent.call('act', input)).text).toMatch(/1 skipped\n.*1 of them may not have arrived/);
  const [reply] = await Promise.all([agent.call('act', { ...input, again: true }), answer()]);
  expect(reply.text).toMatch(/^rows: 1 done/);
  expect(received(site)).toEqual(['Ana|', 'Ana|']);
});

test('a job tells its progress, and stops after the present row', async () => {
  const { site, answer, arrived } = await slowSite();
  const agent = await world.agent();
  const told = [];
  const call = { name: 'act', arguments: { steps: from(site), rows: list('A', 'B', 'C'), allowSubmit: true } };
  const running = agent.client.callTool(call, undefined, { onprogress: (each) => told.push(each) });
  await answer();
  await arrived(2);
  await until(() => told.some(({ progress, total }) => progress === 1 && total === 3));
  const stopping = agent.call('job', { action: 'stop' });
  expect((await agent.call('job', { action: 'list' })).text).toBe('running j1: 1 of 3 · Enter rows');
  await answer();
  expect((await stopping).text).toMatch(/^rows: 2 done, 1 not run/);
  await running;
  expect(received(site)).toEqual(['A|', 'B|']);
});

test('a client that leaves ends its job, with the results on disk', async () => {
  const { site, answer, arrived } = await slowSite();
  const agent = await world.agent();
  const rows = world.file('leaving.csv', 'Name\nA\nB\nC\n');
  agent.attempt('act', { steps: from(site), rows, allowSubmit: true }).catch(() => {});
  await answer();
  await arrived(2);
  await agent.close();
  const text = `results: ${world.env.PILLION_HOME}/output/leaving-results.csv`;
  expect(resultsOf({ text }).map(({ status }) => status)).toEqual(['done', 'unknown', 'not run']);
});

test('one question covers the rows still to do, and Pause holds them', async () => {
  const { site, answer, arrived } = await slowSite();
  await Promise.all([
    (await world.agent()).call('act', { steps: from(site), rows: list('Ana'), allowSubmit: true }),
    answer(),
  ]);
  const agent = await world.agent(['--guard', 'ask']);
  const panel = await openSidePanel(world);
  const running = agent.call('act', { steps: from(site), rows: list('Ana', 'Bo', 'Cy'), allowSubmit: true });
  const question = await requestWindow(world, 'Cy');
  expect(await question.text()).not.toContain('Ana');
  await question.click('Allow 2 rows');
  await arrived(2);
  await panel.click('Pause');
  await answer();
  await until(async () => (await agent.call('job', { action: 'list' })).text.includes('Resume'));
  expect(await site.finalWrites(2)).toHaveLength(2);
  await panel.click('Resume');
  await answer();
  expect((await running).text).toMatch(/^rows: 2 done, 1 skipped/);
});

test('a site that answers with the form that edits the new record gets a new record for each row', async () => {
  const { site, agent } = await world.open({
    '/': FORM,
    '/guests': (_, response) => void response.writeHead(303, { location: '/edit' }).end(),
    '/edit': FORM.replace('/guests', '/guests/1'),
  });
  await agent.call('act', { steps: [set('Name'), SAVE], rows: list('Ana', 'Bo'), allowSubmit: true });
  expect(site.writes().map(({ path }) => path)).toEqual(['/guests', '/guests']);
});
