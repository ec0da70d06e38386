// Writes that only the network shows. Each case is judged by what reached the server.
import { beforeAll, describe, expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import type { Agent } from '../support/agent';
import { putWorkerToSleep } from '../support/faults';
import { requestWindow } from '../support/person';
import type { Site } from '../support/site';
import { until, useWorld } from '../support/world';

const CLIENTS = `import axios from 'axios'; import ky from 'ky'; import { GraphQLClient } from 'graphql-request';
  Object.assign(window, { axios, ky, graphql: new GraphQLClient(location.origin + '/graphql') });`;

const world = useWorld();
const messages: string[] = [];
let trusting: Agent;
let asking: Agent;
let site: Site;
let shown = '';

beforeAll(async () => {
  let sockets: WebSocketServer | undefined;
  site = await world.site(
    {
      '/': '',
      '/page': (_, response) => {
        sockets ??= new WebSocketServer({ server: (response.socket as any).server }).on('connection', (peer) =>
          peer.on('message', (data) => messages.push(String(data as Buffer))),
        );
        return `${shown}<button>Help</button><script src="/bundle.js"></script>`;
      },
      '/notes/4': 'gone',
      '/rpc': 'done',
      '/graphql': (_, response) =>
        void response.writeHead(200, { 'content-type': 'application/json' }).end('{"data":{}}'),
    },
    { script: CLIENTS },
  );
  [trusting, asking] = await Promise.all([world.agent(), world.agent(['--guard', 'ask'])]);
});

const click = (target: string) => ({ action: 'click', target });
const POOF = [click('Poof')];
const poof = (code: string) => `<p>Tax 2030 <button onclick="${code}">Poof</button>`;
const received = () => site.writes().map(({ method, path }) => `${method} ${path}`);

let visits = 0;

async function visit(agent: Agent, html: string) {
  const url = `${site.url}/page?visit=${++visits}.`;
  shown = html;
  await agent.call('navigate', { url });
  site.requests.length = 0;
  return (expression: string) => world.browser.evaluate(url, expression);
}

async function held(agent: Agent, args: Record<string, unknown>) {
  const reply = await agent.attempt('act', args);
  expect(reply.code, reply.text).toBe('held');
  return reply;
}

async function answering(button: string, reply: ReturnType<Agent['attempt']>, shows: string) {
  await (await requestWindow(world, shows)).click(button);
  return reply;
}

describe('one that is held during a wait for its answer', () => {
  const page = poof("setTimeout(() => axios.delete('/notes/4').then(() => this.replaceWith('Removed')), 1000)");
  const steps = [...POOF, { action: 'wait', target: 'Removed', timeout: 30_000 }];

  test('ends the wait, and is laid on the step that caused it', async () => {
    await visit(trusting, page);
    expect((await held(trusting, { steps })).text).toMatch(/^error held: step 1 .*\n.*not run: step 2/);
    expect((await trusting.call('act', { resume: true, allowSubmit: true })).text).toMatch(/^ok 2\/2/);
    expect(received()).toEqual(['DELETE /notes/4']);
  });

  test('is put to the person at once, and the wait goes on after their yes', async () => {
    await visit(asking, page);
    const reply = await answering('Allow once', asking.attempt('act', { steps, allowSubmit: true }), 'Poof');
    expect(reply.text).toMatch(/^ok 2\/2 · sent DELETE \/notes\/4 200/);
    expect(received()).toEqual(['DELETE /notes/4']);
  });
});

test('the question about a cell names its column, and leaves out the fields of other rows', async () => {
  await visit(
    asking,
    `<table><tr><th>Item<th>Stock<th>Note<tr><td>Rope<td tabindex="0" onclick="axios.patch('/rpc', [1])">4<td>
      <tr><td>Paint<td>9<td><input aria-label="Remark" value="Dries slowly"></table>`,
  );
  const reply = asking.attempt('act', { steps: [click('cell=Rope | Stock')], allowSubmit: true });
  const question = await requestWindow(world, 'Click "4" under "Stock"');
  expect(await question.text()).not.toContain('Dries slowly');
  await question.click('No');
  expect((await reply).code).toBe('denied');
});

describe('is held, and goes once when resumed', () => {
  test.each([
    ['axios', "axios.delete('/notes/4')", 'DELETE /notes/4', 'sent DELETE /notes/4 200'],
    [
      'ky, whose row has gone',
      "this.parentNode.remove(); ky.delete('/notes/4')",
      'DELETE /notes/4',
      'sent DELETE /notes/4 200',
    ],
    [
      'graphql-request',
      "graphql.request('mutation DropNote { deleteNote(id: 4) { id } }')",
      'POST /graphql',
      'sent POST /graphql 200 (DropNote)',
    ],
    [
      'a worker',
      "new Worker(window.URL.createObjectURL(new Blob([`fetch('${location.origin}/notes/4', { method: 'DELETE' })`])))",
      'DELETE /notes/4',
      'sent DELETE /notes/4 200',
    ],
  ])('%s', async (_, code, write, told) => {
    await visit(trusting, poof(code));
    let { text } = await trusting.attempt('act', { steps: POOF });
    await until(async () => /\bheld\b/.test(text) || void ({ text } = await trusting.call('snapshot')));
    expect(received()).toEqual([]);
    expect((await trusting.call('act', { resume: true, allowSubmit: true })).text).toContain(told);
    expect(received()).toEqual([write]);
  });
});

test('a released request to another origin keeps its body and its headers', async () => {
  const api = await world.site({
    '/send': (_, response) => {
      response
        .setHeader('access-control-allow-origin', site.url)
        .setHeader('access-control-allow-headers', 'authorization, content-type');
      return 'ok';
    },
  });
  await visit(
    trusting,
    poof(`axios.post('${api.other}/send', { to: 'Ana' }, { headers: { authorization: 'Bearer fig' } })`),
  );
  await held(trusting, { steps: POOF });
  await trusting.call('act', { steps: POOF, allowSubmit: true });
  const posts = api.requests.filter(({ method }) => method === 'POST');
  expect(posts.map(({ body, headers }) => [body, headers.authorization, headers.origin])).toEqual([
    ['{"to":"Ana"}', 'Bearer fig', site.url],
  ]);
});

test('of two writes that start together at one address, the held one is not the one called sent', async () => {
  await visit(
    trusting,
    poof("graphql.request('query Notes { notes { id } }'); graphql.request('mutation DropNote { deleteNote { id } }')"),
  );
  const { text } = await held(trusting, { steps: POOF });
  expect(text).toContain('sent POST /graphql 200 (Notes) · not sent: POST /graphql (DropNote)');
});

test('a write that the person refuses stays refused when ky retries it', async () => {
  const evaluate = await visit(asking, poof("ky.delete('/notes/4').catch(() => (window.gaveUp = true))"));
  const reply = await answering('No', asking.attempt('act', { steps: POOF, allowSubmit: true }), '/notes/4');
  expect(reply.code).toBe('denied');
  await until(() => evaluate('window.gaveUp'));
  expect(received()).toEqual([]);
});

test('losing the debugger sends neither a held write nor its retry', async () => {
  const evaluate = await visit(trusting, poof("ky.delete('/notes/4').catch(() => (window.gaveUp = true))"));
  await held(trusting, { steps: POOF });
  // The browser tells of a detach only when it is not the extension's own.
  await world.browser.inWorker(`chrome.debugger.getTargets().then((all) => Promise.all(all
    .filter(({ url }) => url.endsWith('visit=${visits}.'))
    .map(({ tabId }) => chrome.debugger.detach({ tabId }).then(() => chrome.debugger.onDetach.dispatch({ tabId }, 'target_closed')))))`);
  await until(() => evaluate('window.gaveUp'));
  expect(received()).toEqual([]);
});

test('a socket message is held while pings pass it, and is listed when it goes', async () => {
  const socket = `<script>const socket = new WebSocket('ws://' + location.host); socket.onopen = () => (window.isOpen = true)</script>`;
  const evaluate = await visit(
    trusting,
    poof("socket.send(JSON.stringify({ type: 'deleteNote' })); socket.send('ping')") + socket,
  );
  await until(() => evaluate('window.isOpen'));
  await held(trusting, { steps: POOF });
  await until(() => messages.length > 0);
  expect(messages).toEqual(['ping']);
  expect((await trusting.call('act', { steps: POOF, allowSubmit: true })).text).toContain('sent WS / (deleteNote)');
  await until(() => messages.length > 1);
  expect(messages).toEqual(['ping', '{"type":"deleteNote"}']);
});

test('a write that shows nothing goes under trust, and under ask only once the person has called it harmless', async () => {
  const html = poof("axios.post('/rpc', [7, 1])");
  await visit(trusting, html);
  expect((await trusting.call('act', { steps: POOF })).text).toContain('sent POST /rpc 200');
  await visit(asking, html);
  expect((await held(asking, { steps: POOF })).text).toContain('nothing shows that it is harmless');
  await answering('Remember as harmless', asking.call('act', { resume: true, allowSubmit: true }), '/rpc');
  await asking.call('act', { steps: POOF });
  expect(received()).toEqual(['POST /rpc', 'POST /rpc']);
});

test('a save shortcut that only opens a dialog asks nothing, and one that saves is held', async () => {
  await visit(
    asking,
    `<textarea aria-label="Cell"></textarea><dialog id="naming">Name it</dialog><script>onkeydown = (event) => {
      if (event.key !== 's') return;
      event.preventDefault();
      naming.open ? axios.post('/rpc', { sort: 'name' }) : naming.show();
    }</script>`,
  );
  const steps = [{ action: 'press', target: 'Cell', value: 'Control+s' }];
  expect((await asking.call('act', { steps })).text).toContain('Name it');
  expect((await held(asking, { steps })).text).toContain('POST /rpc, and the shortcut saves');
  expect(received()).toEqual([]);
});

test('a save shortcut is not blamed for the layout that the page keeps after every step', async () => {
  await visit(
    asking,
    `<input aria-label="Cell"><script>onkeydown = ({ key }) =>
      /^[as]$/.test(key) && axios.put('/rpc', { data: { layout: { lastKey: key } } }) && false</script>`,
  );
  for (const value of ['Control+a', 'Control+s'])
    await asking.call('act', { steps: [{ action: 'press', target: 'Cell', value }] });
  expect(received()).toEqual(['PUT /rpc', 'PUT /rpc']);
});

test('a question calls a nameless editor by its kind, and an application that fills the window no dialog', async () => {
  await visit(
    asking,
    `<div style="position: fixed; inset: 0"><div role="region"><button>Undo</button></div><div role="region">
      <div class="cm-editor"><div contenteditable role="textbox" class="cm-content"><div class="cm-line">total()</div></div></div>
    </div></div>`,
  );
  const steps = [{ action: 'press', target: 'css=.cm-content', value: 'Shift+Enter' }];
  const reply = asking.attempt('act', { steps, allowSubmit: true });
  const window = await requestWindow(world, 'Press Shift+Enter on the code editor');
  const text = await window.text();
  await window.click('No');
  await reply;
  expect(text).toMatch(/Code editor\s+total\(\)/);
  expect(text).not.toContain('dialog');
});

test('a query goes under ask, and waits under strict', async () => {
  const html = poof("graphql.request('query Notes { notes { id } }')");
  await visit(asking, html);
  await asking.call('act', { steps: POOF });
  expect(received()).toEqual(['POST /graphql']);
  const strict = await world.agent(['--guard', 'strict']);
  await visit(strict, html);
  await held(strict, { steps: POOF });
  expect(received()).toEqual([]);
});

test("a write after a long timer is its own step's, whatever step came since", async () => {
  await visit(asking, `<button onclick="setTimeout(() => axios.put('/rpc', [4]), 2500)">Whoosh</button>`);
  await asking.call('act', { steps: [click('Whoosh')] });
  await until(async () => /^held: .*Whoosh.*PUT \/rpc/m.test((await asking.call('snapshot')).text));
  expect(received()).toEqual([]);
});

test('one permission does not cover the next step', async () => {
  await visit(trusting, `${poof("axios.delete('/notes/4')")}<button onclick="axios.post('/rpc')">Pay now</button>`);
  await held(trusting, { steps: [{ ...click('Pay now'), allowSubmit: true }, click('Poof')] });
  expect(received()).toEqual(['POST /rpc']);
});

test('text from one site is typed into another only with a yes, which covers that pair', async () => {
  const carrier = await world.agent(['--guard', 'ask']);
  await visit(carrier, '<p>Account GB29 NWBK 6016 1331 9268 19, held by ana@example.org');
  shown = '<label>Memo <input></label>';
  await carrier.call('navigate', { url: `${site.other}/page` });
  const fill = (value: string) => carrier.attempt('fill', { fields: [{ target: 'Memo', value }] });
  expect((await fill('Invoice 2031-04-01, account 7')).isError).toBe(false);
  expect((await answering('Allow for these sites', fill('gb29nwbk60161331926819'), 'gb29')).isError).toBe(false);
  expect((await fill('ana@example.org')).isError).toBe(false);
});

test('"Ask before each new site" keeps the first request back until the person has answered', async () => {
  const ask = (askNewSites: boolean) =>
    world.browser.inWorker(
      `chrome.storage.local.set({ preferences: { version: 1, data: { askNewSites: ${askNewSites} } } })`,
    );
  const newcomer = await world.agent();
  await ask(true);
  try {
    site.requests.length = 0;
    const reply = await answering('No', newcomer.attempt('navigate', { url: `${site.other}/rpc` }), 'localhost');
    expect([reply.code, site.requests]).toEqual(['denied', []]);
  } finally {
    await ask(false);
  }
});

test('a dropped write stays refused after the worker is stopped, and its own step can still send it', async () => {
  const evaluate = await visit(
    trusting,
    poof("(window.attempt = () => axios.delete('/notes/4').then(() => 'sent', () => 'failed'))()"),
  );
  await held(trusting, { steps: POOF });
  await trusting.call('act', { steps: [click('Help')] });
  await putWorkerToSleep(world);
  // The first retry wakes the worker, the second meets the browser's rules, and the third a new debugger session.
  const fates = [await evaluate('attempt()'), await evaluate('attempt()')];
  await trusting.call('act', { steps: [click('Help')] });
  expect([...fates, await evaluate('attempt()'), ...received()]).toEqual(['failed', 'failed', 'failed']);
  await trusting.call('act', { steps: POOF, allowSubmit: true });
  expect(received()).toEqual(['DELETE /notes/4']);
});
