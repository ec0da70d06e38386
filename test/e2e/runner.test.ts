import { expect, test } from 'vitest';
import { click } from '../fixtures/steps';
import { until, useWorld } from '../support/world';

const world = useWorld();

const inputs = (...names: string[]) => names.map((name) => `<p><label>${name} <input id="${name}"></label>`).join('');
const fields = (...names: string[]) => names.map((target) => ({ target, value: target.toLowerCase() }));
const post = (path: string) => `fetch('${path}', { method: 'POST' })`;

test('a run of fields waits for the request that one of them starts', async () => {
  const { agent, evaluate } = await world.open({
    '/': `${inputs('Name', 'Street', 'Code', 'Town')}<script>
      Code.onchange = () => fetch('/lookup').then(() => { Town.value = 'Elsewhere'; });</script>`,
    '/lookup': (_, response) => void setTimeout(() => response.end(), 200),
  });
  await agent.call('fill', { fields: fields('Name', 'Street', 'Code', 'Town') });
  expect(await evaluate('Town.value')).toBe('town');
});

test('a run that a dialog cuts short tells how far it came, and does not go on behind it', async () => {
  const { agent, evaluate } = await world.open(
    `${inputs('One', 'Two', 'Three', 'Four')}<script>Three.onchange = () => alert('Noted');</script>`,
  );
  const reply = await agent.attempt('fill', { fields: fields('One', 'Two', 'Three', 'Four') });
  expect(reply.text).toMatch(/^error dialog_open: field "Four"[^]*set 3\/4/);
  await agent.call('act', { steps: [{ action: 'accept' }] });
  expect(await evaluate('[Three.value, Four.value]')).toEqual(['three', '']);
});

test('a label that is in a frame too is ambiguous in a run as well', async () => {
  const { agent } = await world.open({
    '/': `${inputs('Name', 'Town')}<iframe src="/in"></iframe>`,
    '/in': inputs('Town'),
  });
  expect((await agent.attempt('fill', { fields: fields('Name', 'Town') })).code).toBe('ambiguous');
});

test('another field that an edit overwrote is told first, also in a minimal outcome', async () => {
  const { agent } = await world.open(
    `${inputs('Code', 'Town')}<script>Town.value = 'Évora'; Code.oninput = () => { Town.value = 'Faro'; };</script>`,
  );
  const { text } = await agent.call('fill', { fields: fields('Code'), detail: 'minimal' });
  expect(text).toMatch(/^ok 1\/1\nalso changed: \[e\d+ textbox: Town = "Faro"\], which had "Évora"/);
});

test('a field that the page changed after it was set is not sent until the agent has been told', async () => {
  const { agent, site, evaluate } = await world.open(
    `<form method="post">${inputs('Town')}<button>Place order</button></form>`,
  );
  await agent.call('fill', { fields: fields('Town') });
  await evaluate('Town.value = "Faro"');
  const order = { steps: [click('Place order')], allowSubmit: true };
  const told = await agent.attempt('act', order);
  expect([told.code, told.text.includes('Faro'), site.writes()]).toEqual(['rejected', true, []]);
  await agent.call('act', order);
  expect(await site.finalWrites(1)).toHaveLength(1);
});

test('a batch makes no commit after a refused write, but may still look around', async () => {
  const { agent, site, evaluate } = await world.open({
    '/': `<button onclick="${post('/card')}">Save card</button><button onclick="more.hidden = false">Show details</button>
      <button onclick="${post('/pay')}">Pay now</button><p id="more" hidden>Details`,
    '/card': (_, response) => void response.writeHead(422).end(),
  });
  const steps = [click('Save card'), click('Show details'), click('Pay now')];
  expect((await agent.attempt('act', { steps, allowSubmit: true })).text).toMatch(
    /^error rejected: step 3.*POST \/card with 422/,
  );
  await site.finalWrites(1);
  expect([await evaluate('more.hidden'), site.writes().map(({ path }) => path)]).toEqual([false, ['/card']]);
});

test("resume goes on from the held step, and a step's own permission covers no other", async () => {
  const { agent, site, evaluate } = await world.open(
    `<button onclick="count.textContent++">Count</button><p id="count">0</p>
      <button onclick="${post('/send')}">Send</button><button onclick="${post('/erase')}">Delete</button>`,
  );
  const paths = () => site.writes().map(({ path }) => path);
  const held = await agent.attempt('act', {
    steps: [click('Count'), click('Send', { allowSubmit: true }), click('Delete'), click('Count')],
  });
  expect([held.code, paths()]).toEqual(['held', ['/send']]);
  expect((await agent.call('act', { resume: true, allowSubmit: true })).text).toMatch(/^ok 4\/4/);
  expect((await agent.attempt('act', { resume: true, allowSubmit: true })).code).toBe('not_found');
  await site.finalWrites(2);
  expect([await evaluate('count.textContent'), paths()]).toEqual(['2', ['/send', '/erase']]);
});

test('resume is refused on another page', async () => {
  const { agent, site } = await world.open(`<button onclick="${post('/erase')}">Delete</button>`);
  await agent.attempt('act', { steps: [click('Delete')] });
  await agent.call('navigate', { url: `${site.url}/?other` });
  expect((await agent.attempt('act', { resume: true, allowSubmit: true })).code).toBe('stale_ref');
  expect(site.writes()).toEqual([]);
});

