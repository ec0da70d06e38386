import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { linesOf, outline } from '#shared/snapshot/details';
import { openFold } from '#shared/snapshot/folds';
import { replaceMarks } from '#shared/snapshot/marks';
import { type Pages, pagesOf } from '#shared/snapshot/pager';
import { sectionOf, textOf } from '#shared/snapshot/entries';
import { summarize } from '#shared/snapshot/summary';
import { anyBlocks, control, heading, line, link, page, prose, RUNS, region, times, withRefs } from './pages';

const summary = (...args: Parameters<typeof summarize>) => withRefs(summarize(...args).lines);

test('a summary keeps its budget in any script, and each line is either shown or folded', () => {
  fc.assert(
    fc.property(anyBlocks, fc.integer({ min: 150, max: 1500 }), (blocks, budget) => {
      const entries = page(...blocks);
      const { lines, shown, left } = summarize(entries, budget);
      const text = withRefs(lines);
      expect(countTokens(text)).toBeLessThanOrEqual(budget);
      expect(text.isWellFormed()).toBe(true);
      expect([...shown, ...left].map(({ key }) => key).sort()).toEqual(entries.map(({ key }) => key).sort());
    }),
    RUNS,
  );
});

test('the refs of its folds open exactly what a summary left out', () => {
  fc.assert(
    fc.property(anyBlocks, (blocks) => {
      const entries = page(...blocks);
      const { lines, shown, left } = summarize(entries, 300);
      const own = new Set(shown.map(textOf));
      const opened = new Set<string>();
      for (const fold of lines.filter((text) => !own.has(text))) {
        replaceMarks(fold, (node) => {
          const { element, pick } = openFold(node);
          for (const { key } of pick(entries.filter(({ path }) => path.some(({ id }) => id === element))))
            opened.add(key);
          return '';
        });
      }
      expect([...opened].sort()).toEqual(left.map(({ key }) => key).sort());
    }),
    RUNS,
  );
});

test('pages keep their budget, cut no control, and lose and repeat nothing', () => {
  fc.assert(
    fc.property(anyBlocks, fc.integer({ min: 900, max: 3000 }), (blocks, budget) => {
      const entries = page(...blocks);
      const texts: string[] = [];
      for (let pages: Pages | undefined = pagesOf(linesOf(entries)); pages; ) {
        const { lines, rest }: ReturnType<Pages> = pages(budget);
        const text = withRefs(lines);
        expect(countTokens(text)).toBeLessThanOrEqual(budget * 1.1);
        expect(text.match(/(?<!\\)\[e\d+ (?:\\.|[^\]\\])*\]/g)?.length).toBe(text.match(/(?<!\\)\[e\d+ /g)?.length);
        texts.push(...lines);
        pages = rest;
      }
      expect(texts.join('').replace(/[\s…]/g, '')).toBe(entries.map(textOf).join('').replace(/[\s…]/g, ''));
    }),
    { ...RUNS, numRuns: 25 },
  );
});

test('alerts, fields and the words in focus are shown from the far end of a long page', () => {
  const entries = page(
    ...prose(300),
    line('Refunds take nine days.'),
    ...prose(50),
    region('form', [line(control('textbox', 'Voucher')), line(control('button', 'Redeem'))]),
    line('The voucher has expired', { kind: 'alert' }),
  );
  const text = summary(entries, 400, { focus: 'refund time' });
  for (const part of ['Paragraph 1 ', 'Refunds take', 'textbox: Voucher', 'button: Redeem', 'alert: The voucher'])
    expect(text).toContain(part);
  expect(text).toMatch(/\[e\d+ more: \d+ lines\]/);
});

test('a long table keeps its header and first rows, counts the rest, and leaves room for what follows', () => {
  const rows = times(900, (n) => line([control('checkbox', 'Select'), `Order ${n}`], { kind: 'row', item: n + 1 }));
  const text = summary(
    page(region('table', [line('Orders', { kind: 'columns', item: 1 }), ...rows]), line(link('Next page'))),
    500,
  );
  const listed = text.match(/Order \d+/g) ?? [];
  expect(text).toMatch(/^\| Orders \|\n.*Order 1 /);
  expect(text).toContain(`rows: ${900 - listed.length} more]`);
  expect(text).toContain('Next page');
});

test('a heat map of nameless cells is folded though there is room', () => {
  expect(summary(page(line(times(68, () => control('clickable', '')))), 1500)).toBe('[e1 more: 68 buttons]');
});

test('what lies behind a modal is one fold', () => {
  const entries = page(
    line(link('Archive'), { behind: true }),
    region('dialog', [line('Closing soon')], { name: 'Hours' }),
  );
  expect(summary(entries, 1500)).toBe('[e1 dialog: Hours]\nClosing soon\n[e2 page: behind the dialog, 1 link]');
});

test('the outline has landmarks with counts, and headings', () => {
  const entries = page(
    region(
      'nav',
      times(12, (n) => line(link(`Plot ${n}`))),
    ),
    region('main', [heading('Jobs'), ...prose(2)]),
  );
  expect(withRefs(outline(entries))).toBe(
    '[e1 page: 3 lines, 12 links]\n[e2 nav: 12 links]\n[e3 main: 3 lines]\n# Jobs',
  );
});

test('a section runs to the next heading that is as high', () => {
  const seeds = heading('Seeds', 2);
  const entries = page(heading('Jobs'), seeds, line('Sow'), heading('Beans', 3), line('Soak'), heading('Tools', 2));
  expect(sectionOf(entries, seeds.anchor).map(textOf)).toEqual(['## Seeds', 'Sow', '### Beans', 'Soak']);
});
