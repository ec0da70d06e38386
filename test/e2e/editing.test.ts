import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { EDITORS_HTML, EDITORS_SCRIPT, GRID_SCRIPT, KINDS, MIXED_HTML } from '../fixtures/editing';
import type { Agent } from '../support/agent';
import { until, useWorld } from '../support/world';

const world = useWorld();
let agent: Agent;

beforeAll(async () => {
  agent = await world.agent(['--guard', 'off']);
});

async function open(html: string, script?: string) {
  const site = await world.site({ '/': html }, { script });
  await agent.call('tabs', { action: 'open', urls: [`${site.url}/`] });
  return { site, evaluate: (expression: string) => world.browser.evaluate<any>(`${site.url}/`, expression) };
}

type Opened = Awaited<ReturnType<typeof open>>;

const act = (...steps: object[]) => agent.call('act', { steps });
const attempt = (...steps: object[]) => agent.attempt('act', { steps });
const set = (target: string, value: string) => ({ action: 'set', target, value });
const replace = (target: string, find: string, value: string) => ({ action: 'replace', target, find, value });

describe('text', () => {
  const LETTER =
    '<h2>Flour</h2><p>We <strong>grind</strong> on Monday, see <a href="/when">the times</a>.</p><p>Monday is early.</p>';
  let page: Opened;
  const state = () => page.evaluate('state()');
  const resetLetter = () => page.evaluate(`void setLetter(${JSON.stringify(LETTER)})`);

  beforeAll(async () => {
    page = await open(EDITORS_HTML, EDITORS_SCRIPT);
  });

  test('replace keeps the formatting in and around what it changes', async () => {
    await resetLetter();
    await act(
      replace('Letter', 'We grind on Monday', 'We grind on Friday'),
      replace('Letter', 'the times', 'our hours'),
    );
    expect((await state()).letter).toBe(LETTER.replace('on Monday', 'on Friday').replace('the times', 'our hours'));
  });

  test('replace changes nothing without exactly one match, and shows the matches', async () => {
    await resetLetter();
    const twice = await attempt(replace('Letter', 'Monday', 'Friday'));
    expect([twice.code, twice.text]).toEqual(['ambiguous', expect.stringContaining('Monday is early')]);
    expect((await attempt(replace('Letter', 'Sunday', 'Friday'))).code).toBe('not_found');
    expect((await state()).letter).toBe(LETTER);
  });

  test('replace does not tell what is in a password', async () => {
    for (const guess of ['sesame', 'barley'])
      expect((await attempt(replace('Passphrase', guess, 'x'))).code).toBe('not_allowed');
  });

  test('replace works in a text area, an undrawn line of code, and one block of many', async () => {
    const before = await state();
    await act(
      replace('Minutes', 'none', 'two'),
      replace('Program', 'grind(120)', 'sift({\n"'),
      replace('Chapters', 'rained hard', 'poured'),
    );
    expect(await state()).toMatchObject({
      minutes: 'Present: all\n\tAbsent:  two',
      program: before.program.replace('grind(120)', 'sift({\n"'),
      chapters: ['The well ran dry.', 'Then it <a href="/rain">poured</a>.'],
    });
  });

  test('select marks the text that a key or a paste then works on', async () => {
    await resetLetter();
    const select = (find: string) => ({ action: 'select', target: 'Letter', find });
    await act(select('early'), { action: 'press', value: 'Mod+i' }, select('Flour'), {
      action: 'paste',
      value: 'Meal',
    });
    expect((await state()).letter).toBe(LETTER.replace('early', '<em>early</em>').replace('Flour', 'Meal'));
  });

  test('markdown becomes formatting, and a plain value says what it dropped', async () => {
    await act({ action: 'set', target: 'Letter', markdown: '# Bran\n\n1. *Sift* <b>\n2. [Bag](/bags)' });
    // Quill keeps a line for the caret after a pasted list.
    expect((await state()).letter.replace(/<p><\/p>$/, '')).toBe(
      '<h1>Bran</h1><ol><li><em>Sift</em> &lt;b&gt;</li><li><a href="/bags">Bag</a></li></ol>',
    );
    expect((await act(set('Letter', 'Bran'))).text).toMatch(/formatting dropped:.*italics, link/);
  });

  test('setting one paragraph of an editor leaves the others', async () => {
    await resetLetter();
    await act(set('css=.ql-editor p:last-child', 'Come late.'));
    expect((await state()).letter).toBe(LETTER.replace('Monday is early.', 'Come late.'));
  });
});

