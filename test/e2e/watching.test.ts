import { beforeAll, describe, expect, test } from 'vitest';
import { EXTENSION_URL } from '../support/browser';
import { openSidePanel, PAGES, Person, requestWindow } from '../support/person';
import { until, useWorld } from '../support/world';

const world = useWorld({ headed: true });

const COUNTER = '<title>Counter</title><button onclick="clicks++">Count</button><script>clicks = 0</script>';
const COUNT = { steps: [{ action: 'click', target: 'Count' }] };
const inWorker = (expression: string) => world.browser.inWorker(expression);
const journal = (args: object = {}) => ({ tool: 'journal', args: JSON.stringify(args) });

let panel: Person;
beforeAll(async () => {
  await until(() => new Person(world, `${PAGES}welcome.html`).isOpen());
  panel = await openSidePanel(world);
});

test('the welcome page opens behind the active tab, and says when the browser is connected', async () => {
  const welcome = new Person(world, `${PAGES}welcome.html`);
  expect(await inWorker('chrome.tabs.query({ active: true }).then(([tab]) => tab.url)')).toBe('about:blank');
  await welcome.sees(/^Connected$/m);
  await world.browser.command(welcome.url, 'Page.bringToFront');
  expect(await welcome.accessibilityFaults()).toEqual([]);
});

describe('the side panel', () => {
  test('lists clients, tabs and calls with their cost, as text and without values', async () => {
    const secrets = world.file('secrets.txt', '[127.0.0.1]\nTOKEN=violet-anchor-41\n');
    const { site, agent, arrival } = await world.open(
      '<title><b>Bold</b> title</title><label>Password <input type="password"></label><button>Show more</button>',
      { flags: ['--secrets', secrets] },
    );
    await agent.call('fill', { fields: [{ target: arrival.ref('Password'), value: 'tulip-harbour-9' }] });
    await agent.attempt('act', { steps: [{ action: 'click', target: 'css=violet-anchor-41!' }] });
    await agent.call('navigate', { url: `${site.url}/?code=one-time-77` });
    await agent.call('toolbox', journal({ note: 'The key is violet-anchor-41' }));

    await panel.sees(/\d+ tokens[^]*Used its journal[^]*Opened a page[^]*made no sense[^]*Set “Password”/);
    await panel.evaluate(`document.querySelectorAll('details').forEach((entry) => (entry.open = true))`);
    const shown = await panel.sees(/navigate 127\S+ · \d+ tokens/);
    expect(shown).toContain('<b>Bold</b> title');
    const listed = (await agent.call('toolbox', journal())).text;
    const kept = JSON.stringify(await inWorker('chrome.storage.local.get()'));
    for (const text of [shown, listed, kept]) expect(text).not.toMatch(/tulip|violet|one-time/);
    expect(await panel.accessibilityFaults()).toEqual([]);
  });

  test('Pause, also by a double click, holds a call until Resume', async () => {
    const { agent, evaluate } = await world.open(COUNTER);
    await panel.click('Pause', 2);
    await panel.sees(/^Paused/m);
    const call = agent.call('act', COUNT);
    await panel.sees(/Click “Count”/);
    expect(await evaluate('clicks')).toBe(0);
    await panel.click('Resume');
    await call;
    expect(await evaluate('clicks')).toBe(1);
  });

  test('Pause halts typing before its Enter', async () => {
    let letKeyEnd: (() => void) | undefined;
    const { site, agent, evaluate } = await world.open({
      // The page hangs in its first key until the test has pressed Pause.
      '/': `<form method="post"><input aria-label="Message" id="box"></form><script>
        box.addEventListener('input', () => { const wait = new XMLHttpRequest(); wait.open('GET', '/wait', false); wait.send(); }, { once: true })</script>`,
      '/wait': () => new Promise((resolve) => (letKeyEnd = () => resolve(''))),
    });
    const call = agent.call('act', {
      steps: [{ action: 'type', target: 'Message', value: 'hello\n' }],
      allowSubmit: true,
    });
    await until(() => letKeyEnd);
    await panel.click('Pause');
    await panel.sees(/^Paused/m);
    letKeyEnd?.();
    // Resume is dead for a moment, which is time enough for the other keys.
    await panel.pointOf('Resume');
    expect([await evaluate('box.value'), site.writes()]).toEqual(['h', []]);
    await panel.click('Resume');
    await call;
    expect(await site.finalWrites(1)).toHaveLength(1);
  });

  test('Stop ends calls and questions, lets go of the debugger, and outlives the worker', async () => {
    const { site, agent, evaluate } = await world.open(COUNTER);
    const asking = (await world.agent()).attempt('toolbox', { tool: 'ask_user', args: '{"message":"Still there?"}' });
    const question = await requestWindow(world, 'Still there?');
    const waiting = agent.attempt('act', {
      steps: [{ action: 'wait', target: 'Never', timeout: 30_000 }, ...COUNT.steps],
    });
    await panel.sees(/Wait for “Never”[^]*Step 1 of 2/);
    const isDebugged = () =>
      inWorker(`chrome.tabs.query({ url: '${site.url}/' }).then(([{ id }]) =>
        chrome.debugger.sendCommand({ tabId: id }, 'Runtime.evaluate', { expression: '1' })).then(() => true, () => false)`);
    await until(isDebugged);

    await panel.click('Stop');
    expect([(await waiting).code, (await asking).code]).toEqual(['paused', 'paused']);
    await until(async () => !(await isDebugged()) && !(await question.isOpen()));

    // The timeline is saved while a call runs too, and such an entry would come back as cut off.
    await until(async () => {
      const saved: any[] = Object.values(await inWorker('chrome.storage.session.get()')).flat();
      return saved.some((entry) => entry?.end && /wait Never/.test(JSON.stringify(entry)));
    });
    const [relay] = world.relays();
    const { targetId } = await world.browser.target(EXTENSION_URL, ['service_worker']);
    await world.browser.send('Target.closeTarget', { targetId });
    await until(() => world.relays().some((pid) => pid !== relay));
    expect((await agent.attempt('act', COUNT)).code).toBe('paused');
    expect(await evaluate('clicks')).toBe(0);

    await panel.click('Resume');
    await panel.sees(/^Connected[^]*wait for “Never”/m);
    await agent.call('act', COUNT);
    expect(await evaluate('clicks')).toBe(1);
  });

  test('Cancel on the debugger’s bar is Stop', async () => {
    const { site, agent } = await world.open(COUNTER);
    // The bar is the browser's own, out of a test's reach. This is the event that it raises.
    await inWorker(`chrome.tabs.query({ url: '${site.url}/' }).then(([{ id }]) =>
      void chrome.debugger.onDetach.dispatch({ tabId: id }, 'canceled_by_user'))`);
    await panel.sees(/^Stopped/m);
    expect((await agent.attempt('snapshot')).code).toBe('paused');
    await panel.click('Resume');
    await panel.sees(/^Connected/m);
  });
});

