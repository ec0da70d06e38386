// What shows only in a headed browser: hidden tabs, the active tab, and another extension's frame.
import { expect, test } from 'vitest';
import { click, RECORDER, steps } from '../fixtures/steps';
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
