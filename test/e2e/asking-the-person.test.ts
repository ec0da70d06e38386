import { beforeAll, describe, expect, test } from 'vitest';
import type { Answer } from '../support/agent';
import { Person, requestWindow, requestWindows } from '../support/person';
import { until, useWorld } from '../support/world';

const world = useWorld({ headed: true });

const ORDER = `<h1>Order</h1><form method="post" action="/order" target="result">
  <label>Note <input name="note" id="note" value="Leave at the door"></label>
  <label>Password <input name="password" type="password" value="tulip-harbour-9"></label>
  <button>Place order</button></form><iframe name="result"></iframe>`;
const PLACE = { steps: [{ action: 'click', target: 'Place order' }], allowSubmit: true };

/** Each test has a site of its own, since "always" is remembered by host. */
async function shop(name: string) {
  const [site, agent] = await Promise.all([world.site({ '/': ORDER }), world.agent(['--guard', 'ask'])]);
  const host = `${name}.localhost`;
  const url = `${site.other.replace('localhost', host)}/`;
  await agent.call('navigate', { url });
  const place = (signal?: AbortSignal) => agent.attempt('act', PLACE, signal);
  /** Asks, and gives up on the call once the window is there. */
  const leaveOpen = async () => {
    const cancel = new AbortController();
    const call = place(cancel.signal).catch(() => {});
    const window = await requestWindow(world, host);
    cancel.abort();
    await call;
    return window;
  };
  return { site, agent, host, place, leaveOpen, page: new Person(world, url) };
}

const closed = (window: Person) => until(async () => !(await window.isOpen()));

// The 45 seconds pass while the other tests run.
let ignored: Awaited<ReturnType<typeof shop>>;
let unanswered: Promise<Answer>;
beforeAll(async () => {
  ignored = await shop('ignored');
  unanswered = ignored.place();
  unanswered.catch(() => {});
  await requestWindow(world, ignored.host);
});