describe('a virtual grid', () => {
  let page: Opened;
  const changes = async (count: number) => {
    const taken: string[] = [];
    await until(async () => taken.push(...(await page.evaluate('takeChanges()'))) >= count);
    return taken;
  };

  beforeAll(async () => {
    page = await open('', GRID_SCRIPT);
  });

  test('has a cell set whose row and column are not drawn', async () => {
    const { text } = await act(set('cell=Mill 70 | Day 14', '52'), { ...set('Day 2', '8'), in: 'Mill 7' });
    expect(text).toContain('"52"');
    expect(await changes(2)).toEqual(['Mill 70 Day 14 52', 'Mill 7 Day 2 8']);
  });

  test('takes a block cell by cell when it takes no paste', async () => {
    await act({ action: 'paste', target: 'cell=Mill 20 | Day 3', value: '1\t2\n3' });
    expect(await changes(3)).toEqual(['Mill 20 Day 3 1', 'Mill 20 Day 4 2', 'Mill 21 Day 3 3']);
  });

  test.each([
    ['cell=Twin | Day 2', 'ambiguous'],
    ['cell=Mill 3 | Day 1', 'disabled'],
  ])('refuses %s as %s', async (target, code) => {
    expect((await attempt(set(target, '5'))).code).toBe(code);
    expect(await changes(0)).toEqual([]);
  });
});

test('keys stop when the page takes the focus from the field', async () => {
  const { evaluate } = await open(`<label>Batch <input id="batch"></label><label>Note <input id="note"></label><script>
    batch.onkeydown = (event) => event.isTrusted ? setTimeout(() => note.focus()) : event.preventDefault();</script>`);
  expect((await attempt(set('Batch', '1234567890'))).code).toBe('rejected');
  expect(await evaluate('note.value')).toBe('');
});

test('the lower end of a range waits for the upper, and is refused if that never moves', async () => {
  const { evaluate } =
    await open(`<div>${['From', 'To'].map((name) => `<b role="slider" tabindex="0" aria-label="${name}" id="${name}">o</b>`).join('')}</div><script>
    const ends = [10, 20], draw = () => [From, To].forEach((end, at) => Object.assign(end, { ariaValueNow: ends[at], ariaValueMin: at ? ends[0] : 0, ariaValueMax: at ? 50 : ends[1] }));
    onkeydown = ({ key, target }) => { ends[+(target === To)] += { ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0; draw(); };
    draw();</script>`);
  expect((await attempt(set('From', '25'))).text).toMatch(/rejected.*other end/);
  expect(await evaluate('ends')).toEqual([10, 20]);
  await act(set('From', '25'), set('To', '28'));
  expect(await evaluate('ends')).toEqual([25, 28]);
});

test('two dates go to the two ends of a range', async () => {
  const { evaluate } = await open(
    '<fieldset><legend>Lease</legend><input type="date" id="a"><input type="date" id="b"></fieldset>',
  );
  await act({ action: 'set', target: 'Lease', values: ['2031-05-02', '2031-09-30'] });
  expect(await evaluate('[a.value, b.value]')).toEqual(['2031-05-02', '2031-09-30']);
});

test('setting one field among mixed widgets leaves every other, and sends one write', async () => {
  const { site, evaluate } = await open(MIXED_HTML);
  const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
  const pages = fc.sample(
    fc.record({
      others: fc.array(fc.constantFrom(...kinds), { minLength: 5, maxLength: 7 }),
      at: fc.nat(5),
      choice: fc.nat(),
    }),
    { seed: 14, numRuns: kinds.length },
  );
  for (const [round, { others, at, choice }] of pages.entries()) {
    const kind = kinds[round] ?? 'text';
    const fields = others
      .toSpliced(at, 0, kind)
      .map((each, index) => ({ kind: each, name: `Lot ${round}${'abcdefgh'[index]}`, start: KINDS[each].start }));
    await evaluate(`draw(${JSON.stringify(fields)})`);
    const [before, sent] = [await evaluate('state()'), site.writes().length];
    const [name = '', value] = [fields[at]?.name, KINDS[kind].values[choice % KINDS[kind].values.length]];

    await act(set(kind === 'cell' ? `cell=${name} | Weight` : name, value));
    expect(await evaluate('state()'), kind).toEqual({ ...before, [name]: value });
    await until(() => site.writes().length > sent);
    expect(
      site
        .writes()
        .slice(sent)
        .map(({ body }) => body),
      kind,
    ).toEqual([`${name}=${value}`]);
  }
});

test('replace with no target finds the text in whichever field has it, once that is drawn', async () => {
  const { evaluate } = await open(`<button onclick="setTimeout(() => (late.hidden = false), 1200)">Show notes</button>
    <div id="late" hidden><input value="Tide table"><textarea id="notes">High water at six</textarea></div>`);
  await act({ action: 'click', target: 'Show notes' }, { action: 'replace', find: 'six', value: 'seven' });
  expect(await evaluate('notes.value')).toBe('High water at seven');
});
