// Converters of HTML go by tags. This goes by how the page is laid out and by its roles, as capture recorded them.
import { gridOf, outsideCells } from './grid';
import { codeSpan, escapeInline, escapeLineStarts, fenced, linkAddress } from './markdown-syntax';
import {
  exactText,
  FRAME,
  findParts,
  hasPart,
  holdsLayout,
  isExponent,
  isHeading,
  type Part,
  type Piece,
  VERBATIM,
} from './parts';
import { lineOf, renderText } from './text';

const MARKERS = new Map(
  Object.entries({ b: '**', strong: '**', i: '*', em: '*', s: '~~', del: '~~', code: '`', kbd: '`', samp: '`' }),
);

export function renderMarkdown(root: Part): string {
  return blocksOf([root]).join('\n\n');
}

function blocksOf(pieces: Piece[], inside: ReadonlySet<string> = new Set()): string[] {
  const blocks: string[] = [];
  let run: string[] = [];

  function endParagraph(): void {
    const text = run
      .join('')
      .replace(/(?<![ \t])[ \t]+$/gm, '')
      .replace(/^\n+/, '')
      .trimEnd();
    if (text) blocks.push(escapeLineStarts(text.replace(/\n{3,}/g, '\n\n')));
    run = [];
  }

  function put(text: string): void {
    const isSpaced = /[ \n]/.test(run.at(-1)?.at(-1) ?? ' ');
    const added = isSpaced && text.startsWith(' ') ? text.slice(1) : text;
    if (added) run.push(added);
  }

  function add(piece: Piece): void {
    if (typeof piece === 'string') return put(escapeInline(piece));
    if (piece.kind === VERBATIM) return void run.push(escapeInline(exactText(piece)));
    const block = blockOf(piece);
    if (block !== undefined || piece.block) endParagraph();
    if (block) blocks.push(block);
    if (block !== undefined) return;
    const inline = inlineOf(piece, inside);
    if (inline === undefined) for (const child of piece.children) add(child);
    else put(inline);
    if (piece.block) endParagraph();
  }

  for (const piece of pieces) add(piece);
  endParagraph();
  return blocks;
}

function blockOf(part: Part): string | undefined {
  if (isHeading(part)) {
    const text = oneLine(part, new Set(['**']));
    return text && `${'#'.repeat(Number(part.kind[1]))} ${text}`;
  }
  switch (part.kind) {
    case FRAME:
      return renderText(part);
    case 'hr':
      return '***';
    case 'pre':
      return fenced(part.attributes.exact === undefined ? renderText(part) : exactText(part), part.attributes.language);
    case 'blockquote':
      return blocksOf(part.children)
        .join('\n\n')
        .replace(/^(?=.)|(?<=\n)(?=\n)/gm, '> ');
    case 'ul':
    case 'ol':
      return listOf(part);
    case 'table':
      return tableOf(part);
    default:
      return undefined;
  }
}

/** `inside` holds the markers already open, which do not nest. */
function inlineOf(part: Part, inside: ReadonlySet<string>): string | undefined {
  const { kind, attributes } = part;
  if (kind === 'br') return '\n';
  if (isExponent(part)) return `^${exactText(part)}`;
  if (kind === 'math' && attributes.tex) return `$${attributes.tex}$`;
  if (kind === 'img') {
    const alt = escapeInline(attributes.alt ?? '', true);
    if (attributes.src) return `![${alt}](${linkAddress(attributes.src)})`;
    return alt && !inside.has('[') ? `![${alt}]` : alt;
  }
  const marker = kind === 'a' && attributes.href ? '[' : MARKERS.get(kind);
  if (!marker || inside.has(marker) || hasPart(part, (inner) => isStructure(inner, marker))) return undefined;
  if (marker === '`' && hasPart(part, (inner) => inner.kind === 'a')) return undefined;
  const text = marker === '`' ? lineOf(part) : oneLine(part, new Set([...inside, marker]));
  const [before, after] = [edgeSpace(part, 0), edgeSpace(part, -1)];
  if (marker === '[') {
    const label = text || escapeInline(attributes['aria-label'] ?? attributes.title ?? '');
    const href = attributes.href ?? '';
    // A link within the page is only its text, and the sign beside a heading not even that.
    const inPage = /^\\?[#¶§🔗]$/u.test(text) ? '' : text;
    const link = href.startsWith('#') || !label ? inPage : `[${balanced(label)}](${linkAddress(href)})`;
    return before + link + after;
  }
  if (!text) return before || after;
  return before + (marker === '`' ? codeSpan(text) : marker + text + marker) + after;
}

/** A link may be a whole card, and still be worth one line. Emphasis stays inside a paragraph. */
function isStructure(part: Part, marker: string): boolean {
  return marker === '[' ? [FRAME, 'pre', 'table'].includes(part.kind) : part.block || part.kind === 'br';
}

function edgeSpace(piece: Piece | undefined, end: 0 | -1): string {
  if (typeof piece === 'string') return piece.at(end) === ' ' ? ' ' : '';
  if (!piece) return '';
  const inner = piece.children.at(end);
  return typeof inner === 'object' && inner.block ? ' ' : edgeSpace(inner, end);
}

/** A stray bracket in a link's text would end it early. */
function balanced(label: string): string {
  return label.replace(/\\.|!\[(?:\\.|[^\]\\])*\]\(\S*?\)|[[\]]/g, (found) =>
    found.length === 1 ? `\\${found}` : found,
  );
}

