import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CardColumns } from '#shared/collect/card-columns';
import { isMoreLabel, isNextLabel } from '#shared/collect/pager-words';
import { totalIn } from '#shared/collect/totals';
import type { CardPart } from '#shared/protocol/collect';

const part = (name: string, text: string): CardPart => ({
  tag: 'span',
  classes: name ? [name] : [],
  children: [{ tag: '#text', classes: [], text }],
});
const card = (children: CardPart[]): CardPart => ({ tag: 'div', classes: ['card'], children });

test('a part stays in one column, whichever parts the cards lack', () => {
  const names = ['card-badge', 'card-title', 'card-rating', 'card-price', 'card-stock'];
  const pages = fc.array(fc.array(fc.subarray(names, { minLength: 1 }), { minLength: 1 }));
  fc.assert(
    fc.property(pages, (given) => {
      const columns = new CardColumns();
      const keys = new Map<string, string>();
      for (const page of given) {
        const { rows } = columns.add(page.map((own) => card(own.map((name) => part(name, name)))));
        expect(rows.map((row) => row.map(({ text }) => text))).toEqual(page);
        for (const { key, text } of rows.flat()) {
          expect(keys.get(text) ?? key).toBe(key);
          keys.set(text, key);
        }
      }
      expect(new Set(keys.values()).size).toBe(keys.size);
    }),
    { seed: 7, numRuns: 50 },
  );
});

test('parts with no class are told apart by the look of their text', () => {
  const cards = [
    ['Kettle', '4 left', '£20'],
    ['Mug', '£3'],
  ].map((texts) => card(texts.map((text) => part('', text))));
  const [full, short] = new CardColumns().add(cards).rows;
  expect(short?.map(({ key }) => key)).toEqual([full?.[0]?.key, full?.[2]?.key]);
});

test('the words of a pager are known, and longer labels are not mistaken for them', () => {
  const next = [
    'Next',
    'Next ›',
    'Go to next page',
    'Nächste Seite',
    'Page suivante',
    'Следующая',
    '下一页',
    '다음',
    '次へ',
  ];
  expect(next.filter((label) => !isNextLabel(label))).toEqual([]);
  expect(['Next payment', 'Next step', 'Context'].filter(isNextLabel)).toEqual([]);
  const more = ['Load more', 'Show 20 more results', 'Mehr anzeigen', 'Показать ещё', '더보기', 'Load more (38)'];
  expect(more.filter((label) => !isMoreLabel(label))).toEqual([]);
  expect(['Learn more', 'More actions', 'Buy more'].filter(isMoreLabel)).toEqual([]);
});

test.each([
  ['Showing 1 to 10 of 1,057 entries', 1057],
  ['21–40 von 205', 205],
  ['150 items', 150],
  ['62 parcels', 62],
  ['3 reminders', undefined],
  ['Page 1 of 8', undefined],
  ['1-25 of 100+', undefined],
])('on a page of parcels, "%s" counts %s rows', (text, total) => {
  expect(totalIn(text, 'Your parcels')).toBe(total);
});
