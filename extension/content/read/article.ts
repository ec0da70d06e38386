// Readability says which text is the article, and what is said about it. The article itself is then cut from our own
// copy of the page, since Readability's output has lost some code, tables and headings on the way.
import { Readability } from '@mozilla/readability';
import { FRAME, findParts, hasPart, isHeading, type Part, type Piece } from './parts';
import { lineOf } from './text';

export interface Article {
  body: Part;
  title?: string;
  about: Record<'author' | 'site' | 'date' | 'excerpt', string | undefined>;
}

/** Readability takes seconds on more. Such a page is a listing far more often than an article. */
const MOST_PIECES = 60_000;
/** Scores stop rising long before this length. */
const SCORED_LENGTH = 2000;
const HINTS = ['id', 'class', 'role', 'rel', 'itemprop', 'href', 'src', 'colspan', 'rowspan', 'summary'];
const LEAF = 'data-leaf';
const FURNITURE = /^(aside|nav|form|footer|dialog|button|figure)$/;
/** A paragraph this long in the midst of an article is part of it. */
const PROSE_LENGTH = 150;

export function findArticle(page: Part): Article | undefined {
  if (countPieces(page) > MOST_PIECES) return undefined;
  const parsed = new Readability(standInDocument(page), { serializer: (node) => node }).parse();
  if (!(parsed?.content instanceof Element)) return undefined;
  const kept = [...parsed.content.querySelectorAll(`[${LEAF}]`)].map((leaf) => Number(leaf.getAttribute(LEAF)));
  if (kept.length === 0) return undefined;
  const { title, byline, siteName, publishedTime, excerpt } = parsed;
  return {
    body: prune(page, kept),
    title: title ?? undefined,
    about: {
      author: byline ?? undefined,
      site: siteName ?? undefined,
      date: publishedTime ?? undefined,
      excerpt: excerpt ?? undefined,
    },
  };
}

function countPieces(piece: Piece): number {
  return typeof piece === 'string' ? 1 : piece.children.reduce((count, child) => count + countPieces(child), 1);
}

function isLeaf(piece: Piece): boolean {
  return typeof piece === 'string' ? piece.trim() !== '' : piece.kind === 'img';
}

/** An inert document, so nothing in it loads or runs. Its texts and images are numbered in order. */
function standInDocument(page: Part): Document {
  const copy = document.implementation.createHTMLDocument(document.title);
  for (const meta of document.querySelectorAll('meta, script[type="application/ld+json"]')) {
    copy.head.append(copy.importNode(meta, true));
  }
  let leaves = 0;
  const build = (piece: Piece): Node => {
    if (typeof piece === 'string' && !isLeaf(piece)) return copy.createTextNode(' ');
    const element = copy.createElement(typeof piece === 'string' ? 'data' : standInTag(piece));
    if (isLeaf(piece)) element.setAttribute(LEAF, String(leaves++));
    if (typeof piece === 'string') element.append(piece.slice(0, SCORED_LENGTH));
    else {
      for (const name of HINTS) if (piece.attributes[name]) element.setAttribute(name, piece.attributes[name]);
      for (const child of piece.children) element.append(build(child));
    }
    return element;
  };
  for (const child of page.children) copy.body.append(build(child));
  return copy;
}

function standInTag({ kind, block }: Part): string {
  return /^[a-z][a-z\d]*$/.test(kind) && !['body', 'html', 'svg', 'math'].includes(kind)
    ? kind
    : block
      ? 'div'
      : 'span';
}

/** Keeps the leaves that Readability kept, and whatever has substance between the first and the last of them. */
function prune(page: Part, keptLeaves: number[]): Part {
  const kept = new Set(keptLeaves);
  const first = keptLeaves.reduce((a, b) => Math.min(a, b));
  const last = keptLeaves.reduce((a, b) => Math.max(a, b));
  let [next, keptSoFar] = [0, 0];

  function visit(piece: Piece, inFurniture: boolean): Piece | undefined {
    if (isLeaf(piece)) {
      if (!kept.has(next++)) return undefined;
      keptSoFar++;
      return piece;
    }
    if (typeof piece === 'string') return piece;
    const [start, keptBefore] = [next, keptSoFar];
    const isInside = start > first && start <= last;
    const isFurniture = isInside && (inFurniture || FURNITURE.test(piece.kind));
    const children = piece.children.flatMap((child) => visit(child, isFurniture) ?? []);
    const hasKept = keptSoFar > keptBefore;
    if (start === next) return isInside && !inFurniture ? piece : piece.block ? undefined : ' ';
    if (isWhole(piece) && hasKept) return piece;
    if (isInside && !hasKept && (piece.kind === FRAME || (!isFurniture && hasSubstance(piece)))) return piece;
    return hasKept || children.some((child) => typeof child !== 'string' && lineOf(child)) || children.some(isFramed)
      ? { ...piece, children }
      : piece.block
        ? undefined
        : ' ';
  }

  return { ...page, children: page.children.flatMap((child) => visit(child, false) ?? []) };
}

function isFramed(piece: Piece): boolean {
  return typeof piece !== 'string' && (piece.kind === FRAME || hasPart(piece, ({ kind }) => kind === FRAME));
}

/** Taking a word out of one of these would change its meaning. */
function isWhole(part: Part): boolean {
  return part.kind === 'pre' || isDataTable(part) || (part.kind === 'p' && !hasPart(part, ({ block }) => block));
}

function isDataTable(part: Part): boolean {
  return (
    part.kind === 'table' &&
    hasPart(part, ({ kind }) => kind === 'th') &&
    !hasPart(part, ({ kind }) => kind === 'table')
  );
}

function hasSubstance(part: Part): boolean {
  if (part.kind === 'pre' || isDataTable(part)) return true;
  if (!isHeading(part) && !['p', 'ul', 'ol', 'dl', 'blockquote'].includes(part.kind)) return false;
  return isHeading(part) || lineOf(part).length - linkedLength(part) >= PROSE_LENGTH;
}

export function linkedLength(part: Part): number {
  return findParts(part, ({ kind }) => kind === 'a').reduce((length, link) => length + lineOf(link).length, 0);
}
