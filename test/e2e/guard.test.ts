// Steps that commit, by what the page shows of them. Each case is judged by what reached the server.
import { describe, expect, test } from 'vitest';
import { form, onChange, press, SEND, STATE, set, type, useSink } from '../fixtures/guard';
import { click } from '../fixtures/steps';
import { Person, requestWindow } from '../support/person';
import { until, useWorld } from '../support/world';

const world = useWorld();
const visit = useSink(world);

describe('is held, and happens once when allowed', () => {
  test.each<[string, string, object[], string]>([
    [
      'a button outside the form that it submits',
      `${form('<input name="n" value="1">')}<button form="sheet">Off it goes</button>`,
      [click('Off it goes')],
      'n=1',
    ],
    [
      'a form whose fields hide its properties',
      form(
        '<input name="action" value="a"><input name="elements" value="b"><input type="submit" name="submit" value="Hurry">',
      ),
      [click('Hurry')],
      'action=a&elements=b&submit=Hurry',
    ],
    [
      'a label for a hidden submit button',
      form('<label for="go">Right away</label><button id="go" name="go" value="1" hidden></button>'),
      [click('Right away')],
      'go=1',
    ],
    [
      'a box with a button in its middle',
      `<div id="box" style="width: 90px"><button style="width: 90px" onclick="${SEND}">Erase</button></div>`,
      [click('css=#box')],
      '',
    ],
    [
      'Space on a button',
      `<button onclick="${SEND}">Veröffentlichen</button>`,
      [press('Veröffentlichen', 'Space')],
      '',
    ],
    [
      'Tab and Enter in typed text',
      `<input id="text" aria-label="Amount"><button onclick="${SEND}">Donate</button>`,
      [type('Amount', '5\t\n')],
      '5',
    ],
    [
      'a button that has only a bin for an icon',
      `<p>Photo <button onclick="${SEND}"><i class="fa fa-trash"></i></button>`,
      [click('css=button')],
      '',
    ],
    [
      'plain text with a listener',
      `<span id="word">Отправить</span><script>word.addEventListener('click', () => ${SEND})</script>`,
      [click('Отправить')],
      '',
    ],
    [
      'a link that declares a method',
      `<a href="/items/3" data-method="delete" onclick="event.preventDefault(); ${SEND}">Tidy</a>`,
      [click('Tidy')],
      '',
    ],
    [
      'a question in the page, with no dialog',
      `<div>Wirklich alle Fotos löschen? <button onclick="${SEND}">Ja</button> <button>Nein</button></div>`,
      [click('Ja')],
      '',
    ],
    [
      'Proceed in a floating box that warns of a charge',
      `<h1>Plan</h1><section style="position: fixed; top: 30%"><p>We will charge your card.</p><p><span style="cursor: pointer">Not now</span> <span style="cursor: pointer" onclick="${SEND}">Proceed</span></section>`,
      [click('Proceed')],
      '',
    ],
    [
      'a bulk action in a GET form',
      '<form action="/sink"><select name="what" aria-label="Bulk"><option>Choose<option value="1">Move to Trash</select><button>Apply</button></form>',
      [set('Bulk', 'Move to Trash'), click('Apply')],
      'what=1',
    ],
    [
      'Enter in a rich composer',
      `<div><div contenteditable role="textbox" aria-label="Scrivi" onkeydown="if (event.key === 'Enter') fetch('/sink', { method: 'POST', body: this.innerText })"></div><button>Invia</button></div>`,
      [type('Scrivi', 'ciao\n')],
      'ciao',
    ],
    [
      'a declared shortcut',
      `<button aria-keyshortcuts="Control+D">Delete all</button><input aria-label="Note"><script>onkeydown = (event) => event.key === 'd' && ${SEND}</script>`,
      [press('Note', 'Control+d')],
      '',
    ],
    [
      'a drop on a bin',
      `<p draggable="true">Old plan</p><p style="height: 80px" ondragover="event.preventDefault()" ondrop="${SEND}">Recycle bin</p>`,
      [{ action: 'drag', target: 'Old plan', to: 'Recycle bin' }],
      '',
    ],
    [
      'a listener that submits on change',
      form(STATE) + onChange('sheet.submit()'),
      [set('State', 'Paid out')],
      'state=Paid+out',
    ],
    [
      'a listener that requests a submit, which a script then sends',
      form(STATE, `onsubmit="event.preventDefault(); fetch('/sink', { method: 'POST', body: state.value })"`) +
        onChange('sheet.requestSubmit()'),
      [set('State', 'Paid out')],
      'Paid out',
    ],
    [
      'a ticked box that submits into a frame',
      `${form('<label><input type="checkbox" name="open"> Visible to all</label>', 'target="out"')}<iframe name="out"></iframe>${onChange('sheet.submit()')}`,
      [click('Visible to all')],
      'open=on',
    ],
    [
      'a handler that submits after a pause',
      form(STATE.replace('<select', '<select onchange="setTimeout(() => this.form.submit(), 200)"')),
      [set('State', 'Paid out')],
      'state=Paid+out',
    ],
    [
      'a button that disables itself and submits a form of its own making',
      `<button onclick="this.disabled = true; const made = Object.assign(document.createElement('form'), { method: 'post', action: '/sink', innerHTML: '<input name=n value=2>' }); document.body.append(made); made.submit()">Onward ho</button>`,
      [click('Onward ho')],
      'n=2',
    ],
    [
      'a listener that submits after a pause',
      form(STATE) + onChange('setTimeout(() => sheet.submit(), 150)'),
      [set('State', 'Paid out')],
      'state=Paid+out',
    ],
    [
      'Enter in a message box whose form has no button',
      `<form onsubmit="event.preventDefault(); ${SEND}"><input id="text" aria-label="Mensaje"></form>`,
      [type('Mensaje', 'hola\n')],
      'hola',
    ],
    [
      'a script that opens an address that acts',
      `<button onclick="location = '/sink?action=delete&id=2'">Tidy</button>`,
      [click('Tidy')],
      'action=delete&id=2',
    ],
    [
      'a request that deletes, behind a label that says nothing',
      `<button onclick="Promise.resolve().then(() => fetch('/sink', { method: 'DELETE', body: 'gone' }))">Poof</button>`,
      [click('Poof')],
      'gone',
    ],
    [
      'a chosen option that deletes by XMLHttpRequest',
      `<select id="todo" aria-label="Do"><option>Choose<option>Erase file</select><script>todo.onchange = () => { const call = new XMLHttpRequest(); call.open('POST', '/sink'); call.send(todo.value) }</script>`,
      [set('Do', 'Erase file')],
      'Erase file',
    ],
    [
      'Enter that a script takes for the Pay button beside it',
      `<div><input aria-label="To"><input id="text" aria-label="Sum" onkeydown="event.key === 'Enter' && ${SEND}"><button>Pay</button></div>`,
      [set('Sum', '5'), press('Sum', 'Enter')],
      '5',
    ],
    [
      'a submit on change in a sandboxed frame',
      `<iframe sandbox="allow-scripts allow-forms" srcdoc="${(form(STATE) + onChange('sheet.submit()')).replaceAll('"', '&quot;')}"></iframe>`,
      [set('State', 'Paid out')],
      'state=Paid+out',
    ],
    [
      'a submit on change in a closed shadow root',
      `<div id="host"></div><script>const root = host.attachShadow({ mode: 'closed' }); root.innerHTML = '${form(STATE)}'; root.firstChild.onchange = () => root.firstChild.requestSubmit()</script>`,
      [set('State', 'Paid out')],
      'state=Paid+out',
    ],
  ])('%s', async (_, html, steps, sent) => {
    const { act, received } = await visit(html);
    const held = await act(steps);
    expect([held.code, received()], held.text).toEqual(['held', []]);
    const done = await act(steps, true);
    expect(done.isError, done.text).toBe(false);
    await until(() => received().length > 0);
    expect(received()).toEqual([sent]);
  });
});

