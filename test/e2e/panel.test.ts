import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { openPanelTab, PAGES, Person, requestWindow } from '../support/person';
import type { Routes } from '../support/site';
import { use } from '../support/toolbox';
import { until, useWorld } from '../support/world';

const world = useWorld();

const post = (route: string) => `fetch('${route}', { method: 'POST' })`;
const click = (target: string) => ({ action: 'click', target });
const SHOP = {
  '/': `<label>Name <input value="Ana"></label><label>Password <input type="password"></label><p>Total: €12.00</p>
    <button onclick="${post('/pay')}">Pay now</button> <button onclick="${post('/broken')}">Pay extra</button>`,
  '/broken': (_, response) => void response.writeHead(500).end(),
} satisfies Routes;

let panel: Person;
beforeAll(async () => {
  await until(() => new Person(world, `${PAGES}welcome.html`).isOpen());
  panel = await openPanelTab(world);
});

/** A host for each test, since rules stay. */
async function visit(name: string, routes: Routes, flags: string[] = []) {
  const [site, agent] = await Promise.all([world.site(routes), world.agent(flags)]);
  const url = `${site.other.replace('localhost', `${name}.localhost`)}/`;
  await agent.call('navigate', { url });
  return { site, agent, url, host: new URL(url).host, page: new Person(world, url) };
}

/** Waits for the first entry of the list on show to match, and gives its rating. */
async function latestEntry(pattern: RegExp): Promise<string> {
  const read = `(({ innerText, firstChild }) => ({ text: innerText, rating: firstChild.ariaLabel }))(document.querySelector('.entry summary'))`;
  return until(async () => {
    const { text, rating } = await panel.evaluate(read);
    if (!pattern.test(text)) throw new Error(`${pattern} is not in:\n${text}`);
    return rating !== 'Running' && rating;
  });
}

const openLatestEntry = () => panel.evaluate(`document.querySelector('.entry summary').click()`);
const storedRules = async () => (await world.browser.inWorker(`chrome.storage.local.get('rules')`)).rules?.data;

/** The panel's controls move up as its banner goes, so nothing is aimed at until then. */
async function resume(): Promise<void> {
  await panel.click('Resume');
  await panel.pointOf('Pause');
}

async function addRule(site: string, firstLetters: string): Promise<void> {
  await panel.click('Rules');
  await panel.click('Site');
  await panel.evaluate(`document.activeElement.select()`);
  await panel.press(...site.split(''), 'Tab', ...firstLetters.split(''), 'Tab', 'Enter');
}

describe('the timeline', () => {
  test('says in plain words what was done and where, and opens to each step', async () => {
    const { agent, host } = await visit('plain', SHOP);
    const fields = ['Name', 'Password'].map((target) => ({ target, value: 'tulip-harbour-9' }));
    await agent.call('fill', { fields });
    expect(await latestEntry(new RegExp(`^Filled 2 fields on ${host}`))).toBe('Done');
    await openLatestEntry();
    expect(await panel.sees(/Set “Name”[^]*Set “Password”[^]*tokens/)).not.toContain('tulip');
    expect(await panel.faults('timeline')).toEqual([]);
  });

  test('shows a payment that the site answers with 500 as a failure', async () => {
    const { agent } = await visit('broken', SHOP);
    await agent.attempt('act', { steps: [click('Pay extra')], allowSubmit: true });
    expect(await latestEntry(/^Sent: .*Pay extra.*error 500/)).toBe('Failed');
  });

  test('gives no tick to a form that comes back with errors and status 200', async () => {
    const { agent } = await visit('invalid', {
      '/': '<form method="post" action="/join"><button>Place order</button></form>',
      '/join':
        '<form><label>Postcode <input aria-invalid="true" aria-describedby="why"></label><p id="why">No such postcode</p></form>',
    });
    await agent.attempt('act', { steps: [click('Place order')], allowSubmit: true });
    expect(await latestEntry(/^Sent: .*The page reports errors/)).toBe('Unconfirmed');
    await openLatestEntry();
    await panel.sees(/The page says: .*No such postcode/);
  });

  test('puts what was sent first, when the next payment is refused or the batch is stopped', async () => {
    const { agent, site } = await visit('partly', SHOP, ['--guard', 'ask']);
    const refused = agent.attempt('act', { steps: [click('Pay now'), click('Pay extra')], allowSubmit: true });
    await (await requestWindow(world, 'Click "Pay now"')).click('Allow once');
    await (await requestWindow(world, 'Click "Pay extra"')).click('No');
    expect((await refused).code).toBe('denied');
    expect(await latestEntry(/^Sent: .*Pay now.*answered 200[^]*Step 2 of 2: You said no/)).toBe('Partly done');

    const steps = [click('Pay now'), { action: 'wait', target: 'Never', timeout: 30_000 }];
    const stopped = (await visit('stopped', SHOP)).agent.attempt('act', { steps, allowSubmit: true });
    await panel.sees(/Wait for “Never”[^]*Step 2 of 2/);
    await panel.click('Stop');
    await stopped;
    expect(await latestEntry(/^Sent: .*Pay now[^]*You paused, stopped/)).toBe('Partly done');
    expect(await panel.faults('stopped')).toEqual([]);
    await resume();
    expect(site.writes()).toHaveLength(1);
  });
});

