import { afterEach, beforeAll, expect, test } from 'vitest';
import { GALLERY_HTML, GALLERY_SCRIPT } from '../fixtures/widget-gallery';
import type { Agent } from '../support/agent';
import type { Site } from '../support/site';
import { useWorld } from '../support/world';

const RANGERS = ['Ranger North', 'Ranger North-East', 'Ranger South'];

// The tests share one page, and none depends on what another left in it.
const world = useWorld();
let site: Site;
let agent: Agent;

const evaluate = (expression: string) => world.browser.evaluate<any>(`${site.url}/`, expression);
const state = () => evaluate('state()');
const fill = (values: Record<string, string | string[]>) =>
  agent.attempt('fill', {
    fields: Object.entries(values).map(([target, value]) => ({
      target,
      [Array.isArray(value) ? 'values' : 'value']: value,
    })),
  });

async function fillAll(values: Record<string, string | string[]>) {
  const answer = await fill(values);
  expect(answer.isError, answer.text).toBe(false);
  return answer;
}

beforeAll(async () => {
  const routes = {
    '/': GALLERY_HTML,
    '/rangers.json': ({ query }) => JSON.stringify(RANGERS.filter((name) => name.includes(query.get('q') ?? ''))),
  } satisfies Parameters<typeof world.site>[0];
  [site, agent] = await Promise.all([world.site(routes, { script: GALLERY_SCRIPT }), world.agent()]);

  await agent.call('navigate', { url: `${site.url}/`, detail: 'minimal' });
});

afterEach(async () => {
  expect(site.writes()).toEqual([]);
  expect(await evaluate('document.querySelectorAll("[aria-expanded=true], .flatpickr-calendar.open").length')).toBe(0);
});

test('React and Vue see what was set', async () => {
  await fillAll({ Plot: 'Süd 🌳', Nursery: 'Hillside', Organic: 'yes' });
  expect(await state()).toMatchObject({ plot: 'Süd 🌳', nursery: 'Hillside', organic: true });
});

test('selects take the exact option, in any case or accent, from the page or from the server', async () => {
  await fillAll({ Species: 'Ash', Ranger: 'Ranger North', Rootstock: 'chataignier', Canopy: 'Oak' });
  expect(await state()).toMatchObject({ species: 'Ash', ranger: 'Ranger North', stock: 'Châtaignier', canopy: 'Oak' });
});

test('a missing or disabled option leaves the old value, and near matches are listed', async () => {
  const before = await state();
  const answer = await fill({ Species: 'Mountain', Rootstock: 'Willow' });
  expect(answer.code).toBe('not_found');
  expect(answer.text).toMatch(/Nearest: "Mountain ash"[^]*disabled/);
  expect(await state()).toEqual(before);
});

test('an empty value clears a select', async () => {
  await fillAll({ Species: '' });
  expect((await state()).species).toBeNull();
});

test('values are the whole selection, and a new tag is not mistaken for the option that contains it', async () => {
  await fillAll({ Labels: ['staked', 'fenced'], Hedge: ['Oak', 'Willow'] });
  expect(await state()).toMatchObject({ labels: ['staked', 'fenced'], hedge: ['Oak', 'Willow'] });
});

test('one missing value undoes the others of a multi-select', async () => {
  const before = await state();
  expect((await fill({ Hedge: ['Beech', 'Will'] })).code).toBe('not_found');
  expect(await state()).toEqual(before);
});

test('free text stays as typed, and the suggestions are reported', async () => {
  const { text } = await fillAll({ Nickname: 'Mountain' });
  expect(text).toMatch(/suggests "Mountain ash"/);
  expect((await state()).nickname).toBe('Mountain');
});

test('both ends of a range slider move, past where the other stood', async () => {
  await fillAll({ 'Height range': ['45', '62'] });
  expect((await state()).height).toEqual([45, 62]);
});

test('dates are picked in the calendar, whichever way the field writes them', async () => {
  await fillAll({ Sown: '2030-11-05', 'Felling day': '1998-07-31', Inspection: '2032-02-03T16:20' });
  expect(await state()).toMatchObject({ sown: '2030-11-05', felling: '1998-07-31', inspection: '03.02.2032 16:20' });
});

test('a day that the calendar has switched off is refused', async () => {
  const before = await state();
  expect((await fill({ 'Felling day': '2032-04-01' })).code).toBe('rejected');
  expect(await state()).toEqual(before);
});

test('masks take bare values, and the reply shows what they made of them', async () => {
  const { text } = await fillAll({ 'Ranger phone': '3035550147', Budget: '9876.5' });
  expect(text).toContain('+1 (303) 555-0147');
  expect(await state()).toMatchObject({ phone: '3035550147', budget: 9876.5 });
});

test('editors get the text exactly, with no bracket closed for it', async () => {
  const notes = 'Bark <i>peeling</i>\nSee plot 4 & 5';
  const model = Array.from({ length: 200 }, (_, year) => `if (rings[${year}]) {\n\tgrow("`).join('\n');
  await fillAll({ 'Field notes': notes, 'Growth model': model });
  expect(await state()).toMatchObject({ notes: `${notes}\n`, model });
});
