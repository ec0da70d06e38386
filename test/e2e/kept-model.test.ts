// The frame keeps its last capture. Whatever happens to the page, a view made from that must equal one read afresh.
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Agent } from '../support/agent';
import type { Site } from '../support/site';
import { useWorld } from '../support/world';

const world = useWorld();
let agent: Agent;
let site: Site;
let served = '';
let visits = 0;
beforeAll(async () => {
  [agent, site] = await Promise.all([world.agent(), world.site({ '/': () => served })]);
});

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('');
const withoutCursor = ({ text }) => text.replace(/cursor=\S+/, '');
const act = (...steps) => agent.attempt('act', { steps, allowSubmit: true });
const click = (target, more = {}) => act({ action: 'click', target, ...more });

async function visit(html) {
  served = html;
  const url = `${site.url}/?${++visits}`;
  const arrival = await agent.call('navigate', { url });
  return { arrival, evaluate: (expression) => world.browser.evaluate(url, `void (${expression})`) };
}

const section = (
  n,
) => `<section><h2>Quay ${n}</h2><p>Depth at <a href="/q${n}">quay ${n}</a> is <span>${n} m</span>.</p>
  <div><div>Berth ${n}</div><div><input></div></div><p><label for="f${n}">Flag ${n}</label> <select id="f${n}"><option>Red<option>Blue</select></p>
  <input type="checkbox" aria-label="Notes ${n}"><p class="notes">Notes of quay ${n}</p><div class="host" id="host${n}"></div>
  <ol>${times(4, (k) => `<li><b>Rope</b> <button>Coil ${n}.${k} <span>now</span></button>`)}</ol>
  <ul>${times(10, (k) => `<li><div><a href="/b${n}-${k}"><img alt="" width="9" height="9"></a></div><div><a href="/b${n}-${k}">Boat ${n}.${k}</a></div>`)}</ul>
  <table><tr><th>Day<th>Tide${times(14, (k) => `<tr>${k % 5 === 1 ? `<td rowspan="2">Day ${k}` : k % 5 === 2 ? '' : `<td>Day ${k}`}<td><span>${n * k} cm</span>`)}</table></section>`;

const HARBOUR = `<!doctype html><style id="sheet">.edited {} :not(:checked) + .notes, .gone { display: none } .pale { opacity: 0 }</style>
  <nav>${times(12, (n) => `<div><a href="/n${n}">Pier ${n}</a></div>`)}</nav><main><h1>Harbour</h1>${times(8, section)}</main><script>
  const roots = [];
  const any = (selector, n) => { const all = [document, ...roots].flatMap((root) => [...root.querySelectorAll(selector)]); return all[n % all.length] ?? document.createElement('input'); };
  const BLOCK = 'main :is(p, li, tr, h2, ul, ol)';
  const CHANGES = {
    text: (n) => { const { firstChild } = any('span, a, h2, label, button, td', n); if (firstChild?.data) firstChild.data = 'Text ' + n; },
    add: (n) => any('main p, main h2', n).insertAdjacentHTML('afterend', '<p>Added ' + n + '</p>'),
    copy: (n) => { const row = any('li, tr', n), copy = row.cloneNode(true); row.before(copy); copy.lastElementChild?.append(' copy ' + n); },
    remove: (n) => any(BLOCK, n).remove(),
    move: (n) => { const item = any('li', n); item.parentNode.prepend(item); },
    labelledField: (n) => any('main p', n).insertAdjacentHTML('afterend', '<div>Lock ' + n + '</div><div><input></div>'),
    hideByClass: (n) => any(BLOCK, n).classList.toggle(n % 2 ? 'gone' : 'pale'),
    hideInline: (n) => { any('main span, main a, section', n).style.visibility = 'hidden'; },
    disable: (n) => any('button, input', n).toggleAttribute('disabled'),
    addRule: (n) => sheet.sheet.insertRule('section:nth-of-type(' + (n % 8) + ') li:nth-child(' + (n % 5) + ') { display: none }', 1),
    adopt: (n) => { const own = new CSSStyleSheet(); own.replaceSync('section:nth-of-type(' + (n % 8) + ') .notes { display: block !important }'); document.adoptedStyleSheets = [own]; },
    value: (n) => { any('input:not([type])', n).value = 'Value ' + n; },
    choose: (n) => { any('select', n).selectedIndex = 1; },
    tick: (n) => { any('[type=checkbox]', n).checked ^= true; },
    attach: (n) => { const host = any('.host:not([data-has])', n); if (!host.isConnected || roots.some((root) => root.host === host)) return;
      roots.push(host.attachShadow({ mode: n % 2 ? 'open' : 'closed' })); roots.at(-1).innerHTML = '<p>Shadow ' + n + '</p><p><input aria-label="Inner ' + n + '"></p>'; },
    inShadow: (n) => roots[n % roots.length]?.firstChild?.append(' and ' + n),
    scroll: (n) => scrollTo(0, (n * 37) % document.body.scrollHeight),
  };
  </script>`;
