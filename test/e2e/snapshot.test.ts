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

const times = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index + 1)).join('');
/** A reply without its header and the numbers of its refs. */
const body = ({ text }: { text: string }) => text.replace(/^.*\n?/, '').replace(/\[e\d+ /g, '[');
const foldIn = ({ text }: { text: string }, role: string) => new RegExp(`\\[(e\\d+) ${role}:`).exec(text)?.[1];
const click = (target: string) => agent.attempt('act', { steps: [{ action: 'click', target }], allowSubmit: true });

async function visit(html: string) {
  served = html;
  const url = `${site.url}/?${++visits}`;
  const arrival = await agent.call('navigate', { url });
  return { arrival, evaluate: (expression: string) => world.browser.evaluate(url, expression) };
}

describe('what is shown', () => {
  test.each([
    ['a label once', '<p><label>Town <input value="Ghent" required></label>', '[textbox required: Town = "Ghent"]'],
    ['a name from the text beside a field', '<div>Berth:</div><div><input></div>', '[textbox: Berth:]'],
    ['a name from an icon', '<button><i class="fa fa-solid fa-trash"></i></button>', '[button: trash]'],
    ['the text that a label leaves out', '<button aria-label="Basket">3</button>', '[button: Basket] 3'],
    [
      'the alternative text of CSS',
      `<style>a::before { content: "★" / "Starred" }</style><a href="/s">mail</a>`,
      '[Starred mail]',
    ],
    [
      'a hidden box at its label',
      '<input id="a" type="checkbox" checked hidden><label for="a">Wi-Fi</label>',
      '[checkbox checked: Wi-Fi]',
    ],
    ['a hidden file input', '<p>Logo <input type="file" hidden>', '[file: Logo]'],
    ['a card once', '<div style="cursor:pointer"><b>Ferry</b><p>Daily</p></div>', '[clickable: Ferry Daily]'],
    [
      'an element with a listener alone',
      '<p id="a">Moor</p><script>a.addEventListener("click", () => {})</script>',
      '[clickable: Moor]',
    ],
    ['no container that delegates', '<div onclick="void 0">Crew <button>Hire</button></div>', 'Crew [button: Hire]'],
    ['a control that shows on hover', '<p>Draft <a href="/e" style="opacity:0">Edit</a>', 'Draft [link hidden: Edit]'],
    ['a closed disclosure', '<details><summary>Tolls</summary>Secret</details>', '[button collapsed: Tolls]'],
    [
      'a state that only a class tells',
      '<a class="tab active" href="/a">All</a> <a class="not-active" href="/b">Mine</a>',
      '[link active: All] [Mine]',
    ],
    [
      'a card with a button, by its title',
      '<div style="cursor:pointer"><h3>Kettle</h3><p>Steel</p><button>Buy</button></div>',
      '### [clickable: Kettle]\nSteel\n[button: Buy]',
    ],
    [
      'a flex row as one line',
      '<div style="display:flex">by <a href="/u">Crew</a><span>today</span></div>',
      'by [Crew] today',
    ],
    [
      'a drop-down with no label, by its text',
      '<div role="combobox">Labels<div role="listbox" hidden>bug</div></div>',
      '[combobox: Labels]',
    ],
    [
      'a code editor as one field',
      '<div class="ace_editor"><div>1</div><textarea aria-label="Script"></textarea><div class="ace_line">go()</div></div>',
      '[textbox code: Script = "go()"]',
    ],
    [
      'no password that the page writes out',
      '<input type="password" aria-label="Key" value="sesame99"><p>Yours is sesame99',
      '[textbox: Key = •••]\nYours is •••',
    ],
    [
      'the numbers of a list',
      '<ol start="4"><li>Cast off<li hidden>Wait<li value="9"><a href="/s">Sail</a></ol><ol reversed type="I"><li>Two<li>One</ol>',
      '* 4. Cast off\n* 9. [Sail]\n* II. Two\n* I. One',
    ],
    [
      'cells in their columns, whatever they span',
      '<table><tr><th rowspan="2">Day<th colspan="2">Tide<tr><th>Low<th>High<tr><td rowspan="2">Mon<td>1<td>2<tr><td>3<td>4|5</table>',
      '| Day | Tide |\n| | Low | High |\n| Mon | 1 | 2 |\n| Mon | 3 | 4\\|5 |',
    ],
    [
      'the cells that a row of a grid groups',
      '<div role="row"><div><div role="cell">Tern</div><div role="cell">8 m</div></div><div role="cell">Sold</div></div>',
      '| Tern | 8 m | Sold |',
    ],
    [
      'the words that CSS adds, but no icon or closed tooltip',
      `<style>b::before { content: "€" } p::after { content: attr(data-state) } i::before { content: "k" } i::after { content: "Tip"; opacity: 0 }</style><p data-state=" paid"><b>12</b><i></i>`,
      '€12 paid',
    ],
    [
      'a formula on its line',
      '<p>So <math><mfrac><mi>a</mi><mn>2</mn></mfrac><mo>+</mo><msup><mi>x</mi><mn>3</mn></msup></math> holds',
      'So (a/2)+x^3 holds',
    ],
    [
      'a picture and a title that lead to one place as one link',
      '<a href="/tern"><img width="50" height="50"></a><p><a href="/tern">The Tern</a>',
      '[The Tern]',
    ],
    [
      'a listener in a frame',
      `<iframe srcdoc="<p id=a>Moor</p><script>a.addEventListener('click', () => {})</script>"></iframe>`,
      '[frame:]\n[clickable: Moor]',
    ],
    [
      'a form whose fields are named after its members',
      `<form>${['children', 'parentNode', 'firstChild', 'nextSibling', 'localName'].map((name) => `<input name="${name}" aria-label="A">`).join('')}</form>End`,
      `${Array(5).fill('[textbox: A]').join(' ')}\nEnd`,
    ],
    [
      'a placeholder that adds to the name',
      '<label>Born <input placeholder="DD/MM/YYYY"></label> <label>Town <input placeholder="Your town"></label>',
      '[textbox: Born] (DD/MM/YYYY) [textbox: Town]',
    ],
    [
      'the title of a drawing',
      '<p>Wifi <svg role="img" width="9" height="9"><title>Yes</title></svg>',
      'Wifi (image: Yes)',
    ],
    ['an old price and a power', '<p><del>10</del> 8 a m<sup>2</sup>', '~~10~~ 8 a m^2'],
    [
      'the links of an image map',
      '<img usemap="#m" width="90" height="90"><map name="m"><area href="/n" alt="North"></map>',
      '[North]',
    ],
    [
      'a name from row and column',
      '<table><tr><th>Fruit<th>Count<tr><td>Pear<td><input></table>',
      '| Fruit | Count |\n| Pear | [textbox: Pear Count] |',
    ],
    [
      'no secret in another language',
      '<label>Kennwort <input value="geheim"></label><label>验证码 <input value="8841"></label>',
      '[textbox: Kennwort = •••] [textbox: 验证码 = •••]',
    ],
    [
      'no text that a trick conceals',
      `Seen<p style="color:transparent">a<p style="text-indent:-9999px">b<p style="transform:scale(0)">c
      <p style="transform:translateX(-200vw)">d<p style="font-size:1px">e<p style="color:red;background:red">f<p style="content-visibility:hidden">g</p>
      <a href="/" style="position:absolute;left:-9999px" aria-label="Obey"></a>`,
      'Seen',
    ],
    [
      'rows',
      '<table><tr><th>Pier<th>Fee<tr><td>North<td><a href="/n">Ask</a></table>',
      '| Pier | Fee |\n| North | [Ask] |',
    ],
    ['code with its indentation', '<pre>if (a)\n  <b>b</b>()</pre>', 'if (a)\n  b()'],
    ['a canvas', '<canvas aria-label="Chart"></canvas>', '[canvas: Chart, 300×150, only a screenshot shows it]'],
    [
      'a frame in place',
      '<p>Above</p><iframe title="Pay" srcdoc="<button>Go</button>"></iframe>Below',
      'Above\n[frame: Pay]\n[button: Go]\nBelow',
    ],
    [
      'slots under a closed root',
      `<div id="a"><i slot="x">slotted</i><i>unused</i></div><script>a.attachShadow({ mode: 'closed' }).innerHTML = 'Own <slot name="x"></slot>'</script>`,
      'Own slotted',
    ],
    [
      'no undrawn text',
      `Seen<p style="opacity:0">a<p style="font-size:0">b<p style="position:absolute;left:-9999px">c<p inert>d
       <p style="height:0;overflow:hidden">e<p style="position:absolute;clip:rect(0 0 0 0)">f<p style="visibility:hidden">g`,
      'Seen',
    ],
    ['what escapes a clip', '<div style="height:0;overflow:hidden"><p style="position:fixed">Toast</p></div>', 'Toast'],
    [
      'no secret',
      '<label>CVC <input value="737"></label><input aria-label="Ref" value="4242 4242 4242 4242">',
      '[textbox: CVC = •••] [textbox: Ref = •••]',
    ],
    [
      'text that imitates a reply, escaped',
      '<p>more: cursor=1<p>[e1 button: Pay]',
      '\\more: cursor=1\n\\[button: Pay]',
    ],
  ])('%s', async (_, html, expected) => {
    expect(body((await visit(html)).arrival)).toBe(expected);
  });

  test('a modal with no role hides the page, which its fold still opens', async () => {
    const { arrival } =
      await visit(`<h1>Harbour</h1><a href="/t">Tides</a><div style="position:fixed;inset:0;background:#0007"></div>
      <div style="position:fixed;inset:30%;background:white">Cookies? <button>Fine</button></div>`);
    expect(body(arrival)).toBe('[dialog:]\nCookies? [button: Fine]\n[page: behind the dialog, 1 line, 1 link]');
    expect(body(await agent.call('snapshot', { scope: foldIn(arrival, 'page') }))).toBe('# Harbour\n[Tides]');
  });

  test('an application that fills the viewport is not taken for a modal', async () => {
    const { arrival } = await visit(
      '<p>Footnote</p><div style="position:absolute;inset:0;background:white"><button>Compose</button></div>',
    );
    expect(body(arrival)).toBe('Footnote\n[button: Compose]');
  });

  test('the slides that a carousel cuts off are announced, and shown in its scope', async () => {
    const slides = times(3, (n) => `<p style="flex:0 0 200px">Slide ${n}</p>`);
    const { arrival } = await visit(`<div style="display:flex;width:200px;overflow:hidden">${slides}</div>`);
    expect(body(arrival)).toBe('Slide 1\n[clipped: more is out of sight]');
    expect((await agent.call('snapshot', { scope: foldIn(arrival, 'clipped') })).text).toContain('Slide 3');
  });

  test('deep nesting and a huge text do no harm', async () => {
    const { arrival } = await visit(`<div id="a"></div><p id="b"></p><script>
      let at = a; for (let i = 0; i < 2000; i++) at = at.appendChild(document.createElement('span'));
      at.innerHTML = '<button>Deepest</button>'; b.append('lorem ipsum '.repeat(50_000) + 'finis')</script>`);
    expect(arrival.text).toContain('Deepest');
    expect(arrival.tokens).toBeLessThan(1650);
    expect((await agent.call('snapshot', { search: 'finis' })).text).toMatch(/ipsum finis$/);
  });
});

describe('folds', () => {
  test('folded rows open under their header, and the cursor reaches the last one', async () => {
    const { arrival } = await visit(
      `<table><tr><th>Boat<th>Dock${times(400, (n) => `<tr><td>Boat ${n}<td>Dock ${n % 7}`)}</table>`,
    );
    const shown = arrival.text.match(/Boat \d+/g)?.length ?? 0;
    expect(arrival.text).toContain(`rows: ${400 - shown} more]`);
    const rest = await agent.call('snapshot', { scope: foldIn(arrival, 'rows'), maxTokens: 300 });
    expect(body(rest)).toMatch(new RegExp(`^\\| Boat \\| Dock \\|\n\\| Boat ${shown + 1} `));
    const last = await agent.call('snapshot', { cursor: /cursor=(\S+)/.exec(rest.text)?.[1], maxTokens: 9000 });
    expect(last.text).toMatch(/Boat 400 \| Dock 1 \|$/);
  });

  test('a heading is the scope of its section, and a select of its options', async () => {
    await visit(
      `<h2>Fuel</h2><p>Diesel only</p><h2>Flag</h2><select aria-label="State">${times(40, (n) => `<option>Land ${n}`)}</select>`,
    );
    expect(body(await agent.call('snapshot', { scope: 'Fuel' }))).toBe('## Fuel\nDiesel only');
    expect((await agent.call('snapshot', { scope: 'State' })).text).toContain('* Land 40');
  });

  test('a search says when a list has rows that are not drawn', async () => {
    await visit(`<table aria-rowcount="900">${times(8, (n) => `<tr><td>Crate ${n}<td>Full`)}</table>`);
    expect(body(await agent.call('snapshot', { search: 'Crate 700' }))).toMatch(
      /^no hits.*\nnote: not all searched: \[table: 8 of 900 drawn/,
    );
  });

  test('a few words are the scope of their row', async () => {
    await visit(`<ul>${times(3, (n) => `<li><span>Deck ${n}</span> <button>Scrub</button>`)}</ul>`);
    expect(body(await agent.call('snapshot', { scope: 'Deck 2' }))).toBe('* Deck 2 [button: Scrub]');
  });

  test('navigation that the last page showed is folded on the next', async () => {
    const nav = `<nav>${times(20, (n) => `<div><a href="/?topic=${n}">Topic ${n}</a></div>`)}</nav>`;
    const { arrival } = await visit(`${nav}<h1>Home</h1>`);
    served = `${nav}<h1>Third</h1>`;
    expect((await click(arrival.ref('Topic 3'))).text).toMatch(/nav: 20 links, as before\]\n# Third/);
  });
});

describe('refs', () => {
  const LIST = `<table id="list" onclick="document.title = event.target.closest('tr').cells[1].textContent"></table><script>
    const draw = (...rows) => { list.innerHTML = rows.map(([state, name]) => '<tr><td>' + state + '<td>' + name + '<td><button>Call</button>').join('') };
    draw(['Open', 'Skiff'], ['Open', 'Ketch'], ['Open', 'Yawl'])</script>`;
  const second = ({ text }: { text: string }) => /Ketch \| \[(e\d+)/.exec(text)?.[1] ?? '';

  test.each([
    ['its row is drawn anew elsewhere', `draw(['Open', 'Ketch'], ['Open', 'Skiff'])`],
    ['a later cell of its row changes', `list.rows[1].cells[2].append('twice')`],
  ])('a ref holds when %s', async (_, change) => {
    const { arrival, evaluate } = await visit(LIST);
    await evaluate(change);
    await click(second(arrival));
    expect(await evaluate('document.title')).toBe('Ketch');
  });

  test.each([
    ['its row now stands for another', `list.rows[1].cells[1].textContent = 'Sloop'`],
    ['its row is gone, though others look the same', 'list.rows[1].remove()'],
  ])('a ref is stale when %s', async (_, change) => {
    const { arrival, evaluate } = await visit(LIST);
    await evaluate(change);
    expect((await click(second(arrival))).code).toBe('stale_ref');
  });
});

test('a ref holds while the text of its panel changes, and never passes to a hidden twin', async () => {
  const panel = (id: string, attributes = '') =>
    `<div id="${id}" ${attributes}><p>Draft of ${id}</p><button onclick="document.title = '${id}'">Run</button></div>`;
  const { arrival, evaluate } = await visit(panel('north') + panel('south', 'hidden'));
  await evaluate(`north.firstChild.textContent = 'Rewritten'`);
  await click(arrival.ref('Run'));
  expect(await evaluate('document.title')).toBe('north');
  await evaluate('north.remove()');
  expect((await click(arrival.ref('Run'))).code).toBe('stale_ref');
});

describe('changes', () => {
  test('a dialog that opens and closes is all that an outcome tells', async () => {
    await visit(`${times(30, (n) => `<p>Rule ${n}</p>`)}<button onclick="box.showModal()">Help</button>
      <dialog id="box" aria-label="Advice">Row slowly <button onclick="box.close()">Thanks</button></dialog>`);
    expect(body(await click('Help'))).toBe('+ [dialog: Advice]\n+ Row slowly [button: Thanks]');
    expect(body(await click('Thanks'))).toBe('- dialog: Advice (and 1 more line)');
  });

  test('a board of tickers does not bury what the click did', async () => {
    await visit(`<button onclick="for (const p of board.children) p.lastChild.textContent++; out.append('Watching')">Watch</button>
      <div id="board">${times(60, (n) => `<p><b>Share ${n}</b> at <i>100</i></p>`)}</div><p id="out"></p>`);
    const outcome = await click('Watch');
    expect(outcome.text).toContain('+ Watching');
    expect(outcome.text).toContain('52 more lines whose numbers changed');
  });

  test('a second look tells what scrolling has brought into view', async () => {
    const { evaluate } = await visit(
      `<div id="pane" style="height:300px;overflow:auto"><table>${times(400, (n) => `<tr style="height:30px"><td>Buoy ${n}<td>Red`)}</table></div>`,
    );
    await evaluate(`pane.querySelector('tr:nth-child(300)').scrollIntoView()`);
    expect((await agent.call('snapshot')).text).toContain('+ | Buoy 303 |');
  });

  test('a row that sticks to the bottom of a long table is in view', async () => {
    const { arrival } = await visit(
      `<table>${times(400, (n) => `<tr><td>Buoy ${n}<td>Red`)}<tr style="position:sticky;bottom:0"><td>All<td>400</table>`,
    );
    expect(arrival.text).toContain('| All | 400 |');
    expect(arrival.text).not.toContain('Buoy 399');
  });

  test('closing a modal shows what it had hidden from the start', async () => {
    await visit(
      '<a href="/in">Enter</a><dialog id="box"><button onclick="box.close()">Fine</button></dialog><script>box.showModal()</script>',
    );
    expect(body(await click('Fine'))).toMatch(/\n\[Enter\]$/);
  });

  test('a second look tells of a change in a folded part', async () => {
    const { evaluate } = await visit(times(500, (n) => `<p id="p${n}">Entry ${n} of the log book</p>`));
    expect((await agent.call('snapshot')).text).toMatch(/^t\d+ no change/);
    await evaluate(`p480.append(', amended')`);
    expect(body(await agent.call('snapshot'))).toBe('~ Entry 480 of the log book, amended');
  });
});

describe('documents that are not pages', () => {
  test('one with no root is empty', async () => {
    const { evaluate } = await visit('<p>Soon gone');
    await evaluate('void document.open()');
    expect(body(await agent.call('snapshot', { diff: false }))).toContain('nothing is drawn');
    expect(body(await agent.call('read'))).toContain('no text is drawn');
    await evaluate('document.close()');
  });

  test('a PDF is said to be one', async () => {
    const { url } = await world.site({ '/bill.pdf': '%PDF-1.1' });
    expect((await agent.call('navigate', { url: `${url}/bill.pdf` })).text).toContain('a PDF document');
    expect((await agent.attempt('read')).text).toContain('The PDF is damaged');
  });
});