describe('watching live', () => {
  const OVERLAY_SHOWN = 'document.documentElement.children.length > 2';

  test('each session’s tabs share a group with its own name and colour, until it leaves', async () => {
    const session = () => world.agent([], { name: 'Grouped' });
    const [site, agent, twin] = await Promise.all([world.site({}), session(), session()]);
    await agent.call('tabs', { action: 'open', urls: [`${site.url}/a`, `${site.url}/b`] });
    await twin.call('navigate', { url: `${site.url}/c` });
    const groups = () =>
      inWorker(`chrome.tabGroups.query({ title: '*Grouped*' }).then((groups) => Promise.all(
        groups.map(async ({ id, title, color }) => [title, (await chrome.tabs.query({ groupId: id })).length, color])))
        .then((all) => all.sort((a, b) => b[1] - a[1]))`);
    await expect.poll(groups, { timeout: 15_000 }).toEqual([
      ['Pillion · Grouped', 2, expect.any(String)],
      ['Pillion 2 · Grouped', 1, expect.any(String)],
    ]);
    const [[, , colour], [, , twinColour]] = await groups();
    expect(twinColour).not.toBe(colour);
    const inEntries = `[...document.querySelectorAll('.timeline .agent-name')].slice(0, 2).map((it) => [it.innerText, it.classList[1]])`;
    await expect
      .poll(() => panel.evaluate(inEntries), { timeout: 15_000 })
      .toEqual([
        ['Grouped 2', twinColour],
        ['Grouped', colour],
      ]);
    await Promise.all([agent.close(), twin.close()]);
    await expect.poll(groups, { timeout: 15_000 }).toEqual([]);
  });

  test('the cursor is drawn under a strict policy, and is in no reply, picture or layout', async () => {
    const { site, agent, evaluate } = await world.open(
      {
        '/': (_, response) => {
          response.setHeader('content-security-policy', "default-src 'none'; require-trusted-types-for 'script'");
          return '<h1>Plain</h1><p id="line">Some words</p>';
        },
      },
      { flags: ['--watch', 'follow'] },
    );
    const hover = () => agent.call('act', { steps: [{ action: 'hover', target: 'Some words' }] });
    const seen = async () => (await world.browser.command(`${site.url}/`, 'Page.captureScreenshot')).data;
    const picture = async () => (await agent.call('screenshot')).image?.data;
    await evaluate(`window.violations = 0; onsecuritypolicyviolation = () => violations++`);

    // The debugger's bar may still be resizing the page, so each picture is compared with one taken just after.
    await until(async () => {
      await hover();
      await until(() => evaluate(OVERLAY_SHOWN));
      const [drawn, taken] = [await seen(), await picture()];
      return !(await evaluate(OVERLAY_SHOWN)) && drawn !== (await seen()) && taken === (await picture());
    });

    expect((await hover()).text).toContain('no change');
    await until(() => evaluate(OVERLAY_SHOWN));
    const underCursor = `(({ x, y }) => document.elementFromPoint(x + 125, y + 15).id)(line.getBoundingClientRect())`;
    expect(await evaluate(underCursor)).toBe('line');
    expect(await evaluate('[violations, document.documentElement.scrollHeight - innerHeight]')).toEqual([0, 0]);
    expect((await agent.call('snapshot', { detail: 'full', diff: false })).text).not.toMatch(/hover/i);
  });
});

