// The questions beyond a commit, jobs and recording, each with values that are longer than the window is wide.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { openPanelTab, PAGES, Person, requestWindow } from '../support/person';
import { until, useWorld } from '../support/world';

const world = useWorld();

const LONG = 'Wolfeschlegelsteinhausenbergerdorff'.repeat(3);
const ASK = ['--guard', 'ask'];
const FORM = `<title>${LONG}</title><form method="post" action="/people"><label>Name <input name="name" id="who"></label><button>Add person</button></form>`;

let panel: Person;
beforeAll(async () => {
  await until(() => new Person(world, `${PAGES}welcome.html`).isOpen());
  panel = await openPanelTab(world);
});

/** Checks the window once its buttons are live, presses one, and gives its text. */
async function answer(name: string, shown: string, button: string): Promise<string> {
  const window = await requestWindow(world, shown);
  await window.pointOf(button);
  expect(await window.faults(name)).toEqual([]);
  const text = await window.text();
  await window.click(button);
  return text;
}

test('a job is asked about once, with its steps and rows, and the panel names the row that failed', async () => {
  const site = await world.site({
    '/': FORM,
    '/people': ({ body }, response) => {
      response.statusCode = body.includes('Wolfe') ? 422 : 200;
      return body.includes('Wolfe') ? `<p role="alert">${LONG} is too long</p>` : '<h1>Added</h1>';
    },
  });
  const agent = await world.agent(ASK, { name: LONG.slice(0, 60) });
  const steps = [
    { action: 'navigate', value: site.url },
    { action: 'set', target: 'Name', value: '{{Name}}' },
    { action: 'click', target: 'Add person' },
  ];
  const rows = world.file('people.csv', `Name\nAna\n${LONG}\nBea\n`);
  const job = agent.attempt('act', { steps, rows, allowSubmit: true });
  const text = await answer('job', 'Enter 3 rows', 'Allow 3 rows');
  expect(text).toMatch(/Set “Name” to Name\s+Click “Add person”[^]*2\s+Ana\s+3\s+Wolfe\w+\s+4\s+Bea/);
  await job;
  await panel.sees(/3 rows: 2 done, 1 failed[^]*Row 3:[^]*Timeline\s+1 call[^]*Sent: Click "Add person"/);
  expect(await panel.faults('jobs')).toEqual([]);
});

test('a write that says nothing can be remembered as harmless, and forgotten again', async () => {
  const route = `/${LONG.toLowerCase()}`;
  const { agent, site } = await world.open(
    `<button onclick="fetch('${route}', { method: 'POST', body: '[7,1]' })">Poof</button>`,
    { flags: ASK },
  );
  const poof = (allowSubmit = false) =>
    agent.attempt('act', { steps: [{ action: 'click', target: 'Poof' }], allowSubmit });
  const first = poof(true);
  await answer('harmless', 'Poof', 'Remember as harmless');
  await first;
  expect([(await poof()).isError, site.writes().length]).toEqual([false, 2]);

  await panel.click('Rules');
  await panel.sees(/Remembered as harmless[^]*Poof.* on 127/);
  expect(await panel.faults('harmless-list')).toEqual([]);
  await panel.click('Forget');
  await until(async () => !/Poof/.test(await panel.text()));
  expect([(await poof()).code, site.writes().length]).toEqual(['held', 2]);
});

test('a new site is asked about while the switch is on, and text that is carried to another always is', async () => {
  const [site, agent] = await Promise.all([
    world.site({ '/': '<p>Account NL20 INGB 0001 2345 67</p>' }),
    world.agent(ASK),
  ]);
  const setSwitch = async (isOn: boolean) => {
    await panel.click('ask-new-sites');
    const stored = () => world.browser.inWorker(`chrome.storage.local.get('preferences')`);
    await until(async () => (await stored()).preferences.data.askNewSites === isOn);
  };
  await panel.click('Rules');
  await setSwitch(true);
  const opening = agent.call('navigate', { url: `${site.url}/?${LONG}` });
  await answer('new-site', 'Let the agent use 127.0.0.1', 'Allow this site');
  await opening;
  await setSwitch(false);

  const carrying = agent.attempt('navigate', { url: `${site.other}/note?q=NL20INGB0001234567` });
  expect(await answer('carry', 'Carry text from 127.0.0.1', 'No')).toContain('NL20INGB0001234567');
  expect((await carrying).code).toBe('denied');
});

test('a file outside the allowed folders is named in full', async () => {
  const { agent, evaluate } = await world.open('<label>Scan <input type="file" id="scan"></label>', { flags: ASK });
  const file = path.join(world.home, `${LONG}.txt`);
  fs.writeFileSync(file, 'hello');
  const upload = agent.call('fill', { fields: [{ target: 'Scan', files: [file] }] });
  expect(await answer('file', 'upload this file', 'Allow this file')).toContain(file);
  await upload;
  expect(await evaluate('scan.files.length')).toBe(1);
});

test('Record turns what the person does into a flow that an agent runs', async () => {
  const site = await world.site({ '/': FORM });
  const show = (screen: Person) => world.browser.command(screen.url, 'Page.bringToFront');
  const page = new Person(world, `${site.url}/`);
  await world.browser.send('Target.createTarget', { url: page.url });
  await page.sees(/Add person/);
  await show(panel);
  await panel.click('Activity');
  await panel.click('Record');
  await until(() => page.evaluate('!document.hidden'));
  await page.click('who');
  await page.type('Cy');
  await page.click('Add person');
  await show(panel);
  await panel.sees(/Recording on[^]*Set “Name” to “Cy”\s+Click “Add person”/);
  await panel.click('Finish');
  await panel.click('Name of the flow');
  await panel.type('add one');
  expect(await panel.faults('recording')).toEqual([]);
  await panel.click('Save the flow');
  await panel.sees(/Saved\. Ask your agent/);

  await (await world.agent()).call('flow', { action: 'run', name: 'add one', allowSubmit: true });
  expect(site.writes().map(({ body }) => body)).toEqual(['name=Cy', 'name=Cy']);
});
