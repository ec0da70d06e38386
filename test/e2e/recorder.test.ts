import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, Person } from '../support/person';
import { until, useWorld } from '../support/world';

const world = useWorld();

const FORM = `<form method="post" action="/orders">
  <input id="box" name="gift" type="checkbox" style="opacity: 0"> <label id="gift" for="box">Gift wrap</label>
  <label>Size <select id="size" name="size"><option>Large<option>Small</select></label>
  <div id="town" role="combobox" aria-label="Town" aria-controls="towns" tabindex="0" onclick="towns.hidden = false">Choose</div>
  <ul id="towns" role="listbox" hidden onclick="place.value = town.textContent = event.target.textContent; this.hidden = true">
    <li id="faro" role="option">Faro<li role="option">Porto</ul><input id="place" name="town" type="hidden">
  <label>Password <input id="key" name="key" type="password"></label> <button>Place order</button></form>`;

test('a recording follows links, makes one step of each widget, and keeps no password', async () => {
  const site = await world.site({ '/': '<a href="/order">New order</a>', '/order': FORM });
  const [page, panel] = [new Person(world, `${site.url}/`), new Person(world, `${PAGES}panel.html`)];
  const show = (screen) => world.browser.command(screen.url, 'Page.bringToFront');
  for (const { url } of [page, panel]) await world.browser.send('Target.createTarget', { url });
  await page.sees(/New order/);
  await panel.click('Record');
  await panel.sees(/Recording on/);
  await show(page);
  await page.click('New order');
  await page.sees(/Gift wrap/);
  // The recorder enters a new page a moment after it, which is sooner than a person can act.
  await until(async () => {
    await page.click('town');
    return /Town/.test(await panel.text());
  });
  await page.click('faro');
  await page.click('gift');
  await page.evaluate('size.focus()');
  await page.type('s');
  await page.click('key');
  await page.type('plum');
  await page.press('Enter');
  await until(() => site.writes().length === 1);
  await show(panel);
  await panel.click('Finish');
  await panel.click('Name of the flow');
  await panel.type('order');
  await panel.click('Save the flow');

  const text = await until(() => fs.readFileSync(path.join(world.env.PILLION_HOME, 'flows', 'order.json'), 'utf8'));
  expect(text).not.toContain('plum');
  expect(
    JSON.parse(text)
      .steps.map(({ action }) => action)
      .join(' '),
  ).toBe('navigate click set set set set press');
  const values = { town: 'Porto', password: 'fig' };
  await (await world.agent()).call('flow', { action: 'run', name: 'order', values, allowSubmit: true });
  expect(site.writes().map(({ body }) => body)).toEqual([
    'gift=on&size=Small&town=Faro&key=plum',
    'gift=on&size=Small&town=Porto&key=fig',
  ]);
});
