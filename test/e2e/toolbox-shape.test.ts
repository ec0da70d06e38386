import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stopWorker } from '../support/faults';
import { use } from '../support/toolbox';
import { until, useWorld } from '../support/world';

/** Its frame throws the debugger off, as a password manager's does. */
const otherExtension = {
  'manifest.json': JSON.stringify({
    manifest_version: 3,
    name: 'Adds a frame',
    version: '1',
    content_scripts: [{ matches: ['http://127.0.0.1/*'], js: ['frame.js'] }],
    web_accessible_resources: [{ resources: ['frame.html'], matches: ['<all_urls>'] }],
  }),
  'frame.js': `addEventListener('intrude', () => document.body.append(Object.assign(document.createElement('iframe'), { src: chrome.runtime.getURL('frame.html') })))`,
  'frame.html': '',
};

const world = useWorld({ otherExtension });
const EVAL = { flags: ['--allow-eval'] };
const fetched = (url: string, init = '{}') =>
  `fetch('${url}', ${init}).then(async (r) => r.status + ' ' + (await r.text()), () => 'failed')`;

describe('network', () => {
  test("the media preset holds from the agent's first load, spares the person's tab, and ends with the client", async () => {
    const site = await world.site({
      '/': (request) => `<video src="/film.mp4?${request.query}" preload="auto"></video><img src="/logo.svg"><script>
        window.tried = Promise.all([new Promise((done) => document.querySelector('video').onerror = done), fetch('/list.m3u8?${request.query}').catch(() => {})])</script>`,
    });
    const agent = await world.agent();
    const mediaFor = (who: string) =>
      site.requests.filter(({ path, query }) => query.has(who) && path !== '/').map(({ path }) => path);
    expect((await use(agent, 'network', { block: ['media'] })).text).toContain('blocked: media');
    await agent.call('navigate', { url: `${site.url}/?agent` });
    await world.browser.evaluate(`${site.url}/?agent`, 'tried.then(() => {})');
    await world.browser.send('Target.createTarget', { url: `${site.url}/?person` });
    await until(() => new Set(mediaFor('person')).size === 2);
    expect(mediaFor('agent')).toEqual([]);
    expect(site.requests.map(({ path }) => path)).toContain('/logo.svg');

    await agent.close();
    await until(async () => (await world.browser.evaluate(`${site.url}/?agent`, fetched('/list.m3u8'))) !== 'failed');
  });

  test('adds a header for its own origin alone, also across a redirect', async () => {
    const { agent, site, evaluate } = await world.open({
      '/': '<h1>App</h1>',
      '/away': (_, response) => void response.writeHead(302, { location: `${site.other}/landed` }).end(),
    });
    await use(agent, 'network', { headers: { 'X-Preview': 'on' } });
    await evaluate(
      `Promise.all(['/own', '/away', '${site.other}/third'].map((url) => fetch(url, { mode: 'no-cors' }))).then(() => {})`,
    );
    await agent.call('navigate', { url: `${site.url}/away` });
    const sentTo = (wanted: string) =>
      site.requests.filter(({ path }) => path === wanted).map(({ headers }) => headers['x-preview']);
    expect(['/own', '/away', '/third', '/landed'].map(sentTo)).toEqual([
      ['on'],
      ['on', 'on'],
      [undefined],
      [undefined, undefined],
    ]);
    expect((await use(agent, 'network', { headers: ['X-HTTP-Method-Override: DELETE'] })).code).toBe('not_allowed');
  });

  test('mocks requests, in a new cross-site frame too, and takes script only with --allow-eval', async () => {
    const { agent, site, evaluate } = await world.open({
      '/': '<h1>App</h1>',
      '/framed': '<iframe src="{{other}}/frame"></iframe>',
      '/frame': `<script>fetch('/api/1/cart').then((r) => r.json()).then(({ items }) => document.body.append(items + ' items'))</script>`,
    });
    await use(agent, 'network', { mock: { url: '/api/*/cart', status: 201, body: { items: 3 } } });
    expect(await evaluate(fetched(`${site.other}/api/2/cart`, `{ method: 'PUT' }`))).toBe('201 {"items":3}');
    await agent.call('act', {
      steps: [
        { action: 'navigate', value: `${site.url}/framed` },
        { action: 'wait', target: '3 items' },
      ],
    });
    expect(site.requests.filter(({ path }) => path.includes('cart'))).toEqual([]);
    const script = { url: '/app.js', body: 'run()', contentType: 'text/javascript' };
    expect((await use(agent, 'network', { mock: [script] })).code).toBe('not_allowed');
  });

  test('a block reaches what a service worker would fetch', async () => {
    const { agent, site, evaluate } = await world.open({
      '/': `<script>navigator.serviceWorker.register('/worker.js')</script>`,
      '/worker.js': `onactivate = (event) => event.waitUntil(clients.claim()); onfetch = (event) => event.respondWith(fetch(event.request))`,
    });
    await until(() => evaluate('!!navigator.serviceWorker.controller'));
    await use(agent, 'network', { block: ['/track'] });
    expect(await evaluate(fetched('/track'))).toBe('failed');
    expect(site.requests.map(({ path }) => path)).not.toContain('/track');
  });

  test('blocks by address, throttles, goes offline, and comes back from the error page', async () => {
    const { agent, evaluate } = await world.open({ '/': '<h1>App</h1>', '/a.txt': 'a' });
    await use(agent, 'network', { block: ['/ads/*.js'], throttle: '4g' });
    expect(await evaluate(fetched('/ads/x/y.js'))).toBe('failed');
    expect(
      await evaluate(`(async (start) => (await fetch('/a.txt'), performance.now() - start))(performance.now())`),
    ).toBeGreaterThan(150);
    await use(agent, 'network', { offline: true });
    expect(await evaluate(`navigator.onLine`)).toBe(false);
    expect((await agent.attempt('navigate', { url: 'reload' })).text).toContain('ERR_INTERNET_DISCONNECTED');
    expect((await use(agent, 'diagnostics')).text).toContain('ERR_INTERNET_DISCONNECTED GET /');
    expect((await use(agent, 'network', { reset: true })).text).toMatch(/network: normal$/);
    expect((await agent.call('navigate', { url: 'reload' })).text).toContain('App');
    expect(await evaluate(fetched('/ads/x/y.js'))).toMatch(/^200/);
  });
});

