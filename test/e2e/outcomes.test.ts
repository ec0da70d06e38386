import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { click, RECORDER, steps } from '../fixtures/steps';
import { until, useWorld } from '../support/world';

const world = useWorld();

test('a form is filled and submitted with the session that the person has', async () => {
  const site = await world.site({
    '/enter': (_, response) =>
      void response.writeHead(302, { 'set-cookie': 'session=7; HttpOnly; SameSite=Strict', location: '/home' }).end(),
    '/order': `<form method="post" action="/orders"><label>Town <input name="town"></label><label><input type="checkbox" name="gift"> Gift</label><button>Place order</button></form>`,
    '/orders': (_, response) => void response.writeHead(303, { location: '/thanks' }).end(),
    '/thanks': '<h1>Order taken</h1>',
  });
  await world.browser.send('Target.createTarget', { url: `${site.url}/enter` });
  await until(() => site.requests.some(({ path }) => path === '/home'));
  const agent = await world.agent();
  await agent.call('navigate', { url: `${site.url}/order` });
  const held = await agent.attempt('fill', {
    fields: [
      { target: 'Town', value: 'Évora' },
      { target: 'Gift', value: 'yes' },
    ],
    submit: 'Place order',
  });
  expect([held.code, site.writes()]).toEqual(['held', []]);
  const sent = await agent.call('fill', { fields: [], submit: 'Place order', allowSubmit: true });
  expect(sent.text).toMatch(/^ok 1\/1 · sent POST \/orders 303\n[^]*Order taken/);
  expect((await site.finalWrites(1)).map(({ body, headers }) => [body, headers.cookie])).toEqual([
    ['town=%C3%89vora&gift=on', 'session=7'],
  ]);
});

test('the outcome waits for a chain of requests, but not for polling, a stream or an animation', async () => {
  const { agent, site } = await world.open({
    '/': `<p id="spin">Working</p><button onclick="load()">Load</button><p id="out"></p><script>
      setInterval(() => fetch('/poll?at=' + Date.now(), { method: 'POST' }), 250);
      new EventSource('/stream');
      (function turn() { spin.style.marginLeft = Math.random() * 9 + 'px'; requestAnimationFrame(turn); })();
      async function load() { await fetch('/first'); out.textContent = await (await fetch('/second.txt')).text(); }
    </script>`,
    '/poll': () => sleep(400, ''),
    '/stream': (_, response) => void response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n'),
    '/first': () => sleep(200, ''),
    '/second.txt': () => sleep(200, 'Both arrived'),
  });
  expect(site.writes().length).toBeGreaterThan(0);
  const reply = await agent.call('act', steps(click('Load')));
  expect(reply.text).toContain('+ Both arrived');
  expect(reply.text).not.toContain('loading');
});

test('a panel that fades in is in the outcome', async () => {
  const { agent } =
    await world.open(`<button onclick="panel.className = 'open'">More</button><p id="panel">Opening hours</p>
    <style>#panel { visibility: hidden; transition: visibility 0s .3s } #panel.open { visibility: visible }</style>`);
  expect((await agent.call('act', steps(click('More')))).text).toContain('+ Opening hours');
});

test('the outcome waits for a debounce, and tells of a message that has gone again', async () => {
  const { agent, evaluate } = await world.open({
    '/': `<label>Search <input oninput="clearTimeout(window.wait); wait = setTimeout(find, 300)"></label><p id="out"></p><div id="bar"></div><script>
      const original = setTimeout;
      async function find() {
        bar.innerHTML = '<p role="alert">Spelling corrected</p>';
        out.textContent = await (await fetch('/hits.txt')).text();
        bar.innerHTML = '';
      }</script>`,
    '/hits.txt': () => sleep(100, 'Two hits'),
  });
  const reply = await agent.call('act', steps({ action: 'type', target: 'Search', value: 'ink' }));
  expect(reply.text).toMatch(/shown and gone again: "Spelling corrected"[^]*\+ Two hits/);
  await until(() => evaluate('setTimeout === original'));
});

test("neither printing nor a file chooser opens on the person's screen", async () => {
  const { agent } = await world.open(
    '<button onclick="print()">Print</button> <label>Photo <input type="file"></label>',
  );
  expect((await agent.call('act', steps(click('Print'), click('Photo')))).text).toMatch(
    /set it with files[^]*asked to print/,
  );
});

