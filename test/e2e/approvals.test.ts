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
async function shop(name: string, html = ORDER) {
  const [site, agent] = await Promise.all([world.site({ '/': html }), world.agent(['--guard', 'ask'])]);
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
    expect(await site.finalWrites(1)).toHaveLength(1);
  });

  test('"always" is not asked again on that site', async () => {
    const { site, host, place } = await shop('always');
    const first = place();
    const window = await requestWindow(world, host);
    expect(await window.text()).toContain('unasked on always.localhost and its subdomains, on any port');
    await window.click('Always for this site');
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

describe('what the question shows', () => {
  const set = (target: string, value: string) => ({ target, value });
  /** Fills the form, presses its button, and gives the open question. */
  async function question(name: string, html: string, fields: object[]) {
    const { agent, host, place, ...rest } = await shop(name, html);
    if (fields.length > 0) await agent.call('fill', { fields });
    const call = place();
    call.catch(() => {});
    return { ...rest, agent, call, window: await requestWindow(world, host) };
  }

  test('each change with its old value, also one that empties or unticks', async () => {
    const { window } = await question(
      'changes',
      `<form method="post"><label>Name <input name="n" value="Ana"></label><label>Phone <input name="p" value="555 0142"></label>
        <label><input type="checkbox" name="t" checked> Alerts</label><label><input type="checkbox" name="u"> Offers</label>
        <fieldset><legend>Plan</legend><label><input type="radio" name="r" checked> Small</label><label><input type="radio" name="r"> Large</label></fieldset>
        <label>Password <input name="w" type="password" value="tulip-harbour-9"></label><button>Place order</button></form>`,
      [set('Phone', ''), set('Alerts', 'false'), set('Plan', 'Large'), set('Password', 'maple-quay-3')],
    );
    const text = (await window.text()).replace(/\s+/g, ' ');
    expect(text).toContain(
      'Changed Phone empty was 555 0142 Alerts no was yes Plan Large was Small Password ••• was ••• Not changed Name Ana',
    );
    expect(text).not.toMatch(/Offers|tulip|maple/);
  });

  test('the changes of a long form first, and all the rest on a click', async () => {
    const items = Array.from({ length: 150 }, (_, n) => `<label>Item ${n} <input name="i${n}" value="0"></label>`);
    const note = `${'All work and no play. '.repeat(1200)}The end.`;
    const { window } = await question(
      'long',
      `<form method="post">${items.join('')}<label>Note <textarea name="note"></textarea></label><button>Place order</button></form>`,
      [set('Item 140', '500'), set('Note', note)],
    );
    expect(await window.text()).toMatch(
      /Changed\s+Item 140\s+500\s+was 0\s+Note\s+All work[^]{0,400}149 unchanged values/,
    );
    await window.click('149 unchanged values');
    await window.click('Show all 26,408 characters');
    await window.sees(/The end\.[^]*Item 149\s+0/);
    expect(await window.faults('long-form')).toEqual([]);
  });

  test('the host that gets the form, the total, hidden values, and a picture of the button', async () => {
    const { window, site } = await question(
      'total',
      `<dl><dt>Subtotal<dd>€40.00<dt>Shipping<dd>€4.90<dt>Total<dd>€44.90</dl><div style="height: 2000px"></div>
        <form method="post" action="{{other}}/pay"><input type="hidden" name="shipping_method" value="express">
        <input type="hidden" name="card_pin" value="4711"><button style="width: 200px; height: 60px; border: 0; background: #f00; text-align: left">Place order</button></form>`,
      [],
    );
    const text = await window.text();
    expect(text).toContain(`another host: ${new URL(site.other).host}`);
    expect(text).toMatch(/Total\s+€44\.90[^]*shipping_method \(hidden\)\s+express\s+card_pin \(hidden\)\s+•••/);
    const redPixels = await window.evaluate(`(async () => {
      const image = document.querySelector('img.picture');
      await image.decode();
      const pen = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
      pen.drawImage(image, 0, 0);
      return new Uint32Array(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data.buffer).filter((pixel) => pixel === 0xff0000ff).length;
    })()`);
    expect(redPixels).toBeGreaterThan(0.9 * 200 * 60);
    await window.pointOf('No');
    expect(await window.faults('order')).toEqual([]);
  });

  test('a countdown is not a new question, and a new price is', async () => {
    const { window, call, site, page } = await question(
      'countdown',
      `<div role="dialog"><p>Pay <b id="price">€40</b> within <b id="left">900</b> s.</p>
        <button onclick="fetch('/pay', { method: 'POST' })">Place order</button></div><script>setInterval(() => left.textContent--, 100)</script>`,
      [],
    );
    await page.evaluate(`price.textContent = '€400'`);
    await window.click('Allow once');
    const again = await requestWindow(world, 'Pay €400');
    expect(site.writes()).toHaveLength(0);
    await again.click('Allow once');
    expect((await call).isError).toBe(false);
    await until(() => site.writes().length === 1);
  });
});

describe('a question is withdrawn', () => {
  const PAY = `<p id="words">Two seats</p><button onclick="fetch('/pay', { method: 'POST' })">Place order</button>`;

  test('when the person does it by hand, but not when they only click the page', async () => {
    const { site, host, place, page } = await shop('by-hand', PAY);
    const call = place();
    const window = await requestWindow(world, host);
    await page.click('words');
    await until(() => window.evaluate(`!document.querySelector('[aria-disabled=true]')`));
    await page.click('Place order');
    expect((await call).text).toMatch(/^error paused: .*by hand/);
    await closed(window);
    await until(() => site.writes().length === 1);
  });

  test('and so is a yes that the agent has not used', async () => {
    const { site, place, leaveOpen, page } = await shop('unused', PAY);
    await (await leaveOpen()).click('Allow once');
    await page.click('Place order');
    await until(() => site.writes().length === 1);
    expect((await place()).text).toMatch(/^error paused: .*by hand/);
    expect(await site.finalWrites(1)).toHaveLength(1);
  });

  test.each([
    ['reloads', 'stale_ref', (page: Person) => page.evaluate('location.reload()')],
    ['changes its address', 'stale_ref', (page: Person) => page.evaluate(`history.pushState({}, '', '/elsewhere')`)],
    ['closes', 'no_tab', (page: Person) => world.browser.closeTabs(page.url)],
  ])('when the tab %s', async (_, code, leave) => {
    const { site, host, place, page } = await shop('moved', PAY);
    const call = place();
    const window = await requestWindow(world, host);
    await leave(page);
    expect((await call).code).toBe(code);
    await closed(window);
    expect(site.writes()).toHaveLength(0);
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
  expect(await site.finalWrites(1)).toHaveLength(1);
});
