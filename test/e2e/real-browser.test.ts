// What shows only in a headed browser: hidden tabs, the active tab, and another extension's frame.
import { beforeAll, describe, expect, test } from 'vitest';
import { click, RECORDER, steps } from '../fixtures/steps';
import type { Agent } from '../support/agent';
import type { Site } from '../support/site';
import { until, useWorld } from '../support/world';

/** Like a password manager, it adds its own frame: at once on pages that ask, else when a password field is used. */
const otherExtension = {
  'manifest.json': JSON.stringify({
    manifest_version: 3,
    name: 'Key ring',
    version: '1',
    content_scripts: [{ matches: ['<all_urls>'], js: ['ring.js'] }],
    web_accessible_resources: [{ resources: ['ring.html'], matches: ['<all_urls>'] }],
  }),
  'ring.html': 'Stored keys',
  'ring.js': `const show = () => document.body.insertAdjacentHTML('beforeend', '<iframe src="' + chrome.runtime.getURL('ring.html') + '"></iframe>');
    if (document.getElementById('ring')) show();
    document.querySelector('[type=password]')?.addEventListener('keydown', show, { once: true });`,
};

const world = useWorld({ headed: true, otherExtension });

const activeUrl = () => world.browser.inWorker<string>('chrome.tabs.query({ active: true }).then(([tab]) => tab.url)');
const REAL = `${RECORDER}<button onclick="did(event.isTrusted)">Ping</button>`;

test('a hidden tab gets real clicks, and a link that opens a tab leaves the person where they were', async () => {
  const before = await activeUrl();
  const { agent, evaluate } = await world.open(`${REAL} <a href="/more" target="_blank">More</a>`);
  expect((await agent.call('act', steps(click('Ping'), click('More')))).text).toContain('new tab: t2');
  expect(await evaluate('done')).toEqual([true]);
  await until(async () => (await activeUrl()) === before);
});

test('following shows the tab and clicks for real; in the background the active tab gets in-page input', async () => {
  const { agent, site, evaluate } = await world.open(REAL, { flags: ['--watch', 'follow'] });
  expect(await activeUrl()).toBe(`${site.url}/`);
  await agent.call('act', steps(click('Ping')));
  await agent.close();
  const quiet = await world.agent();
  const tab = await until(async () => /^(t\d+) .*\(in front\)/m.exec((await quiet.call('tabs')).text)?.[1]);
  await quiet.call('tabs', { action: 'use', tab });
  expect((await quiet.call('act', steps(click('Ping')))).text).toContain('clicked in-page');
  expect(await evaluate('done')).toEqual([true, false]);
});

test('typing goes on in-page, with no key lost or repeated, when the debugger is thrown off', async () => {
  const { agent, evaluate } = await world.open('<label>Password <input id="word" type="password"></label>');
  const word = 'correct horse battery staple, '.repeat(6);
  const reply = await agent.call('act', steps({ action: 'type', target: 'Password', value: word }));
  expect(reply.text).toContain('input was made in-page');
  expect(await evaluate('word.value')).toBe(word);
});

test('with the debugger refused, clicks, keys and drags still work, and the reply says how', async () => {
  const { agent, site, evaluate } = await world.open(`${RECORDER}<h1 id="ring">Desk</h1>
    <p draggable="true" ondragstart="event.dataTransfer.setData('text', 'memo')">Memo</p>
    <p ondragover="event.preventDefault()" ondrop="did(event.dataTransfer.getData('text'))">Tray</p>
    <label><input type="checkbox" onchange="did('ticked')"> Urgent</label>
    <form action="/find"><label>Search <input name="q" value="old"></label></form>`);
  const reply = await agent.call('act', steps({ action: 'drag', target: 'Memo', to: 'Tray' }, click('Urgent')));
  expect(reply.text).toContain('the debugger is refused');
  expect(await evaluate('done')).toEqual(['memo', 'ticked']);
  await agent.call(
    'act',
    steps({ action: 'press', target: 'Search', value: 'Control+a' }, { action: 'type', value: 'ink\n' }),
  );
  expect(site.requests.at(-1)?.query.get('q')).toBe('ink');
});

describe("with the debugger refused, the page's hooks", () => {
  const BODY = '{"action":"deleteNote"}';
  const XHR = "call = new XMLHttpRequest(); call.open('POST', rpc); call.send(body)";
  const POOF = [click('Poof')];
  let agent: Agent;
  let site: Site;
  let shown = '';

  beforeAll(async () => {
    [agent, site] = await Promise.all([world.agent(), world.site({ '/': () => shown })]);
  });

  let visits = 0;
  const received = () => site.writes().map(({ body }) => body);
  const resume = () => agent.attempt('act', { resume: true, allowSubmit: true });

  /** Each visit sends to an address of its own, since one that was refused stays blocked in the tab. */
  async function hold(code: string) {
    const url = `${site.url}/?visit=${++visits}.`;
    shown = `<h1 id="ring">Notes</h1><form id="sheet" method="post"><input name="n" value="4"></form>
      <button onclick="poof()">Poof</button><button>Help</button>
      <script>const [rpc, body] = ['/rpc/${visits}', '${BODY}']; function poof() { ${code} }</script>`;
    await agent.call('navigate', { url });
    site.requests.length = 0;
    let { text } = await agent.attempt('act', { steps: POOF });
    expect(text).toContain('the guard is weaker');
    await until(async () => /\bheld\b/.test(text) || void ({ text } = await agent.call('snapshot')));
    expect(received()).toEqual([]);
    return (expression: string) => world.browser.evaluate(url, expression);
  }

  test.each([
    ['a fetch of a Request', "fetch(new Request(rpc, { method: 'POST', body }))", BODY],
    ['an XMLHttpRequest', XHR, BODY],
    ['a beacon of a Blob', 'navigator.sendBeacon(rpc, new Blob([body]))', BODY],
    ['a form', 'sheet.submit()', 'n=4'],
  ])('hold %s, and send it once when allowed', async (_, code, sent) => {
    await hold(code);
    expect((await resume()).text).toMatch(/^ok .* sent POST/);
    await until(() => received().length > 0);
    expect(received()).toEqual([sent]);
  });

  test('fail a dropped write as the network would, refuse its retry, and let its own step send it', async () => {
    const evaluate = await hold(`${XHR}; call.onreadystatechange = () => (window.state = call.readyState)`);
    await agent.call('act', { steps: [click('Help')] });
    await until(() => evaluate('window.state === 4'));
    await evaluate('window.state = 0; poof()');
    await until(() => evaluate('window.state === 4'));
    expect(received()).toEqual([]);
    await agent.call('act', { steps: POOF, allowSubmit: true });
    await until(() => received().length > 0);
    expect(received()).toEqual([BODY]);
  });

  test.each([
    ['an XMLHttpRequest', XHR],
    ['a fetch', "call = new AbortController(); fetch(rpc, { method: 'POST', body, signal: call.signal })"],
  ])('do not send %s that the page has given up on', async (_, code) => {
    const evaluate = await hold(code);
    await evaluate('call.abort()');
    expect([(await resume()).code, received()]).toEqual(['stale_ref', []]);
  });
});