const KINDS = [...HARBOUR.matchAll(/^ {4}(\w+): \(n\)/gm)].map(([, kind]) => kind);

test('after random changes, a view from the kept model equals one that is read afresh', {
  timeout: 120_000,
}, async () => {
  const { evaluate } = await visit(HARBOUR);
  const change = fc.tuple(fc.constantFrom(...KINDS), fc.noBias(fc.nat(9999)));
  const rounds = fc.sample(fc.array(change, { minLength: 1, maxLength: 3 }), {
    seed: Number(process.env.SEED ?? 11),
    numRuns: 45,
  });
  for (const [round, changes] of rounds.entries()) {
    await evaluate(changes.map(([kind, n]) => `CHANGES.${kind}(${n})`).join());
    const kept = await agent.call('snapshot', { diff: false });
    // Two rounds in three build on what was kept in the ones before.
    if (round % 3 !== 2) continue;
    const story = JSON.stringify(rounds.slice(round - 2, round + 1));
    // A search reads everything, so what it finds out of date would be in the next diff, folded or not.
    await agent.call('snapshot', { search: 'Harbour' });
    expect((await agent.call('snapshot')).text, story).toMatch(/^t\d+ no change/);
    expect(withoutCursor(await agent.call('snapshot', { diff: false })), story).toBe(withoutCursor(kept));
  }
});

describe('a rule that is edited in place, of which nothing tells', () => {
  const page = `<!doctype html><style id="sheet">.marked {}</style><h1>Log</h1><div>${times(8, (n) => `<p>Top ${n}</p>`)}<p class="marked">Near the top</p>
    <p><button>Hail <span class="marked">loudly</span></button></p></div>${times(60, (n) => `${n === 40 ? '<h2 class="marked">Far heading</h2>' : ''}${times(8, (k) => `<p${n === 50 && k === 3 ? ' class="marked"' : ''}>Entry ${n}.${k} of the log</p>`)}`)}`;

  test.each([
    'display: none',
    'visibility: hidden',
    'opacity: 0',
    'color: white',
    'font-size: 0',
    'clip-path: inset(100%)',
  ])('%s hides what would be printed, also by the cursor', async (style) => {
    const { arrival, evaluate } = await visit(page);
    expect(arrival.text).toMatch(/Near the top[^]*Far heading/);
    await evaluate(`sheet.sheet.cssRules[0].style.cssText = '${style}'`);
    const view = await agent.call('snapshot', { diff: false });
    expect(view.text).not.toMatch(/Near the top|Far heading/);
    if (/display|visibility/.test(style)) expect(view.text).toMatch(/button: Hail\]/);
    const rest = await agent.call('snapshot', { cursor: /cursor=(\S+)/.exec(view.text)?.[1], maxTokens: 9000 });
    expect(rest.text).toMatch(/Entry 50\.2 of the log\nEntry 50\.4/);
  });
});

describe('a label', () => {
  const rows = times(
    300,
    (n) => `<tr><td>Crate ${n}<td><button onclick="out.textContent = 'Opened ${n}'">Open</button>`,
  );
  const page = `<!doctype html><style>:not(:checked) + .more { display: none }</style><p id="out"></p><label id="town">Town <input></label>
    <table>${rows}</table><p><label for="port" id="far">Port</label></p><p><input id="port"></p><input type="checkbox" id="box"><div class="more"><label>Town <input></label></div>`;

  test('finds the button of one row among many', async () => {
    await visit(page);
    expect((await click('Open', { in: 'Crate 271' })).text).toContain('Opened 271');
  });

  test('is ambiguous once a style alone has drawn a second field of that name', async () => {
    const { evaluate } = await visit(page);
    expect((await act({ action: 'set', target: 'Town', value: 'Hull' })).isError).toBe(false);
    await evaluate('box.checked = true');
    expect((await act({ action: 'set', target: 'Town', value: 'Hull' })).code).toBe('ambiguous');
  });

  test('follows its text when that changes in the middle of a batch', async () => {
    const { evaluate } = await visit(page);
    await evaluate(`town.oninput = () => { far.firstChild.data = 'Haven'; }`);
    const set = (target) => ({ action: 'set', target, value: 'Hull', timeout: 100 });
    expect((await act(set('Town'), set('Haven'))).text).toMatch(/textbox: Haven = "Hull"/);
    expect((await act(set('Port'))).code).toBe('not_found');
  });
});

