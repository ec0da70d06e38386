import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { useWorld } from '../support/world';

const world = useWorld();

const fileOf = (name) => fs.readFileSync(path.join(world.env.PILLION_HOME, 'flows', `${name}.json`), 'utf8');
const received = (site) => site.writes().map(({ body }) => [...new URLSearchParams(body).values()].join('|'));

test('a flow finds its row by name, keeps no password, and is named once to the next client', async () => {
  let boats = ['Heron', 'Petrel', 'Tern'];
  const { site, agent, arrival } = await world.open({
    '/': () =>
      `<table>${boats.map((boat) => `<tr><td>${boat}<td><a href="/book?boat=${boat}">Details</a>`).join('')}</table>`,
    '/book': ({
      query,
    }) => `<form method="post" action="/bookings"><input type="hidden" name="boat" value="${query.get('boat')}">
      <label>Day <input name="day"></label> <label>Club password <input type="password" name="key"></label> <button>Book now</button></form>`,
  });
  await agent.call('act', { steps: [{ action: 'click', target: /Petrel \| \[(e\d+)/.exec(arrival.text)[1] }] });
  const fields = [
    { target: 'Day', value: 'Monday' },
    { target: 'password', value: 'plum tree' },
  ];
  await agent.call('fill', { fields, submit: 'Book now', allowSubmit: true });
  await agent.call('flow', { action: 'save', name: 'boat', values: { boat: 'Petrel', day: 'Monday' } });
  expect(fileOf('boat')).not.toMatch(/plum|Petrel|"e\d/);

  boats = ['Tern II', 'Tern', 'Petrel'];
  const next = await world.agent();
  expect((await next.call('navigate', { url: site.url })).text).toMatch(/\n.*"boat" \(boat, day, Club password\)$/);
  expect((await next.call('navigate', { url: site.url })).text).not.toContain('"boat"');
  const run = (values) => next.attempt('flow', { action: 'run', name: 'Boat', values, allowSubmit: true });
  expect((await run({ boat: 'Tern' })).text).toMatch(/bad_args.*day, Club password/);
  const values = { boat: 'Tern', day: 'Friday', 'club password': 'fig' };
  expect((await run(values)).text).toMatch(/^ok 5\/5 · sent POST \/bookings 200/);

  boats = ['Tern II', 'Petrel'];
  expect((await run(values)).text).toMatch(/^error not_found: step 2 [^]*not run: .*Friday[^]*Tern II/);
  expect(received(site)).toEqual(['Petrel|Monday|plum tree', 'Tern|Friday|fig']);
});

test('a job is saved as a flow, and pillion run fails unless every row went', async () => {
  const { site, agent } = await world.open({
    '/': '<form method="post" action="/notes"><label>Note <input name="note"></label> <button>Post note</button></form>',
    '/notes': ({ body }) => (body.includes('rude') ? '<p class="error">Mind your words</p>' : 'Thanks'),
  });
  const steps = [
    { action: 'set', target: 'Note', value: '{{Note}}' },
    { action: 'click', target: 'Post note' },
  ];
  await agent.call('act', { steps, rows: [{ Note: 'one' }], allowSubmit: true });
  await agent.call('flow', { action: 'save', name: 'note' });
  const run = (...args) => world.pillion('run', 'note', '--guard', 'trust', ...args);
  expect(await run('--set', 'note=a=b')).toMatchObject({ status: 1, stdout: expect.stringMatching(/^error held/) });
  expect((await run('--set', 'note=a=b', '--allow-commits')).status).toBe(0);
  world.file('notes.csv', 'note\nrude\ntwo\n');
  const partly = await run('--rows', 'notes.csv', '--allow-commits');
  expect(partly).toMatchObject({ status: 1, stdout: expect.stringMatching(/^rows: 1 done, 1 failed/) });
  expect(received(site)).toEqual(['one', 'a=b', 'rude', 'two']);

  await agent.call('flow', { action: 'forget', name: 'note' });
  expect((await agent.attempt('flow', { action: 'show', name: 'note' })).code).toBe('not_found');
});