test('a submit whose answer fails is not offered for repeating', async () => {
  const { agent } = await world.open({
    '/': '<form method="post" action="/cut"><button>Send</button></form>',
    '/cut': (_, response) => void response.destroy(),
  });
  const { text } = await agent.attempt('act', steps(click('Send')));
  expect(text).toMatch(/may have taken effect.*sent POST \/cut \(no answer/);
});

test('a popup that its opener wrote can be read', async () => {
  const { agent } = await world.open(
    `<button onclick="window.open('').document.write('<h1>Receipt 7</h1>')">Show</button>`,
  );
  const tab = /new tab: (t\d+)/.exec((await agent.call('act', steps(click('Show')))).text)?.[1];
  expect((await agent.call('snapshot', { tab })).text).toContain('# Receipt 7');
  await agent.call('tabs', { action: 'close', tab });
});

test('a failed read, a page error and a refused write are each reported', async () => {
  const { agent } = await world.open({
    '/': `<button onclick="fetch('/gone'); fetch('/notes?token=abc', { method: 'PUT' }); missing()">Sync</button>`,
    '/gone': (_, response) => void response.writeHead(404).end(),
    '/notes': (_, response) => void response.writeHead(409).end(),
  });
  expect((await agent.call('act', steps(click('Sync')))).text).toBe(
    'ok 1/1 · sent PUT /notes 409 · GET /gone answered 404\npage error: ReferenceError: missing is not defined\nno change',
  );
});

test('a batch follows links across pages with the same labels', async () => {
  const { agent } = await world.open({
    '/': ({ query }) =>
      sleep(80, `<h1>Page ${query.get('n') ?? 0}</h1><a href="/?n=${Number(query.get('n')) + 1}">Next</a>`),
  });
  expect((await agent.call('act', steps(click('Next'), click('Next'), click('Next')))).text).toContain('# Page 3');
  expect((await agent.call('navigate', { url: 'back' })).text).toContain('# Page 2');
  expect((await agent.call('navigate', { url: 'forward' })).text).toContain('# Page 3');
  expect((await agent.attempt('navigate', { url: 'forward' })).code).toBe('not_found');
  expect((await agent.call('navigate', { url: '#top' })).text).not.toContain('loading');
});

test('an alert in the middle of a fill ends the call, and says which fields were not tried', async () => {
  const { agent, evaluate } = await world.open(
    `<label>Size <select onchange="alert('Large costs more')"><option>Small<option>Large</select></label><label>Town <input id="town"></label>`,
  );
  const reply = await agent.attempt('fill', {
    fields: [
      { target: 'Size', value: 'Large' },
      { target: 'Town', value: 'Hue' },
    ],
  });
  expect(reply.text).toMatch(/^error dialog_open.*Large costs more/);
  expect((await agent.attempt('snapshot')).code).toBe('dialog_open');
  expect((await agent.call('act', steps({ action: 'accept' }))).text).toContain('Size = "Large"');
  expect(await evaluate('town.value')).toBe('');
});

test('a prompt keeps its default, and a dialog raised after a request can be answered in the same batch', async () => {
  const { agent, evaluate } = await world.open({
    '/': `${RECORDER}<button onclick="fetch('/slow').then(() => did(prompt('Name', 'Untitled')))">Name it</button>`,
    '/slow': () => sleep(200, ''),
  });
  await agent.call('act', steps(click('Name it'), { action: 'accept' }));
  expect(await evaluate('done')).toEqual(['Untitled']);
});

test('closing a tab with unsaved work waits for the answer to its prompt', async () => {
  const { agent, arrival } = await world.open(
    '<button onclick="onbeforeunload = (event) => event.preventDefault()">Edit</button>',
  );
  await agent.call('act', steps(click('Edit')));
  expect((await agent.attempt('tabs', { action: 'close', tab: arrival.tab })).code).toBe('dialog_open');
  expect((await agent.call('act', steps({ action: 'accept' }))).text).toContain(`${arrival.tab} has closed`);
});

test.each([
  ["fetch('/grant', { method: 'POST' }).then(() => window.close())", /^ok 1\/1 · sent POST \S*\/grant 200\n/],
  ['window.close()', /^ok 1\/1 · no write was seen before the tab closed\n/],
])('a tab that closes by %s still has its writes told', async (script, headline) => {
  const { agent } = await world.open({
    '/': `<button onclick="window.open('/ask')">Link</button>`,
    '/ask': `<button onclick="${script}">Go on</button>`,
  });
  const tab = /new tab: (t\d+)/.exec((await agent.call('act', steps(click('Link')))).text)?.[1];
  expect((await agent.call('act', { tab, ...steps(click('Go on')), allowSubmit: true })).text).toMatch(headline);
});

test('a popup that closes itself hands the agent back to its opener', async () => {
  const { agent } = await world.open({
    '/': `<button onclick="open('/pick', '', 'width=300,height=300')">Pick</button><p id="out"></p>`,
    '/pick': `<title>Colours</title><button onclick="opener.out.textContent = 'Teal it is'; window.close()">Teal</button>`,
  });
  const popup = /new tab: (t\d+) Colours/.exec((await agent.call('act', steps(click('Pick')))).text)?.[1];
  expect((await agent.call('act', { tab: popup, ...steps(click('Teal')) })).text).toContain(
    `${popup} has closed; calls now go to t1`,
  );
  expect((await agent.call('snapshot')).text).toContain('Teal it is');
});

test('a cancelled call runs none of its later steps', async () => {
  const { agent, site } = await world.open(
    `<button onclick="fetch('/one')">One</button><button onclick="fetch('/two')">Two</button>`,
  );
  const cancel = new AbortController();
  const call = agent
    .attempt('act', steps(click('One'), { action: 'wait', timeout: 1500 }, click('Two')), cancel.signal)
    .catch(() => 'cancelled');
  await until(() => site.requests.some(({ path }) => path === '/one'));
  cancel.abort();
  expect(await call).toBe('cancelled');
  await agent.call('act', steps({ action: 'wait', timeout: 100 }));
  expect(site.requests.map(({ path }) => path)).not.toContain('/two');
});

test("an address that fails, a download and the browser's own pages each get the right answer", async () => {
  const { agent, site } = await world.open({
    '/': '<h1>Start</h1>',
    '/reset': (_, response) => void response.destroy(),
    '/report': (_, response) =>
      void response.writeHead(200, { 'content-disposition': 'attachment; filename=report.csv' }).end('a,b'),
  });
  expect((await agent.call('navigate', { url: `${site.url}/report` })).text).toMatch(
    /^downloaded \/.*report\.csv \(3 bytes\)/,
  );
  expect((await agent.attempt('navigate', { url: `${site.url}/reset` })).text).toMatch(
    /^error not_found.*ERR_EMPTY_RESPONSE/,
  );
  expect((await agent.attempt('snapshot')).text).toMatch(/^error not_found.*could not load/);
  expect((await agent.attempt('navigate', { url: 'chrome://settings' })).code).toBe('not_allowed');
  expect((await agent.attempt('navigate', { url: 'two words' })).code).toBe('bad_args');
  expect((await agent.call('navigate', { url: site.url.replace('http://', '') })).text).toContain('# Start');
});

test('a page that never finishes gives what has loaded, and one that never answers says so', async () => {
  const site = await world.site({
    '/half': (_, response) =>
      void response.writeHead(200, { 'content-type': 'text/html' }).write(`<h1>First half</h1>${' '.repeat(2000)}`),
    '/mute': () => {},
  });
  const [first, second] = await Promise.all([world.agent(), world.agent()]);
  const [half, mute] = await Promise.all([
    first.call('navigate', { url: `${site.url}/half` }),
    second.attempt('navigate', { url: `${site.url}/mute` }),
  ]);
  expect(half.text).toMatch(/loading[^]*# First half/);
  expect(mute.text).toMatch(/^error timeout: t1 is still loading/);
});

test("the person's tab is listed, but used only once taken up; another agent's is not given away", async () => {
  const { agent, site } = await world.open({
    '/': '<title>Work</title>',
    '/mine': '<title>Letters</title><h1>Dear all</h1>',
  });
  await world.browser.send('Target.createTarget', { url: `${site.url}/mine` });
  const other = await world.agent();
  const list = await until(async () =>
    /^(t\d+) Work.*another agent's[^]*^(t\d+) Letters/m.exec((await other.call('tabs')).text),
  );
  const [, work, letters] = list;
  expect((await other.attempt('snapshot', { tab: letters })).code).toBe('not_allowed');
  expect((await other.call('tabs', { action: 'use', tab: letters })).text).toContain('# Dear all');
  expect((await other.attempt('tabs', { action: 'use', tab: work })).code).toBe('not_allowed');
  await agent.close();
  await until(async () => !(await other.attempt('tabs', { action: 'use', tab: work })).isError);
});

test('a password that a form puts in the address is masked there', async () => {
  const { agent } = await world.open(`<form><input name="user" value="ana">
    <input type="password" name="login[password]" value="tide 4&pool">
    <input name="passwordless" value="no"><button>Sign in</button></form>`);
  const replies = [
    await agent.call('act', { ...steps(click('Sign in')), allowSubmit: true }),
    await agent.call('tabs', { action: 'list' }),
  ];
  for (const { text } of replies) expect(text).toContain('?user=ana&login%5Bpassword%5D=•••&passwordless=no');
});

test('a read step with no target shows the page, and one with a value is told what it takes', async () => {
  const { agent } = await world.open('<h1>Tides</h1><p>High water at noon</p>');
  expect((await agent.call('act', steps({ action: 'read' }))).text).toContain('High water at noon');
  const refused = await agent.attempt('act', steps({ action: 'read', value: 'html' }));
  expect(refused.text).toContain('read takes no value, only target, in.');
});

test('a minimal outcome shows a dialog that opened, and only counts the rest', async () => {
  const { agent } = await world.open(`<button onclick="naming.show(); this.after('Untitled')">Name it</button>
    <dialog id="naming"><label>File name <input></label></dialog>`);
  const { text } = await agent.call('act', { ...steps(click('Name it')), detail: 'minimal' });
  expect(text).toContain('textbox: File name');
  expect(text).not.toContain('Untitled');
});