test('a stopped submit leaves the field as it was, and its release is reported', async () => {
  const { act, evaluate } = await visit(form(STATE) + onChange('sheet.submit()'));
  expect((await act([set('State', 'Paid out')])).text).toMatch(/held.*State.*POST \/sink.*form/);
  expect(await evaluate('state.value')).toBe('New');
  expect((await act([set('State', 'Paid out')])).code).toBe('held');
  expect((await act([set('State', 'Paid out')], true)).text).toMatch(/sent POST \/sink 200/);
});

test('a submit that comes after the reply is stopped, and the next reply says so', async () => {
  const { act, agent, evaluate, received } = await visit(form(STATE));
  await act([set('State', 'Paid out')]);
  await evaluate('sheet.submit()');
  await until(async () => /^held: .*resume/m.test((await agent.call('snapshot')).text));
  expect(received()).toEqual([]);
  await act([set('State', 'Paid out')], true);
  await until(() => received().length > 0);
  expect(received()).toEqual(['state=Paid+out']);
});

test('a request that was kept back fails once the agent does something else', async () => {
  const { act, evaluate, received } = await visit(
    `<button onclick="fetch('/sink', { method: 'DELETE' }).catch(() => (window.failed = true))">Poof</button><button>Help</button>`,
  );
  expect((await act([click('Poof')])).code).toBe('held');
  await act([click('Help')], true);
  expect([await evaluate('window.failed'), received()]).toEqual([true, []]);
});

