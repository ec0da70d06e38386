// "Submit" and "Update" end searches as well as changes. Each case is judged by what reached the server.
import { beforeAll, describe, expect, test } from 'vitest';
import { set, type } from '../fixtures/guard';
import { click } from '../fixtures/steps';
import type { Agent } from '../support/agent';
import type { Site } from '../support/site';
import { until, useWorld } from '../support/world';

const world = useWorld();
let agent: Agent;
let site: Site;
let shown = '';

beforeAll(async () => {
  const routes = { '/': () => shown, '/timetable': 'Shown', '/tickets': 'Made' };
  [agent, site] = await Promise.all([world.agent(), world.site(routes)]);
});

async function visit(html: string, who = agent) {
  shown = html;
  await who.call('navigate', { url: `${site.url}/` });
  site.requests.length = 0;
}

const received = () => site.writes().map(({ path }) => path);
const FIELDS = '<label>From <input name="from"></label><label>Date <input name="date"></label>';
const timetable = (attributes = 'action="/timetable"', button = '<button>Submit</button>') =>
  `<h1>Ferry timetable</h1><form method="post" ${attributes}>${FIELDS}${button}</form>`;
const scripted = (code: string) => timetable(`onsubmit="event.preventDefault(); ${code}"`);
const TICKET = `fetch('/tickets/7/assignee', { method: 'PATCH', body: 'assignee=41&reason=mine' })`;
const SUBMIT = [set('From', 'Wick'), click('Submit')];

test.each([
  ['a click', SUBMIT],
  ['Enter', [type('From', 'Wick\n')]],
])('a form that only looks something up is sent by %s with no permission', async (_, steps) => {
  await visit(timetable());
  await agent.call('act', { steps });
  expect(received()).toEqual(['/timetable']);
});

describe('is held before the click', () => {
  const COUNTS = '<script>addEventListener("click", () => (window.clicked = true))</script>';
  test.each([
    [
      'a form whose words speak of a change',
      '<h1>New support ticket</h1><form method="post" action="/tickets"><label>From <input name="from"></label><label>Message <input name="text"></label><button>Submit</button></form>',
    ],
    ['a form that is aimed at a new window', timetable('action="/timetable" target="_blank"')],
    [
      'a form that its button aims at a new window',
      timetable(undefined, `<button onclick="form.target = '_blank'">Submit</button>`),
    ],
  ])('%s', async (_, html) => {
    await visit(html + COUNTS);
    expect((await agent.attempt('act', { steps: SUBMIT })).code).toBe('held');
    expect([received(), await world.browser.evaluate(`${site.url}/`, '!!window.clicked')]).toEqual([[], false]);
  });

  test('Enter in a form that writes to somebody, whatever its field is called', async () => {
    await visit(
      '<h1>Write to the harbour master</h1><form method="post" action="/tickets"><label>Topic <input name="topic"></label><button>Submit</button></form>',
    );
    expect((await agent.attempt('act', { steps: [type('Topic', 'Loose mooring\n')] })).code).toBe('held');
    expect(received()).toEqual([]);
  });

  test('any such form under strict', async () => {
    const strict = await world.agent(['--guard', 'strict']);
    await visit(timetable(), strict);
    expect((await strict.attempt('act', { steps: SUBMIT })).text).toContain('its label says that it submits');
    expect(received()).toEqual([]);
  });
});

test('a change under the words of a search is held at the network, and can then be let go', async () => {
  await visit(scripted(TICKET));
  expect((await agent.attempt('act', { steps: SUBMIT })).text).toMatch(/held.*PATCH \/tickets\/7\/assignee/);
  expect(received()).toEqual([]);
  await agent.attempt('act', { resume: true, allowSubmit: true });
  expect((await site.finalWrites(1)).map(({ path }) => path)).toEqual(['/tickets/7/assignee']);
});

test('so is one that comes long after the click, from no timer of the page', async () => {
  const slowWorker = `new Worker(window.URL.createObjectURL(new Blob(['setTimeout(() => postMessage(1), 3000)'])))`;
  await visit(scripted(`${slowWorker}.onmessage = () => ${TICKET}`));
  const replies = [(await agent.attempt('act', { steps: SUBMIT })).text];
  await until(async () => {
    replies.push((await agent.attempt('snapshot')).text);
    return /^(error )?held:/m.test(replies.join('\n'));
  });
  expect(received()).toEqual([]);
});