describe('approval', () => {
  test('shows site, action and values as text, and "once" covers one commit', async () => {
    const { site, agent, host, place } = await shop('once');
    await agent.call('fill', { fields: [{ target: 'Note', value: '<img src=x> <b>hello</b>' }] });
    const first = place();
    const window = await requestWindow(world, host);
    expect(await window.text()).toMatch(/Place order[^]*Note\s+<img src=x> <b>hello<\/b>[^]*Password\s+•••/);
    expect(await window.evaluate('document.documentElement.outerHTML')).not.toContain('tulip');
    expect(await world.browser.inWorker('chrome.action.getBadgeText({})')).toMatch(/^\d$/);
    expect(await world.browser.inWorker('chrome.notifications.getAll()')).toHaveProperty(
      new URL(window.url).hash.slice(1),
    );
    await until(() => window.evaluate(`!document.querySelector('[aria-disabled=true]')`));
    expect(await window.accessibilityFaults()).toEqual([]);
    expect(site.writes()).toHaveLength(0);

    await window.click('Allow once');
    expect((await first).isError).toBe(false);
    await until(() => site.writes().length === 1);
    await closed(window);

    const second = place();
    await (await requestWindow(world, host)).click('No');
    expect((await second).code).toBe('denied');
    expect(site.writes()).toHaveLength(1);
  });

  test('"always" is not asked again on that site', async () => {
    const { site, host, place } = await shop('always');
    const first = place();
    await (await requestWindow(world, host)).click('Always for this site');
    expect((await first).isError).toBe(false);
    expect((await place()).isError).toBe(false);
    await until(() => site.writes().length === 2);
  });

  test('closing the window is a no', async () => {
    const { site, host, place } = await shop('closed');
    const call = place();
    await world.browser.closeTabs((await requestWindow(world, host)).url);
    expect((await call).code).toBe('denied');
    expect(site.writes()).toHaveLength(0);
  });

  test('a click that was pressed as the window appeared answers nothing', async () => {
    const { site, host, place } = await shop('early');
    const call = place();
    const window = await requestWindow(world, host);
    const point = await window.evaluate(
      `(({ x, y }) => ({ x: x + 9, y: y + 9 }))(document.querySelector('.primary').getBoundingClientRect())`,
    );
    const button = (type: 'mousePressed' | 'mouseReleased', session: string) =>
      world.browser.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', clickCount: 1 }, session);
    await world.browser.withSession(window.url, async (session) => {
      // However late the test gets here, a stray key puts the window back as it was when it appeared.
      const stray = world.browser.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'x' }, session);
      await Promise.all([stray, button('mousePressed', session)]);
      await until(() => window.evaluate(`!document.querySelector('[aria-disabled=true]')`));
      await button('mouseReleased', session);
    });
    await window.click('No');
    expect((await call).code).toBe('denied');
    expect(site.writes()).toHaveLength(0);
  });

  test('a yes does not cover values that changed after it', async () => {
    const { site, host, place, leaveOpen, page } = await shop('changed');
    const window = await leaveOpen();
    await window.click('Allow once');
    await closed(window);
    await page.evaluate(`note.value = 'Send it elsewhere'`);
    const call = place();
    const again = await requestWindow(world, host);
    expect(await again.text()).toContain('Send it elsewhere');
    await again.press('Escape');
    expect((await call).code).toBe('denied');
    expect(site.writes()).toHaveLength(0);
  });

  test('typing meant for another window answers nothing, and the keyboard alone can approve', async () => {
    const { site, host, place } = await shop('typing');
    const call = place();
    const window = await requestWindow(world, host);
    await window.evaluate(`document.querySelector('.primary').focus()`);
    await window.press('o', 'k', ' ', 'Enter', 'x', 'Enter');
    await until(() => window.evaluate(`document.activeElement.ariaDisabled === 'false'`));
    expect(site.writes()).toHaveLength(0);
    await window.press('Enter');
    expect((await call).isError).toBe(false);
  });

  test('a content script cannot answer, and the window goes with its client', async () => {
    const { site, agent, leaveOpen } = await shop('forged');
    const window = await leaveOpen();
    const forged = { type: 'answer', id: new URL(window.url).hash.slice(1), answer: { choice: 'yes' } };
    const heard = await world.browser.inWorker(`chrome.tabs.query({ url: '*://forged.localhost/*' }).then(([tab]) =>
      chrome.scripting.executeScript({ target: { tabId: tab.id }, func: () => new Promise((resolve) => {
        const port = chrome.runtime.connect({ name: 'request' });
        port.onMessage.addListener(() => resolve('a view'));
        port.onDisconnect.addListener(() => resolve('refused'));
        port.postMessage(${JSON.stringify(forged)});
      }) })).then(([{ result }]) => result)`);
    expect(heard).toBe('refused');
    expect(await window.text()).toContain('Allow once');
    expect(site.writes()).toHaveLength(0);

    await agent.close();
    await closed(window);
  });
});