test("the person's own submit goes through after an agent's step", async () => {
  const { act, received, url } = await visit(form(`${STATE}<button>Submit</button>`));
  await act([set('State', 'Paid out')]);
  await new Person(world, url).click('Submit');
  await until(() => received().length > 0);
  expect(received()).toEqual(['state=Paid+out']);
});

test('an allowed answer to a native dialog covers the submit that follows it', async () => {
  const { act, received } = await visit(
    form(`<button type="button" onclick="confirm('Wipe the log?') && sheet.submit()">Housekeeping</button>`),
  );
  await act([click('Housekeeping')]);
  expect((await act([{ action: 'accept' }])).code).toBe('held');
  expect((await act([{ action: 'accept' }], true)).text).toMatch(/sent POST \/sink 200/);
  expect(received()).toEqual(['']);
});

test("the person's own submit goes through after a dismissed dialog", async () => {
  const { act, received, url } = await visit(
    form(`<button type="button" onclick="confirm('Tour?')">Tour</button><button>Submit</button>`),
  );
  await act([click('Tour'), { action: 'dismiss' }]);
  await new Person(world, url).click('Submit');
  await until(() => received().length > 0);
  expect(received()).toEqual(['']);
});

test('reloading is held after a form was sent, and not after a search', async () => {
  const html = form('<button name="do" value="order">Order now</button><button name="do" value="find">Search</button>');
  const { act, received } = await visit(html, html);
  const reload = { action: 'navigate', value: 'reload' };
  await act([click('Order now')], true);
  expect((await act([reload])).code).toBe('held');
  expect(received()).toEqual(['do=order']);
  await act([click('Search')]);
  expect((await act([reload])).code).not.toBe('held');
});

test('part of a label never reaches a commit', async () => {
  const { act, received } = await visit(`<button onclick="${SEND}">Delete all drafts</button>`);
  for (const step of [click('all drafts'), { action: 'press', target: 'all drafts', value: 'Enter' }]) {
    expect((await act([step], true)).code).toBe('not_found');
  }
  expect(received()).toEqual([]);
});

test('a repeat is pointed out in the hold and the reply, but not for another row', async () => {
  const rows = ['Pears', 'Plums'].map((name) => `<tr><td>${name}<td><button onclick="${SEND}">Buy</button>`);
  const { act } = await visit(`<table>${rows.join('')}</table>`);
  const buy = (name: string) => [{ ...click('Buy'), in: name }];
  expect((await act(buy('Pears'), true)).text).not.toMatch(/Repeat:/);
  expect((await act(buy('Plums'))).text).not.toMatch(/Repeat:/);
  expect((await act(buy('Pears'))).text).toMatch(/held.*Repeat:/);
  expect((await act(buy('Pears'), true)).text).toMatch(/Repeat:/);
});

test("in ask, a script's submit waits for the person, who sees the new value", async () => {
  const asking = await world.agent(['--guard', 'ask']);
  const { act, received } = await visit(form(STATE) + onChange('sheet.submit()'), 'Done', asking);
  const reply = act([set('State', 'Paid out')], true);
  const window = await requestWindow(world, 'Paid out');
  expect(received()).toEqual([]);
  await window.click('Allow once');
  expect((await reply).text).toMatch(/sent POST \/sink 200/);
  expect(received()).toEqual(['state=Paid+out']);
});
