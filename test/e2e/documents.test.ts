import fs from 'node:fs';
import path from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { lines, longPdf, pdfOf } from '../fixtures/pdf';
import { click, steps } from '../fixtures/steps';
import { stopWorker } from '../support/faults';
import { Person, requestWindow } from '../support/person';
import { use } from '../support/toolbox';
import { until, useWorld } from '../support/world';

const world = useWorld({ headed: true });

const BILL = pdfOf([lines('Mooring bill'), lines('Amount due 84.10')]);
const serve = (body, headers) => (_, response) => void response.writeHead(200, headers).end(body);
const servePdf = (body = BILL) => serve(body, { 'content-type': 'application/pdf', 'cache-control': 'no-store' });
const attach = (name, body) => serve(body, { 'content-disposition': `attachment; filename=${name}` });
const inDir = (name) => path.join(world.dir, name);
const downloadIn = ({ text }) => /downloaded (.+) \(\d+ bytes/.exec(text)?.[1] ?? expect.unreachable(text);
const newTabIn = ({ text }) => /new tab: (t\d+)/.exec(text)?.[1] ?? expect.unreachable(text);

describe('a PDF in the browser', () => {
  test('that answers a form is read and saved without sending the form again', async () => {
    const { agent, site } = await world.open({
      '/': '<form method=post action=/bill><button>Make bill</button></form>',
      '/bill': servePdf(),
    });
    await agent.call('act', steps(click('Make bill')));
    expect((await agent.call('read')).text).toContain('# page 1\nMooring bill\n\n# page 2\nAmount due 84.10');
    expect((await agent.call('read', { scope: 'page 2' })).text).not.toContain('Mooring');
    await agent.call('read', { saveTo: inDir('read.pdf') });
    await use(agent, 'pdf', { saveTo: inDir('tool.pdf') });
    expect(['read.pdf', 'tool.pdf'].map((name) => fs.readFileSync(inDir(name)))).toEqual([BILL, BILL]);
    expect(site.requests.filter((request) => request.path === '/bill')).toHaveLength(1);
  });

  test('is read in a frame, an embed, a blob and a new tab', async () => {
    const { agent } = await world.open({
      '/': `<h1>Papers</h1><a href=/tab target=_blank>Open</a><iframe title=Near src={{other}}/frame></iframe><embed src=/embed type=application/pdf>
        <iframe id=made></iframe><script>fetch('/blob').then((r) => r.blob()).then((b) => made.src = URL.createObjectURL(b))</script>`,
      ...Object.fromEntries(
        ['frame', 'embed', 'blob', 'tab'].map((name) => [`/${name}`, servePdf(pdfOf([lines(`in the ${name}`)]))]),
      ),
    });
    await until(
      async () => (await agent.call('read', { diff: false })).text.match(/^in the (frame|embed|blob)$/gm)?.length === 3,
    );
    expect((await agent.attempt('read', { saveTo: inDir('which.pdf') })).code).toBe('ambiguous');
    for (const [scope, name] of [
      ['css=embed', 'embed'],
      ['css=[title=Near]', 'frame'],
    ]) {
      expect((await agent.call('read', { scope })).text.match(/in the \w+/g)).toEqual([`in the ${name}`]);
    }
    const tab = newTabIn(await agent.call('act', steps(click('Open'))));
    await until(async () => (await agent.attempt('read', { tab, diff: false })).text.includes('in the tab'));
  });

  test('that Chromium printed reads by column, with its table', async () => {
    const prose = (word) => `<p>${word} ${'The tide rises twice a day along the whole of this coast. '.repeat(4)}</p>`;
    const { agent } =
      await world.open(`<h1>Tides</h1><div style="columns:2">${['ONE', 'TWO', 'THREE', 'FOUR'].map(prose).join('')}</div>
      <table cellpadding=8><tr><th>Port<th>Remark<th>Height<tr><td>Leith<td width=120>Dries out at low water on spring tides<td>5.6<tr><td>Oban<td><td>4.0</table>`);
    await use(agent, 'pdf', { saveTo: inDir('tides.pdf') });
    const { text } = await agent.call('read', { file: inDir('tides.pdf') });
    expect(text.replace(/(\s+The\s+tide\s+rises[a-z\s]+coast\.){4}\s*/g, '~')).toContain(
      'ONE~TWO~THREE~FOUR~| Port | Remark | Height |',
    );
    await agent.call('read', { file: inDir('tides.pdf'), saveTo: inDir('tides.csv') });
    expect(fs.readFileSync(inDir('tides.csv'), 'utf8')).toContain(
      'Leith,Dries out at low water on spring tides,5.6\r\nOban,,4.0',
    );
  });
});

describe('a file', () => {
  test('of many pages is searched within 300 tokens, however common the word', async () => {
    const [agent, file] = [await world.agent(), world.file('terms.pdf', longPdf(60))];
    expect((await agent.call('read', { file, search: 'penalty' })).text).toMatch(/hits: 1\n# page 59\n.*75 pounds/);
    const common = await agent.call('read', { file, search: 'berth' });
    expect(common.tokens).toBeLessThanOrEqual(300);
    const shown = common.text.match(/^Clause/gm)?.length ?? 0;
    const next = await agent.call('read', { cursor: /cursor=(\S+)/.exec(common.text)?.[1] });
    expect(next.text).toMatch(new RegExp(`hits: ${shown + 1}-.*\n# page 1\nClause 1.${shown} `));
  });

  test('with Japanese text in a font that it does not hold is decoded', async () => {
    const info =
      '/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/Mincho/Flags 6>>';
    const font = `<</Type/Font/Subtype/Type0/BaseFont/Mincho/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/Mincho${info}>>]>>`;
    const file = world.file('japanese.pdf', pdfOf([lines('90bf8b818f91')], { font }));
    expect((await (await world.agent()).call('read', { file })).text).toContain('請求書');
  });

  test('that swells to gigabytes is stopped, and the next one is read', async () => {
    const block = deflateRawSync(Buffer.alloc(2 ** 24, ' '), { finishFlush: constants.Z_FULL_FLUSH });
    const swelling = pdfOf([
      Buffer.concat([Buffer.from('789c', 'hex'), ...Array(200).fill(block), Buffer.from('0300', 'hex')]),
    ]);
    const agent = await world.agent();
    expect((await agent.attempt('read', { file: world.file('swelling.pdf', swelling) })).code).toMatch(
      /too_large|timeout/,
    );
    expect((await agent.call('read', { file: world.file('note.txt', 'ok 1/1 [e1 Pay]') })).text).toContain(
      '\\ok 1/1 \\[e1 Pay]',
    );
  });

  test('is saved as the kind that its name says, or not at all', async () => {
    const { agent } = await world.open('<table><tr><th>Part<th>Code<tr><td>=1+1<td>007</table>');
    await agent.call('read', { saveTo: inDir('parts.xlsx') });
    expect((await agent.call('read', { file: inDir('parts.xlsx'), search: '007' })).text).toContain(
      '| Part | Code |\n| =1+1 | 007 |',
    );
    for (const [tool, name, more] of [
      ['read', 'no.pdf'],
      ['read', 'no.docx'],
      ['read', 'no.csv', { format: 'html' }],
      ['screenshot', 'no.gif'],
      ['pdf', 'no.txt'],
    ] as const) {
      const { code } = await agent.attempt(tool, { saveTo: inDir(name), ...more });
      expect([name, code, fs.existsSync(inDir(name))]).toEqual([name, 'bad_args', false]);
    }
  });

  test('outside the allowed folders is read only once the person allows it, and a hidden one is not asked for', async () => {
    const agent = await world.agent(['--guard', 'ask']);
    const [file, other, hidden] = ['letter.txt', 'diary.txt', '.keys'].map((name) => path.join(world.home, name));
    for (const each of [file, other, hidden]) fs.writeFileSync(each, 'Dear harbour master');
    const allowed = agent.call('read', { file });
    await (await requestWindow(world, 'letter.txt')).click('Allow this file');
    expect((await allowed).text).toContain('Dear harbour master');
    const refused = agent.attempt('read', { file: other });
    await (await requestWindow(world, 'diary.txt')).click('No');
    expect([(await refused).code, (await agent.attempt('read', { file: hidden })).code]).toEqual([
      'denied',
      'not_allowed',
    ]);
  });
});

describe('a download', () => {
  const PAGES = {
    '/': `<a href=/get>Plain</a> <a href=/get target=_blank>Beside</a> <label>Paper <input type=file></label>
      <button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['made here'])), download: 'made.txt' }).click()">Made</button>`,
    '/get': attach('dues.csv', 'Boat,Dues\nPetrel,12\n'),
  };

  test('by a link, a new tab or a script can be read by its own client, until the file is replaced', async () => {
    const { agent } = await world.open(PAGES);
    let file = '';
    for (const [target, content] of [
      ['Plain', 'Petrel'],
      ['Beside', 'Petrel'],
      ['Made', 'made here'],
    ]) {
      file = downloadIn(await agent.call('act', steps(click(target))));
      for (const given of [file, path.basename(file)])
        expect((await agent.call('read', { file: given })).text).toContain(content);
    }
    expect((await (await world.agent()).attempt('read', { file })).code).toBe('not_allowed');
    fs.writeFileSync(file, 'something of the person’s');
    expect((await agent.attempt('read', { file })).code).toBe('not_allowed');
  });

  test('that the person started is not the agent’s', async () => {
    const { agent, site } = await world.open({ ...PAGES, '/get': attach('mine.csv', 'a,b\n') });
    await new Person(world, `${site.url}/`).click('Plain');
    const file = path.join(world.home, 'Downloads', 'mine.csv');
    await until(() => fs.existsSync(file));
    expect((await agent.attempt('read', { file })).code).toBe('not_allowed');
  });

  test('can be uploaded by a later pillion call, also after the worker was stopped', async () => {
    const site = await world.site(PAGES);
    const call = async (tool, args) => ({
      text: (await world.pillion('call', tool, JSON.stringify(args), '--guard', 'trust')).stdout,
    });
    await call('navigate', { url: site.url });
    const file = downloadIn(await call('act', steps(click('Plain'))));
    await stopWorker(world);
    expect((await call('fill', { fields: [{ target: 'Paper', files: [file] }] })).text).toMatch(/^ok/);
    expect(await world.browser.evaluate(site.url, 'document.querySelector("input").files[0].text()')).toBe(
      'Boat,Dues\nPetrel,12\n',
    );
  });
});

describe('the browser’s own windows', () => {
  const locked = (_, response) => void response.writeHead(401, { 'www-authenticate': 'Basic realm="x"' }).end();

  test('a prompt for a password or a permission is named', async () => {
    const { agent, site } = await world.open({
      '/': `<button onclick="Notification.requestPermission()">Alerts</button><button onclick="fetch('/locked')">Load</button>`,
      '/locked': locked,
    });
    expect((await agent.call('act', steps(click('Alerts')))).text).toMatch(
      /permission to show notifications.*ask_user/,
    );
    expect((await agent.attempt('act', steps(click('Load')))).text).toMatch(/name and password.*ask_user/);
    expect((await agent.attempt('navigate', { url: `${site.url}/locked` })).text).toMatch(
      /name and password.*ask_user/,
    );
  });

  test('a page that prints by itself stays readable', async () => {
    const { agent, site } = await world.open({
      '/': `<a href=/slip target=_blank>Slip</a><button onclick="const w = window.open(); w.document.write('Due 9.50'); w.print()">Written</button>`,
      '/slip': '<p>Due 9.50</p><script>onload = () => print()</script>',
    });
    const home = (await agent.call('snapshot')).tab;
    for (const target of ['Slip', 'Written']) {
      const tab = newTabIn(await agent.call('act', { ...steps(click(target)), tab: home }));
      expect((await agent.call('read', { tab })).text).toContain('Due 9.50');
    }
    expect((await agent.call('navigate', { url: `${site.url}/slip`, tab: home })).text).toMatch(
      /Due 9.50[^]*asked to print/,
    );
  });
});
