import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderHtml } from '../../../extension/content/read/html';
import { renderMarkdown } from '../../../extension/content/read/markdown';
import { makePart, type Part, type Piece, VERBATIM } from '../../../extension/content/read/parts';
import { tablesOf } from '../../../extension/content/read/tables';
import { renderText } from '../../../extension/content/read/text';

const BLOCKS = ['div', 'p', 'h2', 'h4', 'ul', 'ol', 'li', 'blockquote', 'pre', 'table', 'tr', 'td', 'th'];
const INLINES = ['span', 'b', 'em', 'code', 'a', 'sup', 'constructor'];

function part(kind: string, children: Piece[], attributes: Record<string, string> = {}): Part {
  return { ...makePart(kind, children, BLOCKS.includes(kind)), attributes };
}

/** Scripts and ARIA roles can nest anything in anything. */
const { piece } = fc.letrec<{ piece: Piece }>((tie) => ({
  piece: fc.oneof(
    { maxDepth: 5, depthSize: 'max' },
    fc.constantFrom<Piece>('WORD', ' WORD ', ' ', makePart(VERBATIM, ['WORD\n  WORD']), makePart('br', [])),
    fc
      .tuple(fc.constantFrom(...BLOCKS, ...INLINES), fc.array(tie('piece'), { maxLength: 4 }))
      .map(([kind, children]) => part(kind, children, kind === 'a' ? { href: 'https://example.org/' } : {})),
  ),
}));

test('a cell with only a picture gives its description', () => {
  const row = part('tr', [part('td', ['Wifi']), part('td', [part('img', [], { alt: 'Yes' })])]);
  expect(tablesOf(part('table', [row]))).toMatchObject([{ rows: [['Wifi', 'Yes']] }]);
});

function numbered(source: Piece, next: () => string): Piece {
  if (typeof source === 'string') return source.replace(/WORD/g, next);
  return { ...source, children: source.children.map((child) => numbered(child, next)) };
}

test.each([
  ['markdown', renderMarkdown],
  ['text', renderText],
  ['html', (root: Part) => renderHtml(root, false)],
])('%s has each word of any page once', (_, render) => {
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 4 }), (pieces) => {
      const words: string[] = [];
      const root = numbered(part('div', pieces), () => (words[words.length] = `w${words.length}w`));
      expect((render(root as Part).match(/w\d+w/g) ?? []).toSorted()).toEqual(words.toSorted());
    }),
    { seed: 11, numRuns: 500 },
  );
});

test('a numbered list counts as the page does', () => {
  const items = [part('li', ['c']), ' ', part('li', ['b']), part('ul', [part('li', ['aside'])]), part('li', ['a'])];
  expect(renderMarkdown(part('ol', items, { reversed: '' }))).toBe('3. c\n2. b\n   * aside\n1. a');
});

test('a span of any size adds no column, and does not multiply a long cell', () => {
  const long = 'x'.repeat(600);
  const rows = [
    part('tr', [part('td', [long], { rowspan: '0' }), part('td', ['wide'], { colspan: '99999999' })]),
    part('tr', [part('td', ['a']), part('td', ['b'])]),
  ];
  expect(tablesOf(part('table', rows))).toEqual([
    {
      rows: [
        [long, 'wide', 'wide'],
        ['', 'a', 'b'],
      ],
    },
  ]);
});
