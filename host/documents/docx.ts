import mammoth from 'mammoth';
import { type DocumentBlock, escapeHeading, tableFromRows } from './markdown';

/** As much of mammoth's tree as is used here. */
interface DocxElement {
  type: string;
  children?: DocxElement[];
  value?: string;
  styleId?: string | null;
  styleName?: string | null;
  numbering?: { level: string; isOrdered: boolean } | null;
  href?: string;
  altText?: string;
  checked?: boolean;
  isStrikethrough?: boolean;
  colSpan?: number;
  rowSpan?: number;
}

interface DocxDocument extends DocxElement {
  notes: { resolve(reference: DocxElement): { body: DocxElement[] } | null };
}

const DEEPEST_HEADING = 6;

function headingLevel({ styleName, styleId }: DocxElement): number {
  const [style, level = '1'] = /^(?:heading ?(\d)|title)$/i.exec(styleName ?? styleId ?? '') ?? [];
  return style ? Math.min(Number(level), DEEPEST_HEADING) : 0;
}

function blocksOf(document: DocxDocument): DocumentBlock[] {
  const references: DocxElement[] = [];
  /** The number reached at each level of the current list. */
  let counts: number[] = [];

  function textOf(element: DocxElement): string {
    const { type, children = [] } = element;
    const inner = children.map(textOf).join(type.startsWith('table') ? '\n' : '');
    if (type === 'tab') return '\t';
    if (type === 'break') return '\n';
    if (type === 'checkbox') return element.checked ? '☑' : '☐';
    if (type === 'image') return `![${element.altText ?? 'picture'}]`;
    if (type === 'noteReference') return `[^${references.push(element)}]`;
    if (element.href) return `[${inner}](${element.href})`;
    return element.isStrikethrough && inner.trim() ? `~~${inner}~~` : (element.value ?? inner);
  }

  function markOf(paragraph: DocxElement): string {
    const level = headingLevel(paragraph);
    if (level > 0) counts = [];
    if (level > 0) return `${'#'.repeat(level)} `;
    if (!paragraph.numbering) return '';
    const depth = Number(paragraph.numbering.level);
    counts = counts.slice(0, depth + 1);
    counts[depth] = paragraph.numbering.isOrdered ? (counts[depth] ?? 0) + 1 : 0;
    return `${'  '.repeat(depth)}${counts[depth] ? `${counts[depth]}.` : '*'} `;
  }

  /** A merged cell gives its text to each place that it covers. */
  function gridOf({ children: rows = [] }: DocxElement): string[][] {
    const grid: string[][] = rows.map(() => []);
    for (const [top, { children: cells = [] }] of rows.entries()) {
      let left = 0;
      for (const cell of cells) {
        while (grid[top]?.[left] !== undefined) left++;
        const text = textOf(cell).trim();
        for (const row of grid.slice(top, top + (cell.rowSpan ?? 1))) {
          for (let across = 0; across < (cell.colSpan ?? 1); across++) row[left + across] = text;
        }
      }
    }
    return grid.map((row) => Array.from(row, (cell) => cell ?? ''));
  }

  const body = (document.children ?? []).flatMap((element): DocumentBlock[] => {
    if (element.type === 'table') return [tableFromRows(gridOf(element))];
    const text = textOf(element).trim();
    return text ? [markOf(element) + escapeHeading(text)] : [];
  });
  const notes = references.map((reference, at) => {
    const paragraphs = document.notes.resolve(reference)?.body ?? [];
    return `[^${at + 1}]: ${paragraphs.map(textOf).join(' ').trim()}`;
  });
  return [...body, ...notes];
}

export async function parseDocx(bytes: Uint8Array): Promise<DocumentBlock[]> {
  let blocks: DocumentBlock[] = [];
  // mammoth gives its tree only to a transform. Its HTML is not wanted, so it gets an empty document to convert.
  const transformDocument = (document: DocxDocument) => {
    blocks = blocksOf(document);
    return { ...document, children: [] };
  };
  await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, { transformDocument, externalFileAccess: false });
  return blocks;
}