test('the journal keeps a client’s own notes and calls, and refuses a note rather than lose one', async () => {
  const { agent } = await world.open(COUNTER);
  await agent.call('act', COUNT);
  await agent.call('toolbox', journal({ note: 'The counter starts at zero' }));
  await agent.call('toolbox', journal({ note: 'x '.repeat(2500) }));
  expect((await agent.attempt('toolbox', journal({ note: 'y '.repeat(2500) }))).code).toBe('too_large');
  expect((await agent.attempt('toolbox', journal({ forget: [1, 9] }))).code).toBe('bad_args');
  await agent.call('toolbox', journal({ note: 'Shorter', forget: [2] }));

  const { text } = await agent.call('toolbox', journal());
  expect(text).toMatch(/^notes: 2\n1\. The counter starts at zero\n3\. Shorter\n/);
  expect(text).toMatch(/^\* act click Count → ok.* \(\d+ tokens\)$/m);
  expect((await (await world.agent()).call('toolbox', journal())).text).not.toMatch(/counter|Count/);
});

test('rules and the profile’s name survive a restart of the browser', async () => {
  const site = await world.site({});
  await panel.click('Rules');
  await panel.click('Site');
  await panel.press(...'not a host'.split(''), 'Enter');
  await panel.sees(/Enter one site/);
  await panel.evaluate(`document.querySelector('input').select()`);
  await panel.press(...'HTTP://Localhost:80/x'.split(''), 'Tab', 'B', 'Tab', 'Enter');
  await panel.sees(/^localhost$/m);
  expect(await panel.accessibilityFaults()).toEqual([]);
  await panel.click('Profile');
  await until(() => panel.evaluate(`document.querySelector('[aria-labelledby=profile] input').select() ?? true`));
  await panel.press(...'work'.split(''), 'Enter');
  await panel.sees(/--browser "work"/);
  expect(await panel.accessibilityFaults()).toEqual([]);

  await world.restartBrowser();
  const agent = await world.agent(['--guard', 'off', '--browser', 'work']);
  expect((await agent.attempt('navigate', { url: site.other })).code).toBe('not_allowed');
  expect(site.requests).toEqual([]);
  expect(await new Person(world, `${PAGES}welcome.html`).isOpen()).toBe(false);

  panel = await openSidePanel(world);
  await panel.click('Rules');
  await panel.click('Remove localhost');
  await until(async () => !/^localhost$/m.test(await panel.text()));
  await agent.call('navigate', { url: site.other });
});
