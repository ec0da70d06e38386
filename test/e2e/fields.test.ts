import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Agent } from '../support/agent';
import { until, useWorld } from '../support/world';

const world = useWorld();
let agent: Agent;

beforeAll(async () => {
  agent = await world.agent();
});

async function open(body: string, routes = {}) {
  const site = await world.site({
    '/': `<form method="post" action="/send">${body}<button>Send</button></form>`,
    ...routes,
  });
  await agent.call('tabs', { action: 'open', urls: [`${site.url}/`] });
  const evaluate = (expression: string) => world.browser.evaluate<any>(`${site.url}/`, expression);
  return {
    site,
    evaluate,
    formData: () => evaluate('decodeURIComponent(new URLSearchParams(new FormData(document.forms[0])))'),
  };
}

const fieldsOf = (values: Record<string, string | string[]>) =>
  Object.entries(values).map(([target, value]) => ({ target, [Array.isArray(value) ? 'values' : 'value']: value }));
const fill = (values: Record<string, string | string[]>) => agent.call('fill', { fields: fieldsOf(values) });
const attempt = (values: Record<string, string | string[]>) => agent.attempt('fill', { fields: fieldsOf(values) });

describe('native fields', () => {
  test('take values as people write them, with one change event each', async () => {
    const { formData, evaluate } = await open(`
      <label>Boat <input name="boat" value="Old"></label>
      <label>Launch <input type="date" name="launch"></label>
      <label>Tide <input type="time" name="tide"></label>
      <label>Flag <select name="flag"><option value="">Choose<option value="is">Ísland<option value="ie">Ireland</select></label>
      <fieldset><legend>Insured</legend><label><input type="radio" name="insured" value="y">Yes</label><label><input type="radio" name="insured" value="n">No</label></fieldset>
      <div><p>Gear</p>${['Oars', 'Sail', 'Pump'].map((item) => `<label><input type="checkbox" name="gear" value="${item}" ${item === 'Oars' ? 'checked' : ''}>${item}</label>`).join('')}</div>
      <script>const changes = []; addEventListener('change', ({ target }) => changes.push(target.name))</script>`);
    await fill({
      Boat: 'Tern',
      Launch: '17 Feb 2032',
      Tide: '7:05 pm',
      Flag: 'island',
      Insured: 'false',
      Gear: ['sail', 'Pump'],
    });
    expect(await formData()).toBe('boat=Tern&launch=2032-02-17&tide=19:05&flag=is&insured=n&gear=Sail&gear=Pump');
    expect(await evaluate('changes.join()')).toBe('boat,launch,tide,flag,insured,gear,gear,gear');
  });

  test('refuse what they cannot take, say why, and keep their value', async () => {
    const { formData, site } = await open(`
      <label>Launch <input type="date" name="launch" value="2030-01-01"></label>
      <label>Hull <input name="hull" value="H1" readonly></label>
      <label><input type="checkbox" name="moored" checked>Moored</label>
      <label>Port <select name="port"><option>Cork<option>Newport, Wales<option>Newport, Oregon</select></label>
      <label>Crew <input type="range" name="crew" max="8" value="2"></label>`);
    const before = await formData();
    const refusals = [
      [{ Launch: '02/07/2032' }, 'bad_args', /ambiguous/],
      [{ Hull: 'H2' }, 'disabled', /read-only/],
      [{ Moored: 'perhaps' }, 'bad_args', /true or false/],
      [{ Port: 'Newport' }, 'ambiguous', /Wales.*Oregon/],
      [{ Port: ['Cork', 'Newport, Wales'] }, 'bad_args', /one value/],
      [{ Crew: '9' }, 'rejected', /0 to 8/],
    ] as const;
    for (const [values, code, text] of refusals) {
      expect(await attempt(values as Record<string, string>)).toMatchObject({
        code,
        text: expect.stringMatching(text),
      });
    }
    const onButton = await agent.attempt('fill', { fields: fieldsOf({ Send: 'now' }), allowSubmit: true });
    expect(onButton.isError).toBe(true);
    expect(await formData()).toBe(before);
    expect(site.writes()).toEqual([]);
  });

  test('a value that a later field wipes is reported, and a cut password is not shown', async () => {
    await open(`<label>Berth <input id="berth"></label><label>Marina <input oninput="berth.value = ''"></label>
      <label>Password <input type="password" maxlength="9"></label>`);
    const { text, code } = await attempt({ Berth: 'B7', Marina: 'East', Password: 'starboard-light' });
    expect(code).toBe('rejected');
    expect(text).toMatch(/Berth.*has nothing[^]*has •••.*up to 9/);
    expect(text).not.toContain('starb');
  });

  test('a newline never sends a message', async () => {
    const { site, evaluate } =
      await open(`<label>Topic <input name="topic"></label><label>Message <textarea id="message"></textarea></label>
      <script>addEventListener('keydown', ({ key }) => key === 'Enter' && fetch('/chat', { method: 'POST' }))</script>`);
    await agent.call('fill', {
      fields: fieldsOf({ Topic: 'Fog\n', Message: 'Stay in\nuntil noon\n' }),
      allowSubmit: true,
    });
    expect(await evaluate('message.value')).toBe('Stay in\nuntil noon\n');
    expect(site.writes()).toEqual([]);
  });
});

