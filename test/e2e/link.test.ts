// The link between agents and a real browser: shared, and broken on purpose.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { crashTab, discardTab, killRelay, reloadExtension, stopWorker } from '../support/faults';
import { until, useWorld } from '../support/world';

const world = useWorld();

const locker = ({ query }) => `<title>Locker ${query.get('of')}</title>
  <form action="/peek"><label>Tag <input name="tag"></label><button>Search</button></form>`;
const routes = {
  '/': '<h1>Hall</h1>',
  '/locker': locker,
  '/peek': ({ query }) => `<h1>Found ${query.get('tag')}</h1>`,
};
const tag = (value) => ({ fields: [{ target: 'Tag', value }] });
const click = (target) => ({ steps: [{ action: 'click', target }] });

async function atLocker(name = 'one') {
  const [site, agent] = await Promise.all([world.site(routes), world.agent()]);
  const url = `${site.url}/locker?of=${name}`;
  return { site, agent, url, arrival: await agent.call('navigate', { url }) };
}

const debuggerHolds = (url) =>
  world.browser.inWorker(`chrome.tabs.query({}).then((tabs) => {
    const tabId = tabs.find((tab) => tab.url === ${JSON.stringify(url)}).id;
    return chrome.debugger.sendCommand({ tabId }, 'Page.getFrameTree').then(() => true, () => false);
  })`);

test('clients that work at once each keep to their own tab', async () => {
  const names = ['ash', 'elm', 'oak'];
  const found = await Promise.all(
    names.map(async (name) => {
      const { agent, arrival } = await atLocker(name);
      await agent.call('fill', tag(name));
      return (await agent.call('act', click(arrival.ref('Search')))).text.match(/Found (\w+)/)[1];
    }),
  );
  expect(found).toEqual(names);
});

describe('a client goes on in its tab, with what it had typed,', () => {
  test.each([
    ['after the relay is killed', killRelay],
    ['after the worker is stopped', stopWorker],
  ])('%s', async (_, fault) => {
    const { agent, arrival } = await atLocker();
    await agent.call('fill', tag('kept'));
    await fault(world);
    expect((await agent.call('act', click(arrival.ref('Search')))).text).toContain('Found kept');
  });
});

test('after the extension is reloaded, a client can take its tab up again', async () => {
  const { agent } = await atLocker('reload');
  await agent.call('fill', tag('kept'));
  await reloadExtension(world);
  const tab = (await agent.call('tabs')).text.match(/^(t\d+).*Locker reload/m)[1];
  await agent.call('tabs', { action: 'use', tab });
  expect((await agent.call('act', click('Search'))).text).toContain('Found kept');
});

test('a payment whose link breaks is reported as unknown, and is made once', async () => {
  const { site, agent } = await world.open({
    '/': '<form method="post" action="/pay"><button>Pay now</button></form>',
    '/pay': () => killRelay(world).then(() => '<h1>Paid</h1>'),
  });
  expect((await agent.attempt('act', { ...click('Pay now'), allowSubmit: true })).code).toBe('unknown_outcome');
  await until(async () => (await agent.call('snapshot', { diff: false })).text.includes('Paid'));
  expect(await site.finalWrites(1)).toHaveLength(1);
});

test('a crashed tab is named, and comes back with a reload', async () => {
  const { agent, url } = await atLocker('crash');
  await crashTab(world, url);
  expect((await agent.attempt('snapshot')).text).toMatch(/^error \w+: .*crashed/m);
  expect((await agent.call('navigate', { url: 'reload' })).text).toContain('Tag');
});

test('a discarded tab is woken when it is taken up', async () => {
  const [site, agent] = await Promise.all([world.site(routes), world.agent()]);
  const url = `${site.url}/locker?of=sleep`;
  await world.browser.send('Target.createTarget', { url, background: true });
  const tab = await until(async () => (await agent.call('tabs')).text.match(/^(t\d+).*Locker sleep/m)?.[1]);
  await discardTab(world, url);
  await agent.call('tabs', { action: 'use', tab });
  expect((await agent.call('fill', { ...tag('awake'), submit: 'Search' })).text).toContain('Found awake');
});

