import { expect, test } from 'vitest';
import { click, RECORDER, steps } from '../fixtures/steps';
import { useWorld } from '../support/world';

const world = useWorld();

async function open(html: string, routes = {}) {
  const opened = await world.open({ '/': RECORDER + html, ...routes });
  return {
    ...opened,
    act: (...list: object[]) => opened.agent.attempt('act', steps(...list)),
    done: () => opened.evaluate('done'),
  };
}

const card = (name: string, button = true) =>
  `<div class="card"><div><b>${name}</b></div><div>${button ? `<button onclick="did('${name}')">Archive</button>` : 'Archived'}</div></div>`;

test('`in` picks a card, and never reaches into the next one', async () => {
  const { act, done } = await open(`<div>${card('Plan 1', false)}${card('Plan 12')}</div>`);
  expect((await act(click('Archive', { in: 'Plan 1', timeout: 100 }))).code).toBe('not_found');
  expect((await act(click('Archive', { in: 'Plan 12' }))).isError).toBe(false);
  expect(await done()).toEqual(['Plan 12']);
});

test('`in` takes a heading of a flat form, a legend, a dialog and a frame', async () => {
  const town = (id: string) => `<p><label>Town <input id="${id}"></label></p>`;
  const { agent, evaluate } = await open(
    `<form><h2>Billing</h2>${town('a')}<h2>Delivery</h2>${town('b')}<h2>Other</h2><fieldset><legend>Returns</legend>${town('c')}</fieldset></form>
     <iframe id="frame" title="Courier" srcdoc='${town('d')}'></iframe>`,
  );
  const fields = ['Billing', 'Delivery', 'Returns', 'Courier'].map((name) => ({
    target: 'Town',
    in: name,
    value: name,
  }));
  await agent.call('fill', { fields });
  expect(await evaluate('[a, b, c, frame.contentWindow.d].map((it) => it.value)')).toEqual(
    fields.map(({ value }) => value),
  );
});

test('equal matches across frames are listed with their context, and nothing is clicked', async () => {
  const { act, done } = await open(
    `<p>Lamp <button onclick="did(1)">Inspect</button></p><iframe src="{{other}}/part"></iframe>`,
    {
      '/part': '<p>Kettle <button>Inspect</button></p>',
    },
  );
  const reply = await act(click('Inspect'));
  expect(reply.code).toBe('ambiguous');
  expect(reply.text).toMatch(/Inspect\] by "Lamp"[^]*Inspect\] by "Kettle"/);
  expect(await done()).toEqual([]);
});

test('a control beats a heading of the same words, and a modal beats the page behind it', async () => {
  const { act, done } = await open(`<h1>Log in</h1><button onclick="did('button'); box.showModal()">LOG IN</button>
    <button onclick="did('behind')">Close</button> <button>Help</button><dialog id="box"><button onclick="did('modal'); box.close()">Close</button></dialog>`);
  await act(click('Log in'));
  expect((await act(click('Help'))).code).toBe('covered');
  await act(click('Close'));
  expect(await done()).toEqual(['button', 'modal']);
});

test('a misspelt label gets near matches, and a partial one says what it matched', async () => {
  const { act } = await open('<button>Show timetable</button> <button>Print</button>');
  const missed = await act(click('Show timtable', { timeout: 50 }));
  expect(missed.text).toMatch(/^error not_found.*Nearest: \[e\d+ button: Show timetable\]\./);
  expect((await act(click('timetable'))).text).toMatch(/matched \[e\d+ button: Show timetable\]/);
});

test("a row's action is brought out by hovering, whether it is undrawn or moved off screen", async () => {
  const row = (name: string, style: string) =>
    `<tr><td>${name} <span class="${style}"><a href="#" onclick="did('${name}')">Rename</a></span>`;
  const { act, done } = await open(`<style>.gone { display: none } .far { position: relative; left: -9999em }
    tr:hover .gone { display: inline } tr:hover .far { position: static }</style><table>${row('Oak', 'gone')}${row('Elm', 'gone')}${row('Fir', 'far')}</table>`);
  expect((await act(click('Rename', { in: 'Elm' }), click('Rename', { in: 'Fir' }))).text).toMatch(/^ok/);
  expect(await done()).toEqual(['Elm', 'Fir']);
});

test('a click reaches the bottom of a scaled frame inside a cross-site frame far down the page', async () => {
  const { act, site } = await open(
    '<div style="height:2500px"></div><iframe src="{{other}}/outer" width="500" height="300" style="border:9px solid;padding:7px"></iframe>',
    {
      '/outer': '<div style="height:700px"></div><iframe src="/inner" style="transform:scale(.7)"></iframe>',
      '/inner': `<div style="height:500px"></div><button onclick="fetch('/hit?real=' + event.isTrusted)">Deep</button>`,
    },
  );
  expect((await act(click('Deep'))).text).toMatch(/^ok/);
  expect(site.requests.filter(({ path }) => path === '/hit').map(({ query }) => query.get('real'))).toEqual(['true']);
});