test('while the debugger is thrown off, a mocked write fails and the agent is told; then all comes back', async () => {
  const { agent, site, evaluate } = await world.open('<h1>App</h1>');
  await use(agent, 'emulate', { width: 444 });
  await use(agent, 'network', { mock: [{ url: '/order', body: 'mocked' }] });
  await evaluate(`new Promise((loaded) => {
    document.body.addEventListener('load', () => loaded(), true);
    dispatchEvent(new Event('intrude'));
  })`);
  await until(async () => /emulate and network is suspended/.test((await agent.call('snapshot')).text));
  await until(async () => (await evaluate(fetched('/order'))) === 'failed');
  expect(await evaluate(fetched('/order', `{ method: 'POST' }`))).toBe('failed');
  expect((await use(agent, 'emulate', { width: 500 })).code).toBe('unsupported');

  await evaluate(`document.querySelector('iframe').remove()`);
  await until(async () => !/suspended/.test((await agent.call('snapshot')).text));
  await until(async () => (await evaluate(fetched('/order', `{ method: 'POST' }`))) === '200 mocked');
  expect(await evaluate('innerWidth')).toBe(444);
  expect(site.writes()).toEqual([]);
});

describe('emulate', () => {
  const ENVIRONMENT = `[innerWidth, navigator.maxTouchPoints > 0, matchMedia('(prefers-color-scheme: dark)').matches,
    matchMedia('(prefers-reduced-motion)').matches, navigator.language, (1.5).toLocaleString(), new Date(0).getHours(), Object.keys(navigator.geolocation).length > 0]`;

  test('changes what the page and the server see, and is undone when the client leaves', async () => {
    const { agent, site, evaluate } = await world.open(`<meta name="viewport" content="width=device-width">
      <style>@media (min-width: 500px) { button { display: none } }</style><button onclick="this.textContent='Opened'">Menu</button>`);
    const before = await evaluate(ENVIRONMENT);
    const phone = await use(agent, 'emulate', { device: 'iPhone 15', colorScheme: 'dark', reducedMotion: true });
    expect(phone.text).toMatch(/iPhone 15 · viewport 393×852 · dark · reduced motion[^]*button: Menu/);
    await use(agent, 'emulate', { locale: 'de-DE', timezone: 'Asia/Tokyo', latitude: 48.2, longitude: 16.4 });
    await agent.call('navigate', { url: 'reload' });
    expect(await evaluate(ENVIRONMENT)).toEqual([393, true, true, true, 'de-DE', '1,5', 9, true]);
    expect(
      await evaluate(
        'new Promise((tell) => navigator.geolocation.getCurrentPosition(({ coords }) => tell(coords.latitude)))',
      ),
    ).toBe(48.2);
    expect(site.requests.at(-1)?.headers).toMatchObject({
      'user-agent': expect.stringContaining('iPhone'),
      'accept-language': 'de-DE',
    });
    expect((await agent.call('act', { steps: [{ action: 'click', target: 'Menu' }] })).text).toContain('Opened');
    expect((await use(agent, 'emulate', { width: 800, timezone: 'Mars/Olympus' })).code).toBe('bad_args');
    expect(await evaluate('innerWidth')).toBe(393);

    await agent.close();
    await expect.poll(() => evaluate(ENVIRONMENT), { timeout: 10_000 }).toEqual(before);
  });

  test('it and a mock outlive a restart of the worker', async () => {
    const { agent, evaluate } = await world.open('<h1>App</h1>', EVAL);
    await use(agent, 'emulate', { width: 444 });
    await use(agent, 'network', { mock: [{ url: '/api', body: 'mocked' }] });
    await stopWorker(world);
    expect((await use(agent, 'evaluate', { expression: 'innerWidth' })).text).toBe('= 444');
    expect(await evaluate(fetched('/api'))).toBe('200 mocked');
  });
});

