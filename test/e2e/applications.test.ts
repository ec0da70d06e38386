// Habits of large applications, each on the smallest page that has it.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { click, steps } from '../fixtures/steps';
import { useWorld } from '../support/world';

const world = useWorld();

test('a link that deletes by GET is reported as sent, and its redirect is not', async () => {
  const { agent } = await world.open({
    '/': '<a href="/post?action=trash&id=4&_nonce=a1b2c3d4e5">Trash</a>',
    '/post': (_, response) => void response.writeHead(302, { location: '/list?action=delete' }).end(),
    '/list': '<a href="/about">About</a>',
  });
  expect((await agent.call('act', steps(click('Trash')))).text).toMatch(/^ok 1\/1 · sent GET \/post 302 \(trash\)\n/);
  expect((await agent.call('act', steps(click('About')))).text).toMatch(/^ok 1\/1\n/);
});

test('an application that fetches its parts one after another is shown once it has started', async () => {
  const { arrival } = await world.open({
    '/': `<p id="out">Starting</p><script type="module">
      for (const part of 'abcd') await fetch('/part?name=' + part);
      out.textContent = 'Ready';</script>`,
    '/part': () => sleep(900, ''),
  });
  expect(arrival.text).toContain('Ready');
});

test('an application that draws nothing until a slow answer has come is shown once it has', async () => {
  const { arrival } = await world.open({
    '/': `<script type="module">await fetch('/slow'); document.body.append('Ready')</script>`,
    '/slow': () => sleep(4000, ''),
  });
  expect(arrival.text).toContain('Ready');
});

test.each([
  ['late', 'click', 'setTimeout(() => document.body.appendChild(field).focus(), 900)'],
  ['without the focus', 'click', 'document.body.append(field)'],
  ['as soon as it is focused', 'focus', 'document.body.appendChild(field).focus()'],
])('a placeholder is set through the field that takes its place %s', async (_, event, replace) => {
  const { agent, evaluate } = await world.open(`<p role="button" tabindex="0" id="prompt">Start writing</p><script>
    const field = document.createElement('textarea');
    document.getElementById('prompt').on${event} = ({ target }) => { target.remove(); ${replace} };</script>`);
  await agent.call('act', steps({ action: 'set', target: 'Start writing', value: 'Dear all' }));
  expect(await evaluate('field.value')).toBe('Dear all');
});

test('a splash screen is waited out', async () => {
  const { arrival } = await world.open(`<div id="splash" style="position:fixed;inset:0">Un instant</div>
    <script>setTimeout(() => splash.replaceWith('Ready'), 600)</script>`);
  expect(arrival.text).toContain('Ready');
});

test('a form that is styled as loading is waited for', async () => {
  const { agent } = await world.open({
    '/': `<form><button type="button" onclick="form.className = 'is-loading'; worker.postMessage(0)">Go</button></form>
      <script>const worker = new Worker('/work.js'); worker.onmessage = () => { location = '/next' };</script>`,
    '/work.js': 'onmessage = () => setTimeout(() => postMessage(0), 400)',
  });
  expect((await agent.call('act', steps(click('Go')))).text).toContain('# Done');
});

test('a drag names the card that moved, though the column titles are the shorter way to tell it', async () => {
  const { agent } = await world.open(`<style>section { float: left; width: 200px; height: 200px }</style>
    <section><div>Open</div><div id="card" draggable="true"><a href="/1" draggable="false">Mend the sail</a><p>Due in May<p>Two hours<p>Urgent</div></section>
    <section><div>Waiting</div></section><section id="busy"><div>Busy</div></section>
    <script>busy.ondragover = (event) => event.preventDefault(); busy.ondrop = () => busy.append(card);</script>`);
  const drag = steps({ action: 'drag', target: 'Mend the sail', to: 'Busy' });
  expect((await agent.call('act', drag)).text).toBe('ok 1/1\n~ [e1 Mend the sail] (moved: now after "Busy")');
  expect((await agent.call('act', drag)).text).toBe('ok 1/1\nno change');
});

test('a card dragged to the title of a column lands in the list under it, and a title lands on the title', async () => {
  const column = (name: string, cards = '') =>
    `<div class="column" style="float:left;width:200px"><h2>${name}</h2><hr><div class="cards" id="${name}" style="height:150px">${cards}</div></div>`;
  const { agent, evaluate } = await world.open(`${column('Open', '<div id="card">Mend the sail</div>')}${column('Busy')}
    <script>let over; onmouseup = ({ target }) => { over = target.className || target.localName };</script>`);
  const dropped = async (target: string) => {
    await agent.call('act', steps({ action: 'drag', target, to: 'Busy' }));
    return evaluate('over');
  };
  expect([await dropped('Mend the sail'), await dropped('Open')]).toEqual(['cards', 'h2']);
});

test('a drop-down is found as a combobox or as a clickable, whichever it was shown as', async () => {
  const { agent } = await world.open('<div role="combobox" onclick="this.after(\'Opened\')">Projects</div>');
  expect((await agent.call('act', steps(click('clickable: Projects')))).text).toContain('Opened');
});