test('a click is withheld from what slides under the pointer', async () => {
  const { act, done } =
    await open(`<button id="bait" hidden onclick="did('wrong')" style="width:300px;height:60px">Discard all</button>
    <div><button onpointerover="bait.hidden = false" onclick="did('right')">Details</button></div>`);
  expect((await act(click('Details'))).text).toMatch(/^ok/);
  expect(await done()).toEqual(['right']);
});

test('a card is clicked beside the button in its middle', async () => {
  const { act, arrival, done } =
    await open(`<div role="button" aria-label="Open album" onclick="did('card')" style="width:300px;height:120px;display:grid;place-items:center">
    <button onclick="event.stopPropagation(); did('inner')">Share</button><span style="position:absolute;left:0;top:0">Album</span></div>`);
  await act(click(arrival.ref('Open album')));
  expect(await done()).toEqual(['card']);
});

test('a web component is clicked on its slotted text', async () => {
  const { act, done } = await open(`<x-button id="host">Go on</x-button><script>
    host.attachShadow({ mode: 'closed' }).innerHTML = '<button style="padding:0;border:0" onclick="did(1)"><slot></slot></button>';</script>`);
  await act(click('Go on'));
  expect(await done()).toEqual([1]);
});

test('a ring and an area of an image map are clicked where they take the pointer', async () => {
  const { act, done } =
    await open(`<svg><circle cx="50" cy="50" r="40" fill="none" stroke="red" stroke-width="6" role="button" aria-label="Ring" onclick="did('ring')"/></svg>
    <img usemap="#m" width="99" height="99" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
    <map name="m"><area coords="30,0,45,15" href="#" alt="North" onclick="did('north')"></map>`);
  await act(click('Ring'), click('North'));
  expect(await done()).toEqual(['ring', 'north']);
});

test('double and right clicks carry their modifiers', async () => {
  const { act, done } = await open(
    `<p ondblclick="did('double ' + event.shiftKey)" oncontextmenu="did('right ' + event.altKey); return false">Layer one</p>`,
  );
  await act(
    { action: 'double_click', target: 'Layer one', value: 'Shift' },
    { action: 'right_click', target: 'Layer one', value: 'Alt' },
  );
  expect(await done()).toEqual(['double true', 'right true']);
});

test('typing goes to the end of a field or to the caret, and keys follow a set', async () => {
  const { act, evaluate, done } =
    await open(`<label>Title <input id="title" value="Big" onkeydown="event.key === 'Escape' && did(this.value)"></label>
    <label>Code <input maxlength="3"></label>`);
  await act(
    { action: 'type', target: 'Title', value: ' Sür 🙂' },
    { action: 'press', value: 'Home' },
    { action: 'type', value: 'A ' },
  );
  expect(await evaluate('title.value')).toBe('A Big Sür 🙂');
  await act({ action: 'set', target: 'Title', value: 'New' }, { action: 'press', value: 'Escape' });
  expect(await done()).toEqual(['New']);
  expect((await act({ action: 'type', target: 'Code', value: '12345' })).text).toMatch(/^error rejected.*"123"/);
  expect((await act({ action: 'press', value: 'Control+v' })).code).toBe('not_allowed');
});

test('a box that goes away on its last key has taken the text', async () => {
  const { act, done } = await open(
    '<label>Code <input oninput="if (value.length === 4) { did(value); parentNode.remove(); }"></label>',
  );
  expect((await act({ action: 'type', target: 'Code', value: '4821' })).text).toMatch(/^ok/);
  expect(await done()).toEqual(['4821']);
});

test('scroll moves the scroller that holds the content, and says when it cannot', async () => {
  const { act, evaluate } = await open(
    '<style>body { margin: 0 }</style><main id="main" style="height:100vh;overflow:auto"><div style="height:5000px">Top</div></main>',
  );
  expect((await act({ action: 'scroll', value: 'bottom' })).text).toContain('scrolled to 100%');
  expect(await evaluate('main.scrollTop')).toBeGreaterThan(4000);
  expect((await act({ action: 'scroll', value: 'down' })).text).toContain('already at the bottom');
});

test.each([
  ['HTML drag events', '{}'],
  ['pointer events', '{ forceFallback: true }'],
])('a card is dragged between sortable lists that use %s', async (_, options) => {
  const column = (id: string, ...cards: string[]) =>
    `<ul id="${id}" style="float:left;width:200px;min-height:200px">${cards.map((it) => `<li style="padding:12px">${it}`).join('')}</ul>`;
  const script = `import Sortable from 'sortablejs';
    for (const list of document.querySelectorAll('ul')) Sortable.create(list, { group: 'all', delay: 100, onAdd: ({ item, to }) => did(item.textContent + ' in ' + to.id), ...${options} });`;
  const { agent, evaluate } = await world.open(RECORDER + column('todo', 'Paint', 'Sand') + column('doing', 'Prime'), {
    script,
  });
  await agent.call('act', steps({ action: 'drag', target: 'Sand', to: 'Prime' }));
  expect(await evaluate('done')).toEqual(['Sand in doing']);
});