describe('an outcome', () => {
  const filler = times(60, (n) => `<p>Notice ${n} to all who sail these waters in winter.</p>`);

  test('tells what came before the call, once, even if a call that failed came between', async () => {
    const { evaluate } = await visit(`<button>Wave</button><p id="state">Queued</p>${filler}`);
    await evaluate(`state.textContent = 'Finished'`);
    expect((await click('Missing', { timeout: 1 })).code).toBe('not_found');
    expect((await click('Wave')).text).toMatch(/came before this call[^]*~ Finished/);
    expect((await click('Wave')).text).toMatch(/no change/);
  });

  test('tells of a value that the page changed before a form was sent', async () => {
    const { evaluate } = await visit(
      '<form action="/gone"><label>Town <input id="town" value="Hull"></label><button>Go</button></form>',
    );
    await evaluate(`town.value = 'Leith'`);
    expect((await click('Go')).text).toContain('had changed "Town" to "Leith"');
  });

  test('tells of a change of formatting alone', async () => {
    await visit(`<div id="note" contenteditable aria-label="Note">Mind the tide</div><p id="task">Oil the winch</p>
      <button onclick="note.innerHTML = 'Mind the <b>tide</b>'; task.style.fontStyle = 'italic'">Mark</button>
      <button onclick="note.innerHTML = 'Mind the tide'">Clear</button>`);
    expect((await click('Mark')).text).toMatch(/\(now bold "tide"\)\n~ Oil the winch \(now italic/);
    expect((await click('Clear')).text).toContain('(no longer bold "tide")');
  });

  test('gives only the difference when a save loads the same page again', async () => {
    const form = `<h1>Settings</h1><form><input name="saved" aria-label="Motto"><button>Apply</button></form>${filler}`;
    await visit(form);
    served = `<p role="alert">Settings kept</p>${form}`;
    const { text } = await click('Apply');
    expect(text).toMatch(/loaded again[^]*\+ alert: Settings kept$/);
    expect(text).not.toContain('Notice');
  });
});

test('hidden actions that repeat the title are shown in the first row, and open from a fold in the others', async () => {
  const actions = (title) =>
    ['Edit', 'Bin']
      .map((verb) => `<a href="/${verb}/${title}" aria-label="${verb} “${title}”" style="opacity:0">${verb}</a> `)
      .join('');
  const { arrival } = await visit(
    `<table>${times(10, (n) => `<tr><td>Chart ${n} ${actions(`Chart ${n}`)}<td>Draft`)}</table>`,
  );
  expect(arrival.text.match(/Edit “Chart \d+”/g)).toEqual(['Edit “Chart 1”']);
  const scope = /Chart 7 \[(e\d+) actions: 2 hidden\]/.exec(arrival.text)?.[1];
  expect((await agent.call('snapshot', { scope })).text.match(/“Chart \d+”/g)).toEqual(['“Chart 7”', '“Chart 7”']);
});

test('a page of long words ends in its cursor before 40,000 characters', async () => {
  await visit(times(3000, () => `<p>${'='.repeat(120)}</p>`));
  for (const [tool, args] of [
    ['snapshot', { detail: 'full' }],
    ['read', { format: 'text' }],
  ] as const) {
    const { text } = await agent.call(tool, { ...args, maxTokens: 20_000 });
    expect(text).toMatch(/more: cursor=\S+$/);
    expect(text.length).toBeGreaterThan(30_000);
    expect(text.length).toBeLessThan(40_000);
  }
});

test('a form whose fields are named after DOM members is shown, filled, read and sent', async () => {
  const names =
    'getAttribute hasAttribute matches closest contains querySelector querySelectorAll getBoundingClientRect checkVisibility parentElement textContent children id'.split(
      ' ',
    );
  const fields = names.map((name, index) => `<p><label>Part ${index} <input name="${name}"></label>`).join('');
  const { arrival } = await visit(`<form action="/kit">${fields}<button>Look up</button></form>`);
  expect(arrival.text.match(/textbox: Part/g)).toHaveLength(names.length);
  expect((await agent.call('read', { format: 'text' })).text).toContain('Part 3');
  const { text } = await agent.call('fill', { fields: [{ target: 'Part 2', value: 'oar' }], submit: 'Look up' });
  expect(text).toContain('&matches=oar&');
});