test('an item that opens a submenu is a menu item, though its role says that it is decoration', async () => {
  const { arrival } = await world.open(`<ul role="menu"><li role="presentation" aria-haspopup="true">New</li>
    <li role="none" aria-haspopup="true"><a role="menuitem">Open recent</a></li><li role="presentation">Other</li></ul>`);
  expect(arrival.text.match(/menuitem: [\w ]+/g)).toEqual(['menuitem: New', 'menuitem: Open recent']);
});

test('a decoy field far off the page is not offered', async () => {
  const { arrival } = await world.open(`<span style="position:absolute;top:-2000px"><input name="decoy"></span>
    <label>Town <input></label><label for="code">Code</label><input id="code" style="position:absolute;left:-9999px">`);
  expect(arrival.text).not.toContain('decoy');
  expect(arrival.text).toMatch(/textbox: Town[^]*textbox: Code/);
});

test('a short list with one handler keeps its rows', async () => {
  const { arrival } = await world.open('<div onclick="1"><ul><li>notes.txt<li>plan.txt</ul></div>');
  expect(arrival.text).toContain('* notes.txt\n* plan.txt');
});

test('a code editor is not named after its line numbers', async () => {
  const { arrival } = await world.open(`<p>Script</p><div class="cm-editor"><div class="cm-gutters">1 2</div>
    <div class="cm-content" role="textbox" contenteditable><div class="cm-line">go()</div></div></div>`);
  expect(arrival.text).toContain('[e1 textbox code: Script = "go()"]');
});

test('the ports of a diagram have refs, and a drag joins them', async () => {
  const node = (x: number, name: string, end: string) =>
    `<g transform="translate(${x} 20)" cursor="move"><rect width="80" height="30" fill="tan"/><text y="20">${name}</text>
      <g class="wire-${end}"><rect x="75" y="10" width="10" height="10" cursor="crosshair" data-of="${name}"/></g></g>`;
  const { agent, arrival } = await world.open(`<svg width="400" cursor="crosshair">
    ${node(10, 'Pump', 'output')}${node(200, 'Tank', 'input')}</svg><p id="out"></p><script>let from;
    onmousedown = ({ target }) => { from = target.dataset.of };
    onmouseup = ({ target }) => { out.textContent = from + ' feeds ' + target.dataset.of };</script>`);
  expect(arrival.text).toContain('[e1 draggable: Pump] [e2 port: output] [e3 draggable: Tank] [e4 port: input]');
  expect((await agent.call('act', steps({ action: 'drag', target: 'e2', to: 'e4' }))).text).toContain(
    'Pump feeds Tank',
  );
});

test('a fixed panel is in view though what holds it is parked off the page, unless that clips it', async () => {
  const panel = (text: string) => `<div style="position:fixed;top:0;right:0">${text}</div>`;
  const { arrival } = await world.open(`<div style="position:fixed;top:-9999em">${panel('Ready to publish?')}</div>
    <div style="position:absolute;clip:rect(0,0,0,0)">${panel('Unseen')}</div>`);
  expect(arrival.text).toContain('Ready to publish?');
  expect(arrival.text).not.toContain('Unseen');
});

test('a name that an avatar repeats is said once', async () => {
  const { arrival } = await world.open('<a href="/1"><img alt="skipper"> skipper</a> <a href="/2">Bora Bora</a>');
  expect(arrival.text).toContain('[e1 skipper] [e2 Bora Bora]');
});

test('navigation is folded when an action leads back to the same page', async () => {
  const links = Array.from({ length: 20 }, (_, n) => `<div><a href="/${n}">Topic ${n}</a></div>`).join('');
  const { agent } = await world.open({
    '/': `<nav>${links}</nav><form method="post" action="/save"><button>Save</button></form>`,
    '/save': (_, response) => void response.writeHead(303, { location: '/' }).end(),
  });
  expect((await agent.call('act', steps(click('Save')))).text).toContain('nav: 20 links, as before');
  expect((await agent.call('navigate', { url: 'reload' })).text).toContain('Topic 19');
});

test('a picker of several tells its ticks from its highlight, and an option from its description', async () => {
  const option = (name: string) =>
    `<div data-name="${name}"><b>${name}</b><br><small>About ${name.length} hours</small></div>`;
  const { agent, evaluate } =
    await world.open(`<form><div><div id="picker" role="combobox" aria-expanded="false" tabindex="0" style="position:relative">Jobs
    <div id="menu" hidden style="position:absolute;top:100%"><div class="selected">Clear all</div>${['paint', 'sand', 'varnish'].map(option).join('')}</div></div>
    <p id="chosen">None</p></div></form><script>
    const show = (open) => { menu.hidden = !open; picker.ariaExpanded = open; };
    picker.onclick = ({ target }) => {
      const row = target.closest('#menu > div');
      if (!row) return show(true);
      if (row.dataset.name) row.classList.toggle('checked');
      else for (const each of menu.children) each.classList.remove('checked');
      for (const each of menu.children) each.classList.toggle('selected', each === row);
    };
    picker.onblur = () => { show(false); chosen.textContent = [...menu.querySelectorAll('.checked')].map((row) => row.dataset.name).join(' ') };
  </script>`);
  for (const values of [['paint', 'sand'], ['varnish'], [], ['varnish']]) {
    await agent.call('fill', { fields: [{ target: 'Jobs', values }] });
    expect(await evaluate('chosen.textContent')).toBe(values.join(' '));
  }
});