describe('ask_user', () => {
  const ask = (args: object) => ({ tool: 'ask_user', args: JSON.stringify(args) });

  test('needs no tab, and brings back a reply or a refusal', async () => {
    const agent = await world.agent();
    const call = agent.call('toolbox', ask({ message: 'Which <b>size</b>?' }));
    const window = await requestWindow(world, 'Which <b>size</b>?');
    expect(await window.accessibilityFaults()).toEqual([]);
    await window.evaluate(`document.querySelector('textarea').focus()`);
    await window.type('Large');
    await window.click('Done');
    expect((await call).text).toContain('Large');

    const refused = agent.attempt('toolbox', ask({ message: 'Which colour?' }));
    await (await requestWindow(world, 'Which colour?')).click('Decline');
    expect((await refused).code).toBe('denied');
  });

  test('shows the page that the person signed in to', async () => {
    const { site, agent } = await world.open({ '/': '<a href="/home">Sign in</a>', '/home': '<h1>Your account</h1>' });
    const call = agent.call('toolbox', ask({ message: 'Please sign in' }));
    const window = await requestWindow(world, 'Please sign in');
    await new Person(world, `${site.url}/`).click('Sign in');
    await new Person(world, `${site.url}/home`).sees(/Your account/);
    await window.click('Done');
    expect((await call).text).toMatch(/went to \S+\/home[^]*# Your account/);
  });

  test('gives a ref to what the person points at, and the page misses that click only', async () => {
    const { site, agent, evaluate } = await world.open(
      `<button onclick="clicks++">Blue</button> <button onclick="clicks++"><b id="red">Red</b></button><script>clicks = 0</script>`,
    );
    const call = agent.call('toolbox', ask({ message: 'Which one?', point: true }));
    await requestWindow(world, 'Which one?');
    await new Person(world, `${site.url}/`).click('red');
    const target = (await call).ref('Red');
    expect(await evaluate('clicks')).toBe(0);
    await agent.call('act', { steps: [{ action: 'click', target }] });
    expect(await evaluate('clicks')).toBe(1);
  });
});

describe('the person in an agent’s tab', () => {
  const FORM = `<label>Name <input id="who"></label> <label>Password <input id="secret" type="password"></label>
    <button onclick="order.push('agent')">Count</button> <a href="/next">Next page</a>
    <script>order = []; onkeydown = ({ isTrusted }) => void (isTrusted && order.push('key'))</script>`;
  const COUNT = { steps: [{ action: 'click', target: 'Count' }] };

  test('makes the agent wait, and then it is told what changed', async () => {
    const { site, agent, evaluate } = await world.open(FORM);
    const person = new Person(world, `${site.url}/`);
    await person.click('who');
    await person.type('Al');
    const call = agent.call('act', COUNT);
    await person.click('secret');
    await person.type('plum7');
    const { text } = await call;
    expect((await evaluate('order')).indexOf('agent')).toBe(7);
    expect(text).toMatch(/The person used t\d+: typed in \[e\d+ textbox: Name = "Al"\]; typed in .*Password = •••/);
    expect(text).not.toContain('plum7');
    expect((await agent.call('act', COUNT)).text).not.toContain('The person');
  });

  test('keeps steps planned for one page off the page that the person went to', async () => {
    const { site, agent } = await world.open({ '/': FORM, '/next': FORM });
    await new Person(world, `${site.url}/`).click('Next page');
    const next = new Person(world, `${site.url}/next`);
    await until(() => next.isOpen());
    const refused = await agent.attempt('act', COUNT);
    expect(refused.code).toBe('paused');
    expect(refused.text).toContain('/next');
    expect(await next.evaluate('order')).toEqual([]);
    await agent.call('act', COUNT);
  });

  test('is not confused with the agent’s own input on a busy page, or with a script’s events', async () => {
    const { agent } = await world.open(`${FORM}<script>
      const stall = () => { for (const end = Date.now() + 120; Date.now() < end; ); };
      for (const type of ['pointerdown', 'keydown']) addEventListener(type, (event) => event.isTrusted && stall(), true);
      setInterval(() => document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', bubbles: true })), 20);
    </script>`);
    const steps = [...COUNT.steps, { action: 'type', target: 'Name', value: 'abc' }, { action: 'press', value: 'Tab' }];
    const replies = [await agent.call('act', { steps }), await agent.call('snapshot')];
    for (const { text } of replies) expect(text).not.toContain('The person');
  });
});

test('an unanswered approval is pending, stays open, and a later yes is used once', async () => {
  const { site, host, place, leaveOpen } = ignored;
  expect((await unanswered).code).toBe('pending');
  const window = await requestWindow(world, host);
  await leaveOpen();
  expect((await requestWindows(world, host)).map(({ url }) => url)).toEqual([window.url]);
  await window.click('Allow once');
  await closed(window);
  expect(site.writes()).toHaveLength(0);

  expect((await place()).isError).toBe(false);
  await until(() => site.writes().length === 1);
  expect((await leaveOpen()).url).not.toBe(window.url);
  expect(site.writes()).toHaveLength(1);
});