function oneLine(part: Part, inside?: ReadonlySet<string>): string {
  return blocksOf(part.children.map(flattened), inside)
    .join(' ')
    .replace(/\s+/g, ' ')
    .replace(/^\\([#>+~=-])|^(\d+)\\([.)])/, '$1$2$3');
}

/** The same content with nothing that needs a line of its own. */
function flattened(piece: Piece): Piece {
  if (typeof piece === 'string' || (!piece.block && piece.children.every((child) => typeof child === 'string')))
    return piece;
  const children = piece.children.map(flattened);
  const staysInline = piece.kind === 'a' || piece.kind === 'img' || MARKERS.has(piece.kind);
  const kind = piece.kind === 'pre' ? 'code' : staysInline || !piece.block ? piece.kind : 'span';
  if (piece.kind === FRAME) return piece;
  return { ...piece, kind, block: false, children: piece.block ? [' ', ...children, ' '] : children };
}

function listOf(list: Part): string {
  const items = itemsOf(list);
  const isItem = (piece: Piece): piece is Part => typeof piece !== 'string' && piece.kind === 'li';
  const step = 'reversed' in list.attributes ? -1 : 1;
  let number = Number(list.attributes.start ?? (step < 0 ? items.filter(isItem).length : 1)) || 0;
  let indent = '';
  const indented = (text: string) => text.replace(/\n(?=.)/g, `\n${indent}`);
  const lines = items.map((item) => {
    // What lies between items, most often a nested list, belongs to the one before it.
    if (!isItem(item)) return indented(['', ...blocksOf([item])].join('\n')).slice(1);
    number = Number(item.attributes.value) || number;
    const bullet = list.kind === 'ol' ? `${number}. ` : '* ';
    number += step;
    indent = ' '.repeat(bullet.length);
    const text = blocksOf(item.children).reduce(
      (all, block) => all + (!all ? '' : /^(\*|1\.) /.test(block) ? '\n' : '\n\n') + block,
      '',
    );
    return text && bullet + indented(text);
  });
  return lines.filter(Boolean).join('\n');
}

/** Components wrap their items in elements of their own. */
function itemsOf(part: Part): Piece[] {
  return part.children.flatMap((child) => {
    if (typeof child === 'string' || ['li', 'ul', 'ol'].includes(child.kind)) return child;
    const first = findParts(child, ({ kind }) => ['li', 'ul', 'ol'].includes(kind))[0];
    return first?.kind === 'li' ? itemsOf(child) : child;
  });
}

function tableOf(table: Part): string | undefined {
  if (holdsLayout(table)) return undefined;
  const cellText = (cell: Part) =>
    oneLine(cell, cell.kind === 'th' ? new Set(['**']) : undefined).replaceAll('|', '\\|');
  const { caption, columns, rows } = gridOf(table, cellText);
  const width = (columns ?? rows[0])?.length ?? 0;
  if (!columns && (width < 2 || rows.length < 2 || hasPart(table, ({ kind }) => kind === 'pre'))) return undefined;
  const lines = [
    columns ?? Array<string>(width).fill(''),
    Array<string>(width).fill('---'),
    ...rows.map((row) => row.map((cell, column) => (cell && cell !== row[column - 1] ? cellText(cell) : ''))),
  ].map((cells) => `| ${cells.join(' | ')} |`);
  const above = caption ? [escapeLineStarts(escapeInline(caption))] : [];
  return [...above, lines.join('\n'), ...blocksOf(outsideCells(table))].join('\n\n');
}