describe('fields that a page built for itself', () => {
  test('a value is spread over boxes, and a date over its parts', async () => {
    const { formData } = await open(`
      <div><label for="d0">Gate code</label>${[0, 1, 2, 3].map((n) => `<input id="d${n}" name="d" maxlength="1" value="9" oninput="this.value && this.nextElementSibling?.focus()">`).join('')}</div>
      <fieldset><legend>Built</legend><input name="day" aria-label="Day" maxlength="2">
        <select name="month" aria-label="Month"><option value="">–<option value="0">Januar<option value="1">Februar</select><input name="year" aria-label="Year"></fieldset>`);
    await fill({ 'Gate code': '07-15', Built: '1987-02-03' });
    expect(await formData()).toBe('d=0&d=7&d=1&d=5&day=03&month=1&year=1987');
  });

  test('a mask that heeds only keys is typed into', async () => {
    const { formData } = await open(`<label>Call sign <input id="sign" name="sign"></label><script>
      let typed = '';
      sign.onkeypress = (event) => { event.preventDefault(); sign.value = typed += event.key.toUpperCase(); };
      sign.oninput = () => { sign.value = typed; };
    </script>`);
    expect((await fill({ 'Call sign': 'ei4x' })).text).toContain('now "EI4X"');
    expect(await formData()).toBe('sign=EI4X');
  });

  test('an option is found far down a virtual list that has no roles and no order', async () => {
    const { evaluate } =
      await open(`<p>Buoy</p><div style="position: relative"><div id="face" tabindex="0" style="cursor: pointer; border: 1px solid">None</div>
      <div id="list" hidden style="position: absolute; width: 200px; height: 200px; overflow: auto"><div id="rows" style="height: 6000px"></div></div></div><script>
      const draw = () => {
        const first = Math.floor(list.scrollTop / 20);
        rows.innerHTML = Array.from({ length: Math.min(11, 300 - first) }, (_, n) =>
          '<div style="position: absolute; top: ' + (first + n) * 20 + 'px"><b>B' + ((first + n) * 77) % 300 + '</b>0</div>').join('');
      };
      list.onscroll = draw;
      face.onclick = () => { list.hidden = !list.hidden; draw(); };
      rows.onclick = ({ target }) => { face.textContent = window.chosen = target.closest('div').textContent; list.hidden = true; };
    </script>`);
    await fill({ Buoy: 'B50' });
    expect(await evaluate('[chosen, list.hidden]')).toEqual(['B50', true]);
  });

  test('a picker that draws its choice beside itself is believed, and a list of deletable rows is left alone', async () => {
    const { evaluate } =
      await open(`<div><div id="picker" role="combobox" aria-label="Watch" aria-expanded="false" tabindex="0" style="position: relative; border: 1px solid">Watch
      <div id="menu" hidden style="position: absolute; top: 100%"><div class="checked">Dawn</div><div>Noon</div><div>Dusk</div></div></div><p id="chosen">Dawn</p>
      <ul>${['Keel', 'Mast'].map((part) => `<li>${part} <button type="button" onclick="this.parentNode.remove()">×</button>`).join('')}</ul></div><script>
      const show = (open) => { menu.hidden = !open; picker.ariaExpanded = open; };
      picker.onclick = ({ target }) => (target.parentNode === menu ? target.classList.toggle('checked') : show(true));
      picker.onblur = () => { show(false); chosen.textContent = [...menu.querySelectorAll('.checked')].map((row) => row.textContent).join(); };
    </script>`);
    for (const watch of ['Dawn', 'Dusk']) {
      await fill({ Watch: watch });
      expect(await evaluate('[chosen.textContent, document.querySelectorAll("li").length]')).toEqual([watch, 2]);
    }
  });

  test('a stepper and a calendar that is always in view are clicked through', async () => {
    const { evaluate } =
      await open(`<div><label for="berths">Berths</label><button type="button" onclick="berths.value--">−</button>
      <input id="berths" readonly value="4"><button type="button" onclick="berths.value++">+</button></div>
      <div role="group" aria-label="Departure" id="calendar"></div><script>
      let month = 0, picked;
      function draw() {
        const days = Array.from({ length: new Date(2032, month + 1, 0).getDate() }, (_, n) => month + '/' + (n + 1));
        calendar.innerHTML = '<button type="button" onclick="month++; draw()">›</button> ' + new Date(2032, month).toLocaleDateString('pl', { month: 'long', year: 'numeric' }) +
          '<div>' + days.map((day, n) => '<button type="button" aria-pressed="' + (day === picked) + '" value="' + day + '" onclick="picked = value; draw()">' + (n + 1) + '</button>').join('') + '</div>';
      }
      draw();
    </script>`);
    await fill({ Berths: '1', Departure: '2032-10-09' });
    expect(await evaluate('[berths.value, picked]')).toEqual(['1', '9/9']);
  });

  test('Enter makes a tag, and does not send the form', async () => {
    const { site, evaluate } =
      await open(`<label for="entry">Cargo</label><div style="border: 1px solid"><span id="chips"></span><input id="entry"></div><script>
      const add = (name) => chips.insertAdjacentHTML('beforeend', '<span style="margin: 4px" data-name="' + name + '">' + name + '<button type="button" onclick="this.parentNode.remove()">×</button></span>');
      entry.onkeydown = ({ key }) => { if (key === 'Enter') { add(entry.value); entry.value = ''; } };
      add('salt');
    </script>`);
    await fill({ Cargo: ['rope', 'tar, pine'] });
    expect(await evaluate('[...chips.children].map(({ dataset }) => dataset.name)')).toEqual(['rope', 'tar, pine']);
    expect(site.writes()).toEqual([]);
  });

  test("an editor in another site's frame is set by the label of the field it replaced", async () => {
    const { site } = await open(
      '<label for="log">Logbook</label><textarea id="log" hidden></textarea><div><iframe src="{{other}}/editor"></iframe></div>',
      {
        '/editor': `<body contenteditable oninput="window.text = document.body.innerText">Calm</body>`,
      },
    );
    await fill({ Logbook: 'Wind rising\nReefed' });
    expect((await agent.call('snapshot', { diff: false })).text).toMatch(/Wind rising.{1,3}Reefed/s);
    expect(site.writes()).toEqual([]);
  });
});