test("typing stops when the focus leaves, and no key runs the page's shortcuts", async () => {
  const { agent, evaluate } = await world.open(
    `${inputs('Note')}<script>let stray = '';
      Note.oninput = () => Note.value.length === 3 && setTimeout(() => Note.blur());
      document.onkeydown = ({ key, target }) => { if (target !== Note) stray += key; };</script>`,
  );
  expect((await agent.attempt('act', { steps: [{ action: 'type', value: 'hello' }] })).code).toBe('not_found');
  const { text } = await agent.attempt('act', { steps: [{ action: 'type', target: 'Note', value: 'a long remark' }] });
  const [typed, stray] = await evaluate('[Note.value, stray]');
  expect(text).toContain(`${typed.length} of 13 characters were typed`);
  expect(stray).toBe('');
});

test('press takes several keys', async () => {
  const { agent, evaluate } = await world.open('<input aria-label="Note" id="note" value="one two">');
  await agent.call('act', {
    steps: [{ action: 'press', target: 'Note', value: 'Home Mod+Shift+ArrowRight Delete x' }],
  });
  expect(await evaluate('note.value')).toBe('x two');
});

const SORTERS = {
  'by the half that the pointer is in': `over[clientY < over.getBoundingClientRect().top + 20 ? 'before' : 'after'](held)`,
  'by the row that the pointer is on': `over[held.compareDocumentPosition(over) & 4 ? 'after' : 'before'](held)`,
};

test.each(Object.entries(SORTERS))('a drop lands where it says in a list that sorts %s', async (_, sort) => {
  const { agent, evaluate } = await world.open(
    `<ul id="list" style="user-select: none">${['Ash', 'Elm', 'Fir', 'Oak'].map((name) => `<li style="height: 40px">${name}`).join('')}</ul><script>
      let held;
      list.onmousedown = ({ target }) => { held = target; };
      list.onmouseup = ({ target: over, clientY }) => ${sort};</script>`,
  );
  const drag = async (target: string, to: string, value?: string) => {
    await agent.call('act', { steps: [{ action: 'drag', target, to, value }] });
    return evaluate('[...list.children].map((row) => row.textContent).join(" ")');
  };
  expect(await drag('Ash', 'Oak', 'before')).toBe('Elm Fir Ash Oak');
  expect(await drag('Oak', 'Elm', 'after')).toBe('Elm Oak Fir Ash');
  expect(await drag('Elm', 'Fir')).toBe('Oak Fir Elm Ash');
});

test('copied text is in the outcome, by either way of copying', async () => {
  const { agent } = await world.open(
    `<button onclick="navigator.clipboard.writeText('first ' + 'link')">Copy link</button>
      <button onclick="code.select(); document.execCommand('copy')">Copy name</button><input id="code" value="second">`,
  );
  const { text } = await agent.call('act', { steps: [click('Copy link'), click('Copy name')] });
  expect(text).toMatch(/^copied "first link"\ncopied "second"$/m);
});

test('a click on plain text says so only if it changed nothing', async () => {
  const { agent } = await world.open(
    '<details><summary>More</summary><button>Prices</button></details><h2>Prices</h2><button>Idle</button>',
  );
  expect((await agent.call('act', { steps: [click('heading: Prices')] })).text).toMatch(/plain text.*More.*closed/);
  expect((await agent.call('act', { steps: [click('Idle')] })).text).toBe('ok 1/1\nno change');
});

test('several tabs are closed together, and none if a name is wrong', async () => {
  const { agent, site } = await world.open('<h1>Home</h1>');
  await agent.call('tabs', { urls: [`${site.url}/?a`, `${site.url}/?b`] });
  expect((await agent.attempt('tabs', { action: 'close', tab: 't2 t9' })).code).toBe('no_tab');
  expect((await agent.call('tabs', { action: 'close', tab: 't2 t3' })).text).toBe('closed t2 t3; calls now go to t1');
});

test("a click in a frame that opens a dialog leaves the person's clicks around it alone", async () => {
  const { agent, site, evaluate } = await world.open({
    '/': `<button style="position: fixed; left: 0; top: 300px; width: 200px; height: 80px" onclick="window.isClicked = true">Mine</button>
      <iframe src="{{other}}/in"></iframe>`,
    '/in': `<button onclick="confirm('Sure?')">Ask</button>`,
  });
  await agent.call('act', { steps: [click('Ask'), { action: 'dismiss' }] });
  await world.browser.withSession(`${site.url}/`, async (session) => {
    for (const type of ['mousePressed', 'mouseReleased'])
      await world.browser.send(
        'Input.dispatchMouseEvent',
        { type, x: 100, y: 340, button: 'left', clickCount: 1 },
        session,
      );
  });
  expect(await evaluate('window.isClicked')).toBe(true);
});

test('a call that is cut off takes its hooks out of the page', async () => {
  const { agent, evaluate } = await world.open('<button>Idle</button><script>const before = clearTimeout;</script>');
  const cancel = new AbortController();
  const call = agent.attempt('act', { steps: [click('Idle'), { action: 'wait', timeout: 30_000 }] }, cancel.signal);
  await until(() => evaluate('clearTimeout !== before'));
  cancel.abort();
  await expect(call).rejects.toThrow();
  await until(() => evaluate('clearTimeout === before'));
});
