// Read-only, host lists and secrets, judged by what reached the server.
import { expect, test } from 'vitest';
import { stopWorker } from '../support/faults';
import { until, useWorld } from '../support/world';

const world = useWorld();

const click = (target: string) => ({ action: 'click', target });
const WRITER = `<script>
  const attempt = (promise) => promise.then(() => 'sent', () => 'refused');
  const socket = () => new Promise((open, fail) => Object.assign(new WebSocket('/socket'), { onopen: open, onerror: fail }));
  const viaWorker = async () => {
    await navigator.serviceWorker.register('/worker.js');
    const { active } = await navigator.serviceWorker.ready;
    return new Promise((resolve) => { navigator.serviceWorker.onmessage = ({ data }) => resolve(data); active.postMessage(0); });
  };
  const tryAll = () => Promise.all([
    ...['POST', 'PUT', 'DELETE'].map((method) => attempt(fetch('/sink', { method }))),
    attempt(socket()),
    viaWorker(),
    attempt(fetch('{{other}}/read', { headers: { 'x-key': '1' } })),
  ]);
</script>`;

test('read-only refuses every write of an agent tab, outlasts the worker, and ends with the client', async () => {
  const { site, agent, evaluate } = await world.open(
    {
      '/': `<form id="sheet" method="post" action="/sink"><input aria-label="Name" id="who"><button>Next</button></form>${WRITER}`,
      '/worker.js': `onmessage = async ({ source }) =>
        source.postMessage(await fetch('/sink', { method: 'POST' }).then(() => 'sent', () => 'refused'))`,
      '/read': (_, response) =>
        void response.writeHead(200, { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' }).end(),
    },
    { flags: ['--guard', 'read-only'] },
  );
  expect(await evaluate('tryAll()')).toEqual([...Array(5).fill('refused'), 'sent']);
  const next = await agent.attempt('fill', { fields: [{ target: 'Name', value: 'Ana' }], submit: 'Next' });
  expect([next.code, await evaluate('who.value')]).toEqual(['not_allowed', 'Ana']);
  expect(site.requests.filter(({ path }) => path === '/sink' || path === '/socket')).toEqual([]);

  await stopWorker(world);
  expect(await evaluate(`attempt(fetch('/sink', { method: 'POST' }))`)).toBe('refused');
  await until(() => agent.call('snapshot'));
  expect(await evaluate(`attempt(fetch('/sink', { method: 'POST' }))`)).toBe('refused');

  await agent.close();
  await until(async () => (await evaluate(`attempt(fetch('/sink', { method: 'POST' }))`)) === 'sent');
});

test.each([
  ['--block-hosts', 'localhost'],
  ['--allow-hosts', '127.0.0.1'],
])('%s holds for links, frames, popups and redirects', async (...flags) => {
  const { site, agent, arrival } = await world.open(
    {
      '/': `<a href="{{other}}/vault" target="_blank">Partner</a> <button onclick="window.open('{{other}}/vault')">Window</button>
        <a href="/hop" target="_blank" rel="noreferrer">Detour</a> <iframe src="{{other}}/vault"></iframe>`,
      '/hop': (_, response) => void response.writeHead(302, { location: `${site.other}/vault` }).end(),
      '/vault': '<title>Quince</title><h1>Quince</h1>',
    },
    { flags },
  );
  const onHome = (target: string) => agent.attempt('act', { tab: arrival.tab, steps: [click(target)] });
  const link = await onHome('Partner');
  const replies = [arrival, link, await onHome('Window'), await onHome('Detour'), await agent.call('tabs')];
  const redirected = await agent.attempt('navigate', { tab: arrival.tab, url: `${site.url}/hop` });
  expect([link.code, redirected.code]).toEqual(['not_allowed', 'not_allowed']);
  expect(replies.map(({ text }) => text).join('\n')).not.toMatch(/Quince/);
  expect(site.requests.filter(({ path }) => path === '/vault')).toEqual([]);
});

test('a secret is typed only on its own site, and never comes back', async () => {
  const file = world.file('secrets.txt', '[127.0.0.1]\nKEY = "fig & plum 42"\n');
  const { site, agent } = await world.open(
    {
      '/': '<form action="/echo"><input name="k" aria-label="Key"><button>Look up</button></form><iframe src="{{other}}/inner"></iframe>',
      '/inner': '<input aria-label="Elsewhere" oninput="fetch(`/leak?${this.value}`)">',
      '/echo': ({ query }) => `<p>Got ${query.get('k')}, or ${btoa(query.get('k') ?? '')}`,
    },
    { flags: ['--secrets', file] },
  );
  const fill = (target: string, submit?: string) =>
    agent.attempt('fill', { fields: [{ target, value: '{{secret:KEY}}' }], submit });
  for (const target of ['Elsewhere', 'css=iframe']) expect((await fill(target)).code).toBe('not_allowed');
  const tabbing = { action: 'type', target: 'Key', value: '\t\t{{secret:KEY}}' };
  expect((await agent.attempt('act', { steps: [tabbing] })).code).toBe('bad_args');
  const replies = [await fill('Key', 'Look up'), await agent.call('read'), await agent.call('tabs')];
  expect(site.requests.flatMap(({ path, query }) => (/echo|leak/.test(path) ? [...query.values()] : []))).toEqual([
    'fig & plum 42',
  ]);
  expect(replies[0]?.text).toMatch(/Got •••, or •••/);
  expect(replies.map(({ text }) => text).join('\n')).not.toMatch(/plum/);
});