test('a yes that waits for the agent is shown, and can be undone', async () => {
  const { agent, site } = await visit('waiting', SHOP, ['--guard', 'ask']);
  const pay = { steps: [click('Pay now')], allowSubmit: true };
  const cancel = new AbortController();
  const call = agent.attempt('act', pay, cancel.signal).catch(() => {});
  const window = await requestWindow(world, 'waiting.localhost');
  cancel.abort();
  await call;
  await window.click('Allow once');
  await panel.sees(/Pay now"\s+You said yes/);
  await panel.click('Undo');
  await until(async () => !/You said yes/.test(await panel.text()));
  expect([(await agent.attempt('act', pay)).code, site.writes()]).toEqual(['denied', []]);
});

describe('rules', () => {
  test('a block ends a call that is running, and one that is paused', async () => {
    const { agent } = await visit('running', { '/': '<p>Results: quince</p>' });
    const steps = [
      { action: 'wait', target: 'Never', timeout: 30_000 },
      { action: 'read', target: 'css=p' },
    ];
    const running = agent.attempt('act', { steps });
    await panel.sees(/Wait for “Never” on running/);
    await addRule('running.localhost', 'B');
    const first = await running;

    const paused = await visit('paused', { '/': '<p>Results: quince</p>' });
    await panel.click('Pause');
    const reading = paused.agent.attempt('read');
    await addRule('paused.localhost', '');
    await panel.sees(/^paused.localhost$/m);
    await resume();
    for (const { code, text } of [first, await reading])
      expect([code, /quince/.test(text)]).toEqual(['not_allowed', false]);
  });

  test('one typed for a www host covers the whole site, and says so', async () => {
    const { agent } = await visit('mail', SHOP);
    await addRule('www.mail.localhost', '');
    await panel.sees(/^mail\.localhost\s+and its subdomains, on any port$/m);
    expect((await agent.attempt('snapshot')).code).toBe('not_allowed');
  });

  test('a site typed as "all" changes nothing', async () => {
    const before = await storedRules();
    await addRule('all', '');
    await panel.sees(/use All sites above/);
    expect(await storedRules()).toEqual(before);
  });

  test.each(['Ask', 'Strict'])('under %s, a script that changes something is put to the person', async (rule) => {
    const name = `scripts-${rule.toLowerCase()}`;
    const { agent, host } = await visit(name, SHOP, ['--allow-eval']);
    await addRule(`${name}.localhost`, rule.charAt(0));
    await until(async () => (await storedRules()).sites[`${name}.localhost`] === rule.toLowerCase());
    const asked = use(agent, 'evaluate', { expression: "document.title = 'Changed'", allowSubmit: true });
    await (await requestWindow(world, host)).click('No');
    expect((await asked).code).toBe('denied');
    expect(await world.browser.evaluate(`http://${host}/`, 'document.title')).toBe('Test');
  });

  test('arrow keys save no rule that they pass, and the card says what applies on the agent’s site', async () => {
    await visit('card', SHOP, ['--guard', 'ask']);
    await addRule('card.localhost', 'S');
    await until(() =>
      panel.evaluate(`document.querySelector('[aria-label="Rule for card.localhost"]').focus() ?? true`),
    );
    await panel.press('ArrowUp', 'ArrowUp');
    await panel.sees(/Not saved yet/);
    expect(await panel.faults('rules')).toEqual([]);
    expect((await storedRules()).sites['card.localhost']).toBe('strict');
    await panel.press('Enter');
    await panel.click('Activity');
    expect(await panel.sees(/Trusted[^]*card\.localhost/)).not.toContain('Asks first');
  });
});

describe('on a read-only site the person can send', () => {
  const READ_ONLY = ['--guard', 'read-only'];
  const canPost = (page: Person) => page.evaluate(`${post('/mine')}.then(() => true, () => false)`);

  test('while they are asked to sign in, until the agent is back', async () => {
    const { agent, page } = await visit('sign-in', SHOP, READ_ONLY);
    expect(await canPost(page)).toBe(false);
    const asking = agent.call('toolbox', { tool: 'ask_user', args: '{"message":"Please sign in"}' });
    const window = await requestWindow(world, 'Please sign in');
    expect(await canPost(page)).toBe(true);
    await window.click('Done');
    await asking;
    await agent.call('snapshot');
    expect(await canPost(page)).toBe(false);
  });

  test('after Stop, and after taking the tab back', async () => {
    const { agent, page } = await visit('taken', SHOP, READ_ONLY);
    await panel.click('Stop');
    await until(() => canPost(page));
    await resume();
    await agent.call('snapshot');
    expect(await canPost(page)).toBe(false);
    await panel.click('Take back');
    await until(() => canPost(page));
    expect((await agent.attempt('snapshot')).code).toBe('not_allowed');
  });

  test('from their first click after a shell call, while the page alone still cannot', async () => {
    const site = await world.site({ '/': '<p id="words">Inbox</p>' });
    await world.pillion('call', 'navigate', JSON.stringify({ url: site.url }), ...READ_ONLY, '--watch', 'background');
    const page = new Person(world, `${site.url}/`);
    expect(await canPost(page)).toBe(false);
    await page.click('words');
    await until(() => canPost(page));
  });
});

test('Sent keeps values and answers over a restart, with secrets masked, and is exported and cleared', async () => {
  const { agent, host } = await visit('kept', SHOP);
  const fields = [
    { target: 'Name', value: 'Bea' },
    { target: 'Password', value: 'tulip-harbour-9' },
  ];
  await agent.call('fill', { fields, submit: 'Pay now', allowSubmit: true });
  const everything = async () => JSON.stringify(await world.browser.inWorker('chrome.storage.local.get()'));
  await until(async () => {
    const kept = Object.values<any>(JSON.parse(await everything()));
    return kept.some(({ data }) => data.url?.includes(host) && data.writes[0]?.status === 200);
  });
  expect(await everything()).not.toContain('tulip');

  await world.restartBrowser();
  panel = await openPanelTab(world);
  await panel.click('Sent');
  await latestEntry(new RegExp(`Pay now" on ${host}\\s+€12.00 · The site answered 200`));
  await openLatestEntry();
  await panel.sees(/POST \/pay[^]*Name\s+Bea\s+was Ana\s+Password\s+•••/);
  expect(await panel.faults('sent')).toEqual([]);

  await world.browser.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: world.dir });
  await panel.click('Export');
  const exported = await until(() => JSON.parse(fs.readFileSync(path.join(world.dir, 'pillion-sent.json'), 'utf8')));
  expect(exported.version).toBe(1);
  expect(exported.entries[0]).toMatchObject({ action: 'Click "Pay now"', writes: [{ route: '/pay', status: 200 }] });

  await panel.click('Clear');
  await panel.click('Delete');
  await panel.sees(/is listed here/);
  await until(async () => !/Pay now/.test(await everything()));
});

test.skipIf(process.platform === 'win32')('the fix for a missing host runs as it is copied', async () => {
  const profile = path.join(world.home, 'profile');
  fs.rmSync(path.join(profile, 'NativeMessagingHosts'), { recursive: true });
  for (const pid of world.relays()) process.kill(pid);
  await panel.sees(/no Pillion host registered/);
  await panel.click('Was this browser started with --user-data-dir?');
  await panel.press('Tab');
  await panel.type(path.join(profile, 'Default'));
  expect(await panel.faults('no-host')).toEqual([]);
  const welcome = new Person(world, `${PAGES}welcome.html`);
  await world.browser.send('Target.createTarget', { url: welcome.url });
  await welcome.sees(/pillion\.js' install/);
  expect(await welcome.faults('welcome')).toEqual([]);
  const command = await panel.evaluate<string>(`document.querySelector('.copyable code').innerText`);
  expect(command).toContain(`install --user-data-dir '${profile}'`);
  execSync(command, { cwd: world.dir, env: world.env, stdio: 'ignore' });
  await welcome.sees(/^Connected/m);
});