describe('uploads', () => {
  const KEEP = `<script>const got = []; const keep = (files) => got.push(...[...files].map(({ name }) => name));</script>`;
  const give = (target: string, ...files: string[]) =>
    agent.attempt('fill', { fields: [{ target, files }], allowSubmit: true });

  test('files of several chunks, and empty ones, reach the server unchanged', async () => {
    const chart = createHash('shake256', { outputLength: 4_000_001 }).update('chart').digest();
    const { site } = await open(`<label>Charts <input type="file" multiple hidden
      onchange="[...this.files].forEach((file) => fetch('/' + file.name, { method: 'PUT', body: file }))"></label>`);
    expect((await give('Charts', world.file('chart.png', chart), world.file('blank.txt', ''))).isError).toBe(false);
    await until(() => site.writes().length === 2);
    const received = (path: string) => site.writes().find((write) => write.path === path);
    expect(received('/chart.png')?.raw.equals(chart)).toBe(true);
    expect(received('/chart.png')?.headers['content-type']).toBe('image/png');
    expect(received('/blank.txt')?.raw).toHaveLength(0);
  });

  test("every kind of chooser and a drop zone get the file, and the page's own chooser is put back", async () => {
    const { evaluate } = await open(`${KEEP}<script>
        const input = () => Object.assign(document.createElement('input'), { type: 'file', onchange() { keep(this.files); } });
        const originals = () => [HTMLInputElement.prototype.click, HTMLInputElement.prototype.showPicker, window.showOpenFilePicker];
        const atFirst = originals();
      </script>
      <button type="button" onclick="input().click()">By click</button>
      <button type="button" onclick="input().showPicker()">By picker</button>
      <button type="button" onclick="showOpenFilePicker().then(async ([handle]) => keep([await handle.getFile()]))">By handle</button>
      <div ondragover="return false" ondrop="keep(event.dataTransfer.files); return false">By drop</div>`);
    const ways = ['By click', 'By picker', 'By handle', 'By drop'];
    await agent.call('fill', {
      fields: ways.map((target) => ({ target, files: [world.file(target, 'x')] })),
      allowSubmit: true,
    });
    expect(await evaluate('got')).toEqual(ways);
    expect(await evaluate('originals().every((method, index) => method === atFirst[index])')).toBe(true);
  });

  test('what a person could not choose is refused, and so is a target that takes no files', async () => {
    const { evaluate } =
      await open(`${KEEP}<label>Photo <input type="file" accept="image/*" onchange="keep(this.files)"></label>
      <label>Caption <input></label><p>Just words</p><script>ondragover = ondrop = () => false;</script>`);
    const [photo, note, huge] = [world.file('a.png', 'x'), world.file('a.txt', 'x'), world.file('huge.png', '')];
    fs.truncateSync(huge, 90 * 2 ** 20);
    expect((await give('Photo', note)).text).toMatch(/rejected.*image\/\*/);
    expect((await give('Photo', photo, photo)).text).toMatch(/rejected.*one file/);
    expect((await give('Photo', huge, huge, huge)).text).toMatch(/too_large.*200 MiB/);
    expect((await give('Just words', photo)).code).toBe('rejected');
    expect(await evaluate('got')).toEqual([]);
  });
});

test.each(['children', 'matches', 'closest', 'id'])('a form with a field named %s can be filled', async (name) => {
  await open(`<form><label>Count <input name="${name}"></label></form>`);
  const outcome = await agent.call('fill', { fields: [{ target: 'Count', value: '2' }] });
  expect(outcome.text).toContain('Count = "2"');
});