test('a hung tab holds up no other, and can be closed', async () => {
  const { site, agent, arrival } = await atLocker();
  const hung = await agent.call('tabs', { action: 'open', urls: [`${site.other}/`] });
  await world.browser.evaluate(site.other, `void setTimeout(() => { navigator.sendBeacon('/stuck'); while (true); })`);
  await until(() => site.writes().length);
  const stuck = agent.attempt('snapshot', { tab: hung.tab });
  const healthy = await agent.call('fill', { ...tag('free'), submit: 'Search', tab: arrival.tab });
  expect(healthy.text).toContain('Found free');
  await agent.call('tabs', { action: 'close', tab: hung.tab });
  expect((await stuck).isError).toBe(true);
});

describe('when a client leaves, the debugger lets go and its tab stays open', () => {
  test.each([
    ['in good order', (agent) => agent.close()],
    ['killed', (agent) => process.kill(agent.pid, 'SIGKILL')],
  ])('%s', async (_, leave) => {
    const { agent, url } = await atLocker('left');
    await agent.call('act', click('Tag'));
    expect(await debuggerHolds(url)).toBe(true);
    await leave(agent);
    await until(async () => !(await debuggerHolds(url)), 5000);
    expect((await (await world.agent()).call('tabs')).text).toContain('Locker left');
  });
});

test("uploads may come from the client's roots, and from nowhere else", async () => {
  const site = await world.site({ '/': '<label>Scan <input type="file"></label>' });
  const inside = world.file('project/scan.txt', 'mine');
  const agent = await world.agent([], { roots: [`${world.dir}/project`] });
  await agent.call('navigate', { url: site.url });
  const attach = (file) => agent.attempt('fill', { fields: [{ target: 'Scan', files: [file] }] });
  expect((await attach(world.file('other.txt', 'not mine'))).code).toBe('not_allowed');
  await attach(inside);
  expect(await world.browser.evaluate(site.url, 'document.querySelector("input").files[0].text()')).toBe('mine');
});

test('calls from a shell share a tab and refs, and save an image to a file', async () => {
  const site = await world.site(routes);
  const shell = (tool, args = {}, ...flags) => world.pillion('call', tool, JSON.stringify(args), ...flags);
  const page = await shell('navigate', { url: `${site.url}/locker?of=shell` });
  const [, search] = page.stdout.match(/\[(e\d+) button: Search/);
  await shell('fill', tag('typed'));
  expect(await shell('act', click(search))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Found typed'),
  });
  const [, image] = (await shell('screenshot')).stdout.match(/^image: (.*)/m);
  expect(fs.statSync(image).size).toBeGreaterThan(1000);
  expect(await shell('snapshot', {}, '--session', 'other')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('no_tab'),
  });
});

test('a second profile has another name, and does not draw a client away', async () => {
  const { agent } = await atLocker('first');
  const second = await world.secondBrowser();
  const options = (await (await world.agent()).attempt('tabs')).text;
  const names = [...options.matchAll(/"([^"]+)" \(id/g)].map(([, name]) => name);
  expect(new Set(names).size).toBe(2);
  await second.stop();
  expect((await agent.call('snapshot', { diff: false })).text).toContain('Locker first');
});

test('after a browser restart the same client works, and no old ref or tab id is reused', async () => {
  const { agent, url, arrival } = await atLocker();
  await world.restartBrowser();
  const again = await agent.call('navigate', { url });
  expect(again.tab).not.toBe(arrival.tab);
  expect((await agent.attempt('act', click(arrival.ref('Search')))).code).toBe('stale_ref');
  expect((await agent.call('act', click(again.ref('Search')))).text).toContain('Found');
});
