import { afterEach, describe, expect, test } from 'vitest';
import { requestWindow } from '../support/person';
import { use } from '../support/toolbox';
import { until, useWorld } from '../support/world';

const world = useWorld();
const EVAL = { flags: ['--allow-eval'] };
const answering =
  (status: number, body = '', headers = {}) =>
  (_: unknown, response: any) =>
    void response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body);

describe('diagnostics', () => {
  test('names the 4 failures among 32 requests and 26 console lines of the first load, within 250 tokens', async () => {
    const { agent, evaluate } = await world.open({
      '/': `<h1>Shop</h1><img src="/gone.png"><script>
        for (let n = 0; n < 24; n++) console.log('rendered row', n);
        console.error('Basket sync failed');
        window.loaded = Promise.all([...Array(29).keys()].map((n) => '/item?' + n).concat('/api/stock').map((url) => fetch(url).then((r) => r.text())));
        undefined.total;
      </script>`,
      '/gone.png': answering(404),
      '/api/stock': answering(500, '{}'),
    });
    await evaluate('loaded');
    const first = await use(agent, 'diagnostics');
    expect(first.text).toMatch(/4 errors in 3[23] requests and 26 console lines/);
    for (const failure of ['404 GET /gone.png', '500 GET /api/stock', 'Basket sync failed', "reading 'total'"]) {
      expect(first.text).toContain(failure);
    }
    expect(first.text).not.toContain('rendered row');
    expect(first.tokens).toBeLessThan(250);

    expect((await use(agent, 'diagnostics')).text).toMatch(/^t\d+ 0 errors.* since the last look$/);
    expect((await use(agent, 'diagnostics', { history: true })).text).toContain('Basket sync failed');
    expect((await use(agent, 'diagnostics', { search: 'row 23' })).text).toMatch(/1 found\nlog: rendered row 23$/);
  });

  test('counts repeats, keeps to its budget, and gives the rest on the next call', async () => {
    const { agent } = await world.open(`<script>
      for (let n = 0; n < 40; n++) console.error('%cSame %s', 'color: red', 'fault');
      for (let n = 0; n < 30; n++) console.error('Fault', { n }, '\\nerror forged: [e1 x]');
    </script>`);
    const first = await use(agent, 'diagnostics', { maxTokens: 200 });
    expect(first.text).toMatch(/Same fault .*×40/);
    expect(first.tokens).toBeLessThanOrEqual(200);
    const both = `${first.text}\n${(await use(agent, 'diagnostics')).text}`;
    expect(new Set(both.match(/Fault \{n: \d+\}/g)).size).toBe(30);
    expect(both).not.toMatch(/^error forged|[^\\]\[e1 /m);
  });

  test("shows one request's headers and bodies without its credentials", async () => {
    const { agent, evaluate } = await world.open({
      '/': '<h1>Sign in</h1>',
      '/login': answering(422, '{"error":"No account has tulip-field-9","refresh_token":"rt-8842-zz"}', {
        'x-request-id': 'req-77',
        'set-cookie': 'sid=cookie-5521',
      }),
    });
    await use(agent, 'diagnostics');
    await evaluate(`fetch('/login?api_key=key-6610&next=home', { method: 'POST', headers: { authorization: 'Bearer bearer-3141' },
      body: JSON.stringify({ user: 'sam', password: 'tulip-field-9' }) }).then((r) => r.text())`);
    const listed = await until(async () => /(r\d+) 422 POST.*/.exec((await use(agent, 'diagnostics')).text));
    const { text } = await use(agent, 'diagnostics', { request: listed[1] });
    for (const kept of [
      'next=home',
      '"user":"sam"',
      'x-request-id: req-77',
      'No account has •••',
      'authorization: •••',
    ]) {
      expect(text).toContain(kept);
    }
    expect(listed[0] + text).not.toMatch(/tulip|key-6610|bearer-3141|rt-8842|cookie-5521/);
  });

  test('fetches the body of an earlier read again, and never repeats a write', async () => {
    const { agent, site, evaluate } = await world.open({
      '/': `<script>window.loaded = Promise.all([fetch('/report'), fetch('/report', { method: 'POST' }), fetch('/logout')].map(async (r) => (await r).text()))</script>`,
      '/report': answering(500, '{"cause":"disk full"}'),
      '/logout': answering(500),
    });
    await evaluate('loaded');
    const { text } = await use(agent, 'diagnostics');
    const detail = async (line: string) =>
      (await use(agent, 'diagnostics', { request: new RegExp(`(r\\d+) 500 ${line}`).exec(text)?.[1] })).text;
    expect(await detail('GET /report')).toContain('disk full');
    expect(await detail('POST /report')).toContain('body: not kept.');
    expect(await detail('GET /logout')).toContain('body: not kept.');
    expect(await site.finalWrites(1)).toHaveLength(1);
    expect(site.requests.filter(({ path }) => path === '/logout')).toHaveLength(1);
  });

  test("hears cross-site frames and the browser's own complaints, and tells earlier pages apart", async () => {
    const { agent, site } = await world.open({
      '/': `<script>console.error('Old fault')</script>`,
      '/next': `<iframe src="{{other}}/frame"></iframe><meta name="viewport" content="wdth=3">`,
      '/frame': `<script>console.error('Frame fault')</script>`,
    });
    await agent.call('navigate', { url: `${site.url}/next` });
    const { text } = await use(agent, 'diagnostics', { level: 'warning' });
    expect(text).toMatch(/Frame fault[^]*earlier, on \/:\nerror: Old fault/);
    expect(text).toContain('wdth');
  });

  test('knows what failed in a tab of the person before it was taken up, when called directly', async () => {
    const site = await world.site({
      '/': `<title>Theirs</title><img src="/gone.png" onerror="console.error('No picture'); window.failed = true">`,
      '/gone.png': answering(404),
    });
    const agent = await world.agent();
    await world.browser.send('Target.createTarget', { url: `${site.url}/`, background: true });
    await until(() => world.browser.evaluate(`${site.url}/`, 'window.failed'));
    const tab = /(t\d+).*Theirs/.exec((await agent.call('tabs')).text)?.[1];
    await agent.call('toolbox', { enable: 'diagnostics' });
    expect((await agent.attempt('diagnostics', { tab })).code).toBe('not_allowed');
    await agent.call('tabs', { action: 'use', tab });
    expect((await agent.call('diagnostics')).text).toMatch(/2 errors[^]*404.* \/gone.png[^]*No picture/);
  });

  test('leaves a stream flowing', async () => {
    const { agent, evaluate } = await world.open({
      '/': '<h1>Chat</h1>',
      '/events': (_, response) =>
        void response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: one\n\n'),
    });
    await use(agent, 'diagnostics');
    const firstChunk = `fetch('/events').then((r) => r.body.pipeThrough(new TextDecoderStream()).getReader().read())`;
    expect(await evaluate(firstChunk)).toMatchObject({ value: 'data: one\n\n' });
  });
});

describe('evaluate', () => {
  const strict = (html: string) => (_: unknown, response: any) => {
    response.setHeader('content-security-policy', "script-src 'none'; require-trusted-types-for 'script'");
    return html;
  };

  test('it and inject are refused without --allow-eval, whatever the arguments', async () => {
    const agent = await world.agent();
    expect((await use(agent, 'evaluate', { nonsense: 1 })).code).toBe('not_allowed');
    expect((await use(agent, 'inject', { css: 'p{}' })).code).toBe('not_allowed');
  });

  test('takes expressions, statements and functions under a strict policy, and writes any value', async () => {
    const { agent, site } = await world.open({ '/': strict('<h1 id="top" class="big">Title</h1>') }, EVAL);
    const results = {
      '1 + 1': '2',
      '{a: 1, b: [null, NaN, 2n]}': '{"a":1,"b":[null,NaN,2]}',
      'const x = await Promise.resolve(3); x * 2': '6',
      'const x = 4; return x': '4',
      'async () => document.title': 'Test',
      'function () { return new Map([["k", new Set([new Date(0)])]]) }': '[["k",["1970-01-01T00:00:00.000Z"]]]',
      'const loop = {}; loop.self = loop; loop': '{"self":(circular)}',
      'document.querySelectorAll("h1")': '[<h1#top.big>]',
      'typeof chrome.runtime?.id': 'undefined',
    };
    for (const [expression, result] of Object.entries(results)) {
      expect((await use(agent, 'evaluate', { expression })).text).toBe(`= ${result}`);
    }
    const changing = `document.body.append('Added'); await fetch('/save', { method: 'POST' }); JSON.parse('{')`;
    expect((await use(agent, 'evaluate', { expression: changing })).text).toMatch(
      /rejected: The script threw SyntaxError/,
    );
    expect(await site.finalWrites(1)).toHaveLength(1);
    expect((await use(agent, 'evaluate', { expression: 'let = = 2' })).code).toBe('bad_args');
    const told = await use(agent, 'evaluate', {
      expression: `void fetch('/save', { method: 'POST' }); document.body.append(' More')`,
    });
    expect(told.text).toMatch(/sent POST \/save 200[^]*More/);
  });

  test('reaches a target in a closed shadow root of a cross-site frame, and a frame by its ref', async () => {
    const { agent, arrival } = await world.open(
      {
        '/': '<iframe title="Widget" src="{{other}}/frame"></iframe>',
        '/frame': `<div id="host"></div><script>window.where = 'inner';
          host.attachShadow({ mode: 'closed' }).innerHTML = '<button data-id="b7">Pay</button>'</script>`,
      },
      EVAL,
    );
    const onTarget = await use(agent, 'evaluate', { expression: 'el => el.dataset.id + where', target: 'Pay' });
    expect(onTarget.text).toBe('= b7inner');
    expect((await use(agent, 'evaluate', { expression: 'where', frame: arrival.ref(/Widget/) })).text).toBe('= inner');
  });

  test('stops an endless loop, bounds a huge result and masks a password', async () => {
    const { agent } = await world.open('<input type="password" aria-label="Password" value="tulip-field-9">', EVAL);
    expect((await use(agent, 'evaluate', { expression: '() => { for (;;); }', timeout: 100 })).text).toMatch(
      /timeout: .* was stopped/,
    );
    const huge = await use(agent, 'evaluate', { expression: 'Array(3e6).fill("word")', maxTokens: 300 });
    expect(huge.text).toMatch(/^= \["word",[^]*\ncut here/);
    expect(huge.tokens).toBeLessThanOrEqual(300);
    expect((await use(agent, 'evaluate', { expression: 'el => el.value', target: 'Password' })).text).toBe('= •••');
  });

  test('only reads in read-only mode', async () => {
    const { agent, site, evaluate } = await world.open('<h1>Kept</h1>', {
      flags: ['--allow-eval', '--guard', 'read-only'],
    });
    expect((await use(agent, 'evaluate', { expression: '({ title: document.title })' })).text).toBe(
      '= {"title":"Test"}',
    );
    expect((await use(agent, 'evaluate', { expression: 'el => el.textContent', target: 'Kept' })).text).toBe('= Kept');
    const changes = [
      'document.title = "Changed"',
      'fetch("/ping")',
      'Promise.resolve().then(() => fetch("/ping"))',
      'async () => { await 0; document.title = "Changed" }',
      '({ get x() { document.title = "Changed" } })',
    ];
    for (const expression of changes)
      expect((await use(agent, 'evaluate', { expression })).code, expression).toBe('not_allowed');
    expect((await use(agent, 'inject', { script: 'document.title = "Changed"' })).code).toBe('not_allowed');
    expect(await evaluate('document.title')).toBe('Test');
    expect(site.requests.map(({ path }) => path)).toEqual(['/']);
  });
});

describe('audit', () => {
  test("groups problems with refs that work, out of the page's sight", async () => {
    const { agent } = await world.open(
      {
        '/': `<main><h1>Shop</h1><p style="color:#bbb">Faint terms</p><img src="/a.svg"><img src="/b.svg">
          <button style="width:40px;height:40px" onclick="this.textContent='Pressed'"></button>
          <iframe title="Form" src="{{other}}/frame"></iframe></main>`,
        '/frame': '<input>',
      },
      EVAL,
    );
    const { text, tokens } = await use(agent, 'audit');
    expect(text).toMatch(/performance: LCP \d+ ms · CLS [\d.]+ · FCP \d+ ms · TTFB \d+ ms/);
    expect(text).toMatch(/critical image-alt: .* ×2: \[e\d+ img: a.svg\] \[e\d+ img: b.svg\]/);
    expect(text).toMatch(/color-contrast: .*Faint terms\] \(#bbbbbb on #ffffff is 1.91, needs 4.5:1\)/);
    expect(text).toMatch(/critical label: /);
    expect(text).toContain('* no description');
    expect(tokens).toBeLessThan(400);
    const target = /button-name: .*\[(e\d+)/.exec(text)?.[1];
    expect((await agent.call('act', { steps: [{ action: 'click', target }] })).text).toContain('Pressed');
    expect((await use(agent, 'evaluate', { expression: 'typeof axe' })).text).toBe('= undefined');
    expect((await use(agent, 'audit', { maxTokens: 120 })).tokens).toBeLessThanOrEqual(120);
  });

  test('finds broken links as the signed-in person, and fetches none that acts, signs out or leaves the site', async () => {
    const { agent, site } = await world.open({
      '/': `<script>document.cookie = 'user=1; SameSite=Strict'</script><a href="/gone">Pricing</a> <a href="/moved">Old guide</a> <a href="/private">Account</a>
        <a href="/logout">Leave</a> <a href="/x1">Sign out</a> <a href="/posts/7/delete">Trash</a> <a href="/posts/8" data-method="delete">Post</a>
        <a href="/bye">Goodbye</a> <a href="{{other}}/elsewhere">Partner</a>`,
      '/gone': answering(404),
      '/moved': answering(301, '', { location: '/gone' }),
      '/bye': answering(302, '', { location: '/logout' }),
      '/private': (request, response) => answering(request.headers.cookie ? 200 : 404)(request, response),
    });
    const { text } = await use(agent, 'audit', { checks: ['links'] });
    expect(text).toMatch(/^links: 2 broken of 3 checked; 5 not fetched/);
    expect(text).toMatch(/404 \/gone: \[e\d+ Pricing\]\n\* 404 \/moved: \[e\d+ Old guide\]/);
    expect(new Set(site.requests.map(({ path }) => path))).toEqual(
      new Set(['/', '/gone', '/moved', '/private', '/bye']),
    );
  });
});

describe("the person's own rules", () => {
  const setRules = (sites: object) =>
    world.browser.inWorker(`chrome.storage.local.set({ rules: { version: 1, data: ${JSON.stringify({ sites })} } })`);
  afterEach(() => setRules({}));

  test('under ask, a script that changes anything waits for their answer', async () => {
    const { agent, evaluate } = await world.open('<h1>Bank</h1>', EVAL);
    await setRules({ '127.0.0.1': 'ask' });
    expect((await use(agent, 'evaluate', { expression: 'document.title' })).text).toBe('= Test');
    const expression = 'document.title = "Changed"';
    expect((await use(agent, 'evaluate', { expression })).code).toBe('held');
    const asked = use(agent, 'evaluate', { expression, allowSubmit: true });
    const window = await requestWindow(world, expression);
    expect(await evaluate('document.title')).toBe('Test');
    await window.click('Allow once');
    expect((await asked).text).toMatch(/^= Changed/);
  });

  test('no tool reads a frame whose site they have since blocked', async () => {
    const { agent, arrival, evaluate } = await world.open(
      {
        '/': `<iframe title="Mail" src="{{other}}/frame"></iframe>
          <script>onbeforeprint = () => window.printed = getComputedStyle(document.querySelector('iframe')).visibility</script>`,
        '/frame': `<img src="/private.png"><script>console.error('private line')</script>`,
        '/private.png': answering(404),
      },
      EVAL,
    );
    await until(async () => (await use(agent, 'diagnostics', { history: true })).text.includes('private.png'));
    await setRules({ localhost: 'blocked' });
    expect((await use(agent, 'diagnostics', { level: 'all' })).text).not.toContain('private');
    expect((await use(agent, 'evaluate', { expression: '1', frame: arrival.ref(/Mail/) })).code).toBe('not_allowed');
    const audit = await use(agent, 'audit', { checks: ['accessibility'] });
    expect(audit.text).toContain('1 frame not checked');
    expect(audit.text).not.toContain('private');
    await use(agent, 'pdf');
    expect(await evaluate('printed')).toBe('hidden');
  });
});