describe('storage', () => {
  const PAGES = {
    '/': (_: unknown, response: any) => {
      response.setHeader('set-cookie', ['sid=cookie-5521; HttpOnly', 'admin=yes; Path=/admin']);
      return `<iframe src="{{other}}/frame"></iframe><script>localStorage.theme = 'sepia'; sessionStorage.step = '2'</script>`;
    },
    '/frame': '',
  };

  test("lists names without values, and clears this site's alone once the commit is allowed", async () => {
    const { agent, site, evaluate } = await world.open(PAGES);
    const other = { name: 'other', value: '1', url: site.other };
    await world.browser.send('Storage.setCookies', { cookies: [other] });
    const { text } = await use(agent, 'storage');
    expect(text).toMatch(/admin = ••• \(\/admin[^]*sid = ••• \(HttpOnly[^]*theme = •••[^]*step = •••/);
    expect(text).not.toMatch(/cookie-5521|sepia|other/);
    expect((await use(agent, 'storage', { action: 'set', type: 'local', key: 'a', value: 'b' })).code).toBe(
      'not_allowed',
    );

    expect((await use(agent, 'storage', { action: 'clear' })).code).toBe('held');
    expect(await evaluate('localStorage.length')).toBe(1);
    await use(agent, 'storage', { action: 'clear', allowSubmit: true });
    expect(await evaluate('localStorage.length + sessionStorage.length')).toBe(0);
    expect((await world.browser.send('Storage.getCookies')).cookies).toMatchObject([{ name: 'other' }]);
  });

  test('shows and sets values with --allow-eval, and a cookie keeps its protections', async () => {
    const { agent, site, evaluate } = await world.open(PAGES, EVAL);
    expect((await use(agent, 'storage', { key: 'theme' })).text).toContain('theme = "sepia"');
    await use(agent, 'storage', { action: 'set', type: 'session', key: 'step', value: '3' });
    await use(agent, 'storage', { action: 'set', type: 'cookies', key: 'sid', value: 'new' });
    expect(await evaluate(`fetch('/who').then(() => [sessionStorage.step, document.cookie])`)).toEqual(['3', '']);
    expect(site.requests.at(-1)?.headers.cookie).toBe('sid=new');
    expect((await use(agent, 'storage', { action: 'set', type: 'cookies', key: 'sid', value: 'a;b' })).code).toBe(
      'rejected',
    );
  });
});

test('inject adds CSS and script under a strict policy, again on each load of that origin, until reset', async () => {
  const page = (_: unknown, response: any) => {
    response.setHeader('content-security-policy', "default-src 'self'");
    return '<link rel="stylesheet" href="/site.css"><p>Banner</p>';
  };
  const { agent, site, evaluate } = await world.open({ '/': page, '/site.css': 'p { display: block }' }, EVAL);
  const added = await use(agent, 'inject', {
    css: 'p { display: none }',
    script: 'document.body.append("Added")',
    persist: true,
  });
  expect(added.text).toContain('added 1 CSS rule; ran the script');
  expect(await evaluate('document.body.innerText')).toBe('Added');
  expect((await agent.call('navigate', { url: `${site.other}/` })).text).toMatch(/\nBanner$/);
  expect((await agent.call('navigate', { url: `${site.url}/` })).text).toMatch(/\nAdded$/);
  await use(agent, 'inject', { reset: true });
  expect(await evaluate('document.body.innerText')).toContain('Banner');
  expect((await agent.call('navigate', { url: 'reload' })).text).toMatch(/\nBanner$/);
  expect((await use(agent, 'inject', { css: 'nonsense' })).code).toBe('bad_args');
});

test('pdf saves every page, without what a card field holds', async () => {
  const { agent, evaluate } = await world.open(`<h1 style="break-after: page">Invoice</h1>
    <input autocomplete="cc-number" value="4242424242424242" style="font-family: monospace">
    <script>onbeforeprint = () => window.printed = getComputedStyle(document.querySelector('input')).visibility</script>`);
  const file = path.join(world.dir, 'invoice.pdf');
  expect((await use(agent, 'pdf', { saveTo: file, format: 'Letter', landscape: true })).text).toMatch(
    /saved 2 pages.*invoice.pdf/,
  );
  expect(fs.readFileSync(file, 'latin1')).toMatch(/^%PDF[^]*MediaBox \[0 0 792 612\]/);
  expect(await evaluate('printed')).toBe('hidden');
  await until(() => evaluate(`document.querySelector('input').checkVisibility({ visibilityProperty: true })`));
});

test('serve gives a folder to open, reloads the tab when a file changes, and closes with the client', async () => {
  world.file('site/index.html', '<title>Draft</title><link rel="stylesheet" href="/a.css"><h1>Hello</h1>');
  world.file('site/a.css', 'h1 { color: red }');
  const agent = await world.agent();
  await agent.call('toolbox', { enable: 'serve' });
  const [url = ''] = /http:\/\/127\.0\.0\.1:\d+\//.exec((await agent.call('serve', { path: 'site' })).text) ?? [];
  expect((await agent.call('navigate', { url })).text).toContain('# Hello');
  world.file('site/a.css', 'h1 { display: none }');
  await until(async () => !(await agent.call('snapshot', { diff: false })).text.includes('Hello'));
  expect((await use(agent, 'serve', { path: world.home })).code).toBe('not_allowed');
  await agent.close();
  await expect(fetch(url)).rejects.toThrow();
});
