import { FRAME, type Part, type Piece } from './parts';

/** What carries meaning. Event handlers, tracking data and framework bookkeeping do not. */
const MEANINGFUL =
  /^(id|href|src|alt|title|lang|dir|role|aria-.+|type|name|value|placeholder|for|action|method|checked|selected|disabled|required|readonly|open|colspan|rowspan|scope|start|reversed|datetime|cite|itemprop|data-testid)$/;
const VOID = new Set(['br', 'hr', 'img', 'input', 'wbr', 'col']);
/** A line is a unit of paging, diff and search, so a row stays on one. */
const SAME_LINE = new Set(['td', 'th']);
const WRAPPERS = new Set(['div', 'span', 'slot']);

export function renderHtml(root: Part, styled: boolean): string {
  const written: string[] = [];

  function newLine(): void {
    if (written.at(-1) === ' ') written.pop();
    if (written.length > 0 && written.at(-1) !== '\n') written.push('\n');
  }

  function add(piece: Piece, inPre: boolean): void {
    if (typeof piece === 'string') {
      if (piece !== ' ' || inPre || !['\n', ' '].includes(written.at(-1) ?? '\n')) written.push(escapeHtml(piece));
      return;
    }
    const attributes = Object.entries(piece.attributes)
      .filter(([name]) => MEANINGFUL.test(name) || (styled && (name === 'class' || name === 'style')))
      .map(([name, value]) => (value ? ` ${name}="${escapeHtml(value).replaceAll('"', '&quot;')}"` : ` ${name}`))
      .join('');
    const isBare = piece.tag.startsWith('#') || (!styled && !attributes && isMereWrapper(piece));
    const ownLine = piece.block && !inPre && !SAME_LINE.has(piece.tag);
    if (ownLine) newLine();
    if (!isBare) written.push(`<${piece.tag}${attributes}>`);
    if (!VOID.has(piece.tag)) {
      for (const child of piece.children) add(child, inPre || piece.kind === 'pre' || piece.kind === FRAME);
      if (!isBare) written.push(`</${piece.tag}>`);
    }
    if (ownLine) newLine();
  }

  add(root, false);
  return written.join('').trim();
}

/** It neither says anything nor breaks a line that its children would not. */
function isMereWrapper({ tag, block, children }: Part): boolean {
  const isBlockOrSpace = (child: Piece) => (typeof child === 'string' ? child === ' ' : child.block);
  return (WRAPPERS.has(tag) || tag.includes('-')) && (!block || children.every(isBlockOrSpace));
}

/** An entity, unlike a backslash, keeps text from passing for a ref without changing what the HTML says. */
function escapeHtml(text: string): string {
  return text
    .replace(/&(?=#?\w)/g, '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/\[(?=e\d+\b)/g, '&#91;');
}
